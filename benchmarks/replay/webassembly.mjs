// Runs a Python generator to its end on MicroPython's WebAssembly build, whose words are 32 bits as a board's are.
//   node webassembly.mjs FOLDER PROGRAM      FOLDER appears as /rig, and PROGRAM names the generator `steps`

import { Buffer } from "node:buffer";
import { createCipheriv } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

// This build looks a function up at every call that may raise, which is a fifth of its time.
const lookUp = WebAssembly.Table.prototype.get;
WebAssembly.Table.prototype.get = function (index) {
  this.known ??= new Array(this.length).fill();
  this.known[index] ??= lookUp.call(this, index);
  return this.known[index];
};

const [folder, program] = process.argv.slice(2);
const python = await loadMicroPython({
  heapsize: 160 * 1024,
  pystack: 8192,
  stdout: (line) => process.stdout.write(`${line}\n`),
});

function copy(from, to) {
  python.FS.mkdir(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), `${to}/${entry.name}`];
    if (entry.isDirectory()) copy(source, target);
    else python.FS.writeFile(target, readFileSync(source));
  }
}

// This build has no `cryptolib`, so inside/census.py makes one of this. Text crosses over without a proxy.
function cbc(...inHex) {
  const [key, iv, blocks] = inHex.map((text) => Buffer.from(text, "hex"));
  return createCipheriv("aes-128-cbc", key, iv).update(blocks).toString("hex");
}

copy(folder, "/rig");
python.registerJsModule("cryptolib", { encrypt: cbc });
python.runPython(
  `import sys; sys.path[:] = ["/rig"]\n${program}\nadvance = lambda: next(steps, False) is None`,
);
const advance = python.globals.get("advance");
while (advance());
