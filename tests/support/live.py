"""A real `fishbuzz demo` or `fishbuzz hub` process, on a free port of the loopback address.

with live("demo", "--players", "3", data_dir=tmp_path) as server:
    page.goto(server.url)
"""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

PATIENCE_S = 120
SHORT_COUNTDOWN = "import shared_rules.table.table; shared_rules.table.table.COUNTDOWN_MS = 100"
REALLY_BUILDING = "building.build = usual_build"
NOTICING_STALLS = "limits.LATE_S = usual_late_s"
# No test may disturb the real boards that a developer has plugged in. Nor is a busy machine a stalled link.
# And a hub takes seconds to build the firmware, which few tests look at.
_PROGRAM = """
import asyncio
import serial.tools.list_ports
serial.tools.list_ports.comports = list
from fishbuzz.dashboard import limits
from fishbuzz.live import building, pictures
usual_build, building.build = building.build, lambda *_: asyncio.Event().wait()
usual_late_s, limits.LATE_S = limits.LATE_S, 60
pictures._PROMPT_MS = pictures._ABANDONED_MS = 60_000
{prelude}
from fishbuzz.cli.main import main
main()
"""


def command_line(*arguments, prelude=""):
    return [sys.executable, "-c", _PROGRAM.format(prelude=prelude), *map(str, arguments)]


class Server:
    """`url` is the big screen, `host_url` the controls, and `join_url` the guests' link under --lan."""

    def __init__(self, command, *flags, data_dir, port=0, env=None, prelude="", ready="Ctrl-C"):
        """`prelude` is Python to run in the process first. It has started when it prints `ready`."""
        flags = [*map(str, flags), "--no-browser", "--port", str(port), "--data-dir", str(data_dir)]
        if "--lan" in flags:
            flags += ["--address", "127.0.0.1"]
        self.output = ""
        self.process = subprocess.Popen(
            command_line(command, *flags, prelude=prelude),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**(env or os.environ), "PYTHONUTF8": "1"},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.wait_for(ready)
        except BaseException:
            self.kill()
            raise
        self.url, self.host_url, self.join_url = [*re.findall(r"http://\S+", self.output), None, None][:3]
        self.port = urlsplit(self.url).port

    def wait_for(self, text, times=1):
        """Wait until the process has printed this."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            running = self._reader.is_alive()
            if self.output.count(text) >= times:
                return
            assert running and time.monotonic() < deadline, f"never printed {text!r}:\n{self.output}"
            time.sleep(0.01)

    def stop(self):
        """Ask it to stop, and give its exit code."""
        self.process.terminate()
        return self._reap()

    def kill(self):
        self.process.kill()
        self._reap()

    def _reap(self):
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()
            self._reader.join()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line


@contextmanager
def live(command, *flags, **settings):
    """Run a `Server` for the length of a block, and fail if it printed a traceback."""
    server = Server(command, *flags, **settings)
    try:
        yield server
    finally:
        server.stop()
        print(server.output)
    assert "Traceback" not in server.output, server.output
