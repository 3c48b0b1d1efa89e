"""Bringing a board's files up to date, so that it boots wherever the cable is pulled.

1. Changed files are copied to the staging folder and checked. The old version still runs.
2. The `unfinished` file is made. From here on, main.py shows "flash me again".
3. The new files are renamed into place, and stale ones are removed.
4. Everything is checked, and `unfinished` is removed.

What an update over the air has left goes first, to make room. A build on trial keeps its fallback until 2,
unless that is in the way. If there is still no room, nothing is copied.
A board without a working version first gets just enough, in the same way, to show that notice.
"""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass

from fishbuzz.build import layout, room
from fishbuzz.build.bundle import NOTICE, Files, path_of
from fishbuzz.build.shrink.joining import JOINED_MARK
from fishbuzz.errors import FishbuzzError
from fishbuzz.repl import obstacles, slots
from fishbuzz.repl.listing import Listing, digest, list_folder, list_ours
from fishbuzz.repl.obstacles import folders_above
from fishbuzz.repl.obstacles import owners_files as owners_files
from fishbuzz.repl.prompt import FullError, Prompt
from shared_rules import flash_blocks

Progress = Callable[[str, float], None]  # what is being done, and how far along it is, from 0 to 1


@dataclass(frozen=True)
class Changes:
    copied: int
    removed: int


def install(remote: Prompt, present: Listing, files: Files, progress: Progress) -> Changes:
    """Make the board hold `files`, and check that it does. Keeps `present` up to date."""
    changed = present.lacks(files)
    in_the_way = obstacles.in_the_way(present, files)
    installer = _Installer(remote, present, sum(map(len, changed.values())), progress)
    installer.clear_slots(but=layout.FALLBACK)
    installer.check_room(files)
    installer.make_way(in_the_way, files)
    stale = obstacles.stale(present, files)
    if layout.SETTINGS not in present.digests or layout.UNFINISHED in present.digests:
        installer.put({path: content for path, content in changed.items() if _notice_needs(path)})
    installer.put(present.lacks(files))
    ended = (*layout.REFEREEING, *layout.ROLL_BACK_MARKS)
    installer.remove(stale + [path for path in ended if path in present.digests])
    installer.clear_slots()
    installer.clear_staging()
    installer.prune()
    installer.finish(files)
    return Changes(len(changed), len(in_the_way) + len(stale))


def _notice_needs(path: str) -> bool:
    """Itself, the start files, the settings and the libraries."""
    folder, name = posixpath.split(path)
    return path == path_of(NOTICE) or (folder in ("/", layout.HOME) and not name.startswith(JOINED_MARK))


def _too_full(port: str, lacking_blocks: int, files: Files) -> FullError:
    lines = (
        f"The board's storage is full: it needs {room.in_kb(lacking_blocks)} more, so nothing was copied.",
        room.advice(files),
        f"See what is on it with `mpremote connect {port} tree -h`, and remove what you can spare.",
        f"Or save its files and start from an empty board:  fishbuzz flash --erase {port}",
    )
    return FullError("\n".join(filter(None, lines)))


def _staged(path: str, content: bytes) -> str:
    return f"{layout.STAGING}/{digest(path.encode() + content)[:16]}"


def _turn(path: str) -> int:
    # The owner's program runs until main.py is replaced, and may need its boot.py until then.
    return {"/main.py": 1, "/boot.py": 2}.get(path, 0)


