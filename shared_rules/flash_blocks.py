"""How many blocks of flash littlefs takes, as MicroPython sets it up. A test holds this to the real one."""

from shared_rules.update_frames import CHUNK_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BLOCK_BYTES = 4096
# What MicroPython leaves for files on a board with 4 MB, which is the least that it runs on.
FEWEST_BLOCKS = 512
# A file no larger lives in its folder's log, and has no block.
INLINE_BYTES = 128
# A file's blocks point to earlier ones, with this much of each on average.
_POINTER_BYTES = 8
CHUNKS_IN_A_BLOCK = (BLOCK_BYTES - _POINTER_BYTES) // CHUNK_BYTES
# A folder's log is a pair of blocks. When that fills, it is split, and either part may then hold this little.
FOLDER_BLOCKS = 2
_BYTES_IN_A_PAIR = 1024
_ENTRY_BYTES = 28  # beside the name


def of_file(size: int) -> int:
    return -(-size // (BLOCK_BYTES - _POINTER_BYTES)) if size > INLINE_BYTES else 0


def of_files(files: "Iterable[tuple[str, int]]") -> int:
    """From each one's path and size, with the folders that hold them. It may be a little too many."""
    blocks = 0
    logs = {"": 0}
    for path, size in files:
        blocks += of_file(size)
        entry_bytes = _ENTRY_BYTES + (size if size <= INLINE_BYTES else 0)
        is_new = True
        while is_new:
            path, _, name = path.rpartition("/")
            is_new = path not in logs
            logs[path] = logs.get(path, 0) + entry_bytes + len(name)
            entry_bytes = _ENTRY_BYTES
    return blocks + sum(FOLDER_BLOCKS * (1 + size // _BYTES_IN_A_PAIR) for size in logs.values())


def of_spool(chunks: int) -> int:
    """Where an updater keeps so many chunks: a file for each block's worth."""
    return of_files(
        (str(page), CHUNKS_IN_A_BLOCK * CHUNK_BYTES) for page in range(chunks // CHUNKS_IN_A_BLOCK + 1)
    )


def free(statvfs: "tuple[int, ...]", folders: int) -> int:
    """`os.statvfs` counts each folder twice. So it may go below 0, which a 64-bit build gives as unsigned."""
    total, said = statvfs[2], statvfs[3]
    return (said if said <= total else said - (1 << 32)) + FOLDER_BLOCKS * folders
