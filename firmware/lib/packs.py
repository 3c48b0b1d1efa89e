"""Lets `import` find the modules that are packed into a few files. This module is itself their file system.

littlefs gives every file a block of 4 kB at least, and every folder two, and most modules are far smaller.
A path's letters choose its pack. A pack holds the size of its index, the index, and then the modules.
The index has each path between spaces, and then where in the pack it starts, or 1 for a folder.

`import` takes any exception from `stat` to mean that there is no such module, even a Ctrl-C. MicroPython
raises that only at a branch or a loop, so these functions have none.
"""

import sys
from builtins import open as _open

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def open(path: str, mode: str) -> "Any":
    """At the module's start, or at 0 if there is none. `import` reads no further than the module's end."""
    key = (" %s " % path).encode()  # noqa: UP031
    file = _open("/fishbuzz/_%d.pack" % (sum(key) % 16), "rb")  # noqa: SIM115, UP031
    file.seek(int(b"0" + file.read(int(file.read(6))).partition(key)[2][:6]))
    return file


def stat(path: str) -> "tuple[int, ...]":
    with open(path, "rb") as file:
        return ({1: 0x4000, 2: 0x8000}[min(file.tell(), 2)],) * 10


mount = max  # `vfs` calls this with two flags, and there is nothing to do
vfs.mount(sys.modules[__name__], "/_")
sys.path.insert(0, "/_")
del mount, sys, vfs