class _Installer:
    def __init__(self, remote: Prompt, present: Listing, total_bytes: int, progress: Progress) -> None:
        self._remote = remote
        self._present = present
        self._total_bytes = max(total_bytes, 1)
        self._copied_bytes = 0
        self._progress = progress

    def clear_slots(self, but: str = "") -> None:
        slots.clear(self._remote, [slot for slot in self._present.slots if slot != but])
        self._present.slots = [slot for slot in self._present.slots if slot == but]

    def check_room(self, files: Files) -> None:
        """For the changed files beside the old ones, and for their folders."""
        changed = self._present.lacks(files)
        staged = self._present.lacks({_staged(path, content): content for path, content in changed.items()})
        if not staged:
            return
        folders = {folder for path in changed for folder in folders_above(path)} - self._present.folders
        needed = flash_blocks.FOLDER_BLOCKS * len(folders) + flash_blocks.of_files(
            (posixpath.basename(path), len(content)) for path, content in staged.items()
        )
        if needed > self._free_blocks():
            self.clear_slots()
            if (lacking := needed - self._free_blocks()) > 0:
                raise _too_full(self._remote.path, lacking, files)

    def make_way(self, paths: list[str], files: Files) -> None:
        """Remove these files, and every folder that has the name of one of ours."""
        for path in paths:
            self._remove(path)
        names = {*files, layout.UNFINISHED}
        self._remove_folders({path for path in self._present.folders if names & {path, *folders_above(path)}})

    def put(self, files: Files) -> None:
        if not files:
            return
        staged = {_staged(path, content): content for path, content in files.items()}
        try:
            for path, content in staged.items():
                self._copy(path, content)
        except FullError:
            if layout.STAGING in self._present.folders:  # there may have been no room even for that
                self._present.digests |= list_folder(self._remote, layout.STAGING).digests
                self.clear_staging()
            raise
        self._check(list_folder(self._remote, layout.STAGING), staged)
        self._report("installing")
        self._mark_unfinished()
        for path in sorted(files, key=_turn):
            self._make_folders(path)
            self._os("rename", _staged(path, files[path]), path)
            self._present.digests[path] = self._present.digests.pop(_staged(path, files[path]))

    def remove(self, paths: list[str]) -> None:
        for path in paths:
            self._mark_unfinished()
            self._remove(path)

    def clear_staging(self) -> None:
        for path in list(self._present.digests):
            if path.startswith(f"{layout.STAGING}/"):
                self._remove(path)

    def prune(self) -> None:
        """Remove empty folders, which would hide modules of the same name."""
        needed = {folder for path in self._present.digests for folder in folders_above(path)}
        self._remove_folders(self._present.folders - needed)

    def finish(self, files: Files) -> None:
        if layout.UNFINISHED in self._present.digests:  # otherwise nothing has changed since the listing
            self._report("verifying")
            self._check(list_ours(self._remote), files)
            self._remove(layout.UNFINISHED)

    def _copy(self, path: str, content: bytes) -> None:
        if not self._present.holds(path, content):  # it may have arrived before the cable was pulled
            self._make_folders(path)
            self._remote.write(path, content, lambda written: self._report("copying", written))
            self._present.digests[path] = digest(content)
        self._copied_bytes += len(content)

    def _mark_unfinished(self) -> None:
        if layout.UNFINISHED not in self._present.digests:
            self.clear_slots()
            self._remote.run(f"open({layout.UNFINISHED!r}, 'w').close()")
            self._present.digests[layout.UNFINISHED] = digest(b"")

    def _make_folders(self, path: str) -> None:
        for folder in folders_above(path):
            if folder not in self._present.folders:
                self._os("mkdir", folder)
                self._present.folders.add(folder)

    def _remove_folders(self, folders: set[str]) -> None:
        for folder in sorted(folders, reverse=True):
            self._os("rmdir", folder)
            self._present.folders.remove(folder)

    def _remove(self, path: str) -> None:
        self._os("remove", path)
        del self._present.digests[path]

    def _free_blocks(self) -> int:
        said = self._remote.value("__import__('os').statvfs('/')")
        return flash_blocks.free(said, len(self._present.folders))

    def _os(self, function: str, *paths: str) -> None:
        self._remote.run(f"import os\nos.{function}(*{paths!r})")

    def _report(self, step: str, written: int = 0) -> None:
        self._progress(step, (self._copied_bytes + written) / self._total_bytes)

    @staticmethod
    def _check(found: Listing, files: Files) -> None:
        if damaged := found.lacks(files):
            raise FishbuzzError(
                f"{len(damaged)} of {len(files)} files arrived damaged.\n"
                "Run the same command again. If it happens again, try another cable or USB port."
            )
