"""A board's files under CPython: littlefs's promises, and what keeping them costs the flash chip.

A test holds both to the real littlefs, as MicroPython sets it up.
"""

import errno
import io
from collections.abc import Callable
from typing import IO, Any, NoReturn

from fishbuzz.virtual.clock import Clock
from fishbuzz.virtual.hardware.signals import Reset
from shared_rules import flash_blocks

BLOCK_BYTES = flash_blocks.BLOCK_BYTES
BLOCKS = flash_blocks.FEWEST_BLOCKS
# The rating and the typical times in Espressif's datasheets, under "Flash Specifications". Code runs from the
# same chip, so the processor stands still meanwhile.
RATED_ERASES = 100_000
ERASE_US = 70_000
PROGRAM_US = 800
# littlefs programs this much at a time.
_CACHE_BYTES = flash_blocks.INLINE_BYTES
# What a commit adds to a folder's log. A full log is moved to an erased block.
_COMMIT_BYTES = 64
_FOLDER_MODE, _FILE_MODE = 0x4000, 0x8000


def _fail(number: int) -> NoReturn:
    raise OSError(number, errno.errorcode[number])


class Filesystem:
    """A write counts from its flush or close. Every such commit, rename and removal is all or nothing."""

    def __init__(self, clock: Clock) -> None:
        # What is committed, by path. A test may read and change it.
        self.files: dict[str, bytes] = {}
        self.folders = {"/", "/fishbuzz"}
        self.erases = self.programs = 0
        self._blocks = BLOCKS
        self._clock = clock
        self._cut_at: int | None = None
        self._log_bytes = 0
        self._mounts = 0

    @property
    def operations(self) -> int:
        return self.erases + self.programs

    @property
    def free_blocks(self) -> int:
        """A test may set it, as if other files took the rest."""
        folders = [(f"{folder.rstrip('/')}/", 0) for folder in self.folders]
        files = [(path, len(data)) for path, data in self.files.items()]
        return self._blocks - flash_blocks.of_files(folders + files)

    @free_blocks.setter
    def free_blocks(self, blocks: int) -> None:
        self._blocks += blocks - self.free_blocks

    def cut_power_after(self, operations: int | None) -> None:
        """So many more erases and programs succeed. The board goes off in the middle of the next."""
        self._cut_at = None if operations is None else self.operations + operations

    def reset(self) -> None:
        """Whatever open files haven't committed is lost."""
        self._mounts += 1

    def os_functions(self) -> dict[str, Callable[..., Any]]:
        names = ("listdir", "mkdir", "remove", "rename", "rmdir", "stat", "statvfs")
        return {name: getattr(self, name) for name in names}

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        path = self._place(path)
        if path in self.folders:
            _fail(errno.EISDIR)
        if "x" in mode and path in self.files:
            _fail(errno.EEXIST)
        if path not in self.files:
            if "r" in mode:
                _fail(errno.ENOENT)
            self._commit()
            self.files[path] = b""
        file = _File(self, path, mode)
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", newline="", write_through=True)

    def listdir(self, path: str = "/") -> list[str]:
        folder = self._place(path)
        if folder not in self.folders:
            _fail(errno.ENOENT)
        parts = (each.rpartition("/") for each in (*self.files, *self.folders))
        return sorted(name for parent, _, name in parts if name and (parent or "/") == folder)

    def stat(self, path: str) -> tuple[int, ...]:
        path = self._existing(path)
        mode = _FOLDER_MODE if path in self.folders else _FILE_MODE
        return (mode, 0, 0, 0, 0, 0, len(self.files.get(path, b"")), 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = self.free_blocks - flash_blocks.FOLDER_BLOCKS * (len(self.folders) - 1)  # they count twice
        return (BLOCK_BYTES, BLOCK_BYTES, BLOCKS, free, free, 0, 0, 0, 0, 255)

    def mkdir(self, path: str) -> None:
        path = self._place(path)
        if path in self.files or path in self.folders:
            _fail(errno.EEXIST)
        if self.free_blocks < flash_blocks.FOLDER_BLOCKS:
            _fail(errno.ENOSPC)
        self._erase()
        self._commit()
        self.folders.add(path)

    def remove(self, path: str) -> None:
        path = self._existing(path)
        if path in self.folders and self.listdir(path):
            _fail(errno.ENOTEMPTY)
        self._commit()
        self.folders.discard(path)
        self.files.pop(path, None)

    rmdir = remove

    def rename(self, old: str, new: str) -> None:
        old, new = self._existing(old), self._place(new)
        if (new in self.files) if old in self.folders else (new in self.folders):
            _fail(errno.EISDIR)
        if new in self.folders and self.listdir(new):
            _fail(errno.ENOTEMPTY)

        def moved(path: str) -> str:
            return new + path[len(old) :] if f"{path}/".startswith(f"{old}/") else path

        self._commit()
        if new != old:
            self.files.pop(new, None)
        for path in list(self.files):
            self.files[moved(path)] = self.files.pop(path)
        self.folders = set(map(moved, self.folders))

    def _place(self, path: str) -> str:
        path = "/" + path.strip("/")
        if (path.rpartition("/")[0] or "/") not in self.folders:
            _fail(errno.ENOENT)
        return path

    def _existing(self, path: str) -> str:
        path = self._place(path)
        if path not in self.files and path not in self.folders:
            _fail(errno.ENOENT)
        return path

    def _store(self, path: str, data: bytes, changed_from: int) -> None:
        """No block is ever added to: it is copied to an erased one, as are all that follow it."""
        copied = data[changed_from // BLOCK_BYTES * BLOCK_BYTES :] if len(data) > _CACHE_BYTES else b""
        if copied and self.free_blocks < max(flash_blocks.of_file(len(copied)), 1):
            _fail(errno.ENOSPC)
        for offset in range(0, len(copied), _CACHE_BYTES):
            if offset % BLOCK_BYTES == 0:
                self._erase()
            self._program()
        self._commit(0 if copied else len(data))
        self.files[path] = data

    def _commit(self, inline_bytes: int = 0) -> None:
        size = _COMMIT_BYTES + inline_bytes
        if self._log_bytes + size > BLOCK_BYTES:
            self._erase()
            self._log_bytes = 0
        self._log_bytes += size
        for _ in range(0, size, _CACHE_BYTES):
            self._program()

    def _erase(self) -> None:
        self._stall(ERASE_US)
        self.erases += 1

    def _program(self) -> None:
        self._stall(PROGRAM_US)
        self.programs += 1

    def _stall(self, duration_us: int) -> None:
        if self.operations == self._cut_at:
            self._cut_at = None
            self.reset()
            raise Reset("cut")
        self._clock.spend(duration_us)


class _File(io.BytesIO):
    def __init__(self, filesystem: Filesystem, path: str, mode: str) -> None:
        super().__init__(b"" if "w" in mode else filesystem.files[path])
        self._filesystem, self._path, self._mode = filesystem, path, mode
        self._mount = filesystem._mounts
        self._changed_from = 0 if "w" in mode and filesystem.files[path] else None

    def write(self, data: Any) -> int:
        if "r" in self._mode and "+" not in self._mode:
            _fail(errno.EBADF)
        at = self.seek(0, io.SEEK_END) if "a" in self._mode else self.tell()
        self._changed_from = at if self._changed_from is None else min(self._changed_from, at)
        # MicroPython takes text for a binary file too.
        return super().write(data.encode() if isinstance(data, str) else data)

    def flush(self) -> None:
        changed_from, self._changed_from = self._changed_from, None
        if changed_from is not None and self._mount == self._filesystem._mounts:
            self._filesystem._store(self._path, self.getvalue(), changed_from)

    def close(self) -> None:
        try:
            self.flush()
        finally:
            super().close()
