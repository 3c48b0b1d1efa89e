"""The board's flash: littlefs in an image file. Nothing is buffered, so a kill is a true power cut."""

import os

import ffi
import vfs

_BLOCK_BYTES = 4096
_BLOCK_COUNT, _BLOCK_SIZE, _ERASE = 4, 5, 6  # requests of a block device
_READ_AND_WRITE, _SHARED, _FAILED = 3, 1, -1  # of `mmap`
_libc = ffi.open(None)
_copy, _fill = _libc.func("v", "memcpy", "ppL"), _libc.func("v", "memset", "piL")


class _Image:
    """Mapped into memory: littlefs reads a few bytes at a time, a million times in one `flash`."""

    def __init__(self, path: str) -> None:
        self._blocks = os.stat(path)[6] // _BLOCK_BYTES
        mmap = _libc.func("l", "mmap", "pLiiil")
        with open(path, "r+b") as file:
            self._start = mmap(None, self._blocks * _BLOCK_BYTES, _READ_AND_WRITE, _SHARED, file.fileno(), 0)
        if self._start == _FAILED or self._blocks < 2:
            raise OSError(os.errno())

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        _copy(buffer, self._start + block * _BLOCK_BYTES + offset, len(buffer))

    def writeblocks(self, block: int, buffer: bytes, offset: int = 0) -> None:
        _copy(self._start + block * _BLOCK_BYTES + offset, buffer, len(buffer))

    def ioctl(self, request: int, block: int) -> int:
        if request == _ERASE:
            _fill(self._start + block * _BLOCK_BYTES, 0xFF, _BLOCK_BYTES)
        return self._blocks if request == _BLOCK_COUNT else _BLOCK_BYTES if request == _BLOCK_SIZE else 0


def mount(path: str) -> None:
    """Put the image in place of the computer's own files. An erased one is formatted first."""
    image = _Image(path)
    start = bytearray(16)
    erased = True
    for block in (0, 1):  # littlefs keeps its root in this pair, and erases only one at a time
        image.readblocks(block, start)
        erased = erased and start == b"\xff" * len(start)
    if erased:
        vfs.VfsLfs2.mkfs(image)
    files = vfs.VfsLfs2(image)
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")
