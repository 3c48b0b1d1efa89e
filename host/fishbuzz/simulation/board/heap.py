"""Maps the heap of the desktop's interpreter to a board's memory. `inside/heap.py` is the other end."""

from contextlib import suppress

from fishbuzz.virtual.memory import Memory, most_heap_bytes

# The modules in `inside`, littlefs, and the garbage of a call to the supervisor.
_OWN_BYTES = 56 * 1024


class HeapModel:
    """A board's bytes are `boot_bytes`, and `percent` of what the program holds in 64-bit words.

    Objects are twice as large here and bytecode and buffers are not, so this is right for a mixture like the
    firmware's. docs/figures.md has the calibration.
    """

    boot_bytes = 6000  # with ESP-NOW's buffers, which lie in a board's heap
    percent = 70

    def __init__(self, build: str) -> None:
        self.memory = Memory(build)
        self.has_psram = self.memory.has_psram
        # So that the interpreter raises MemoryError about where a board would.
        self.interpreter_bytes = _OWN_BYTES + most_heap_bytes(build) * 100 // self.percent

    def hold(self, live_bytes: int, block_bytes: int = 0) -> int:
        """Gives the heap's size after a collection. `block_bytes` of what is live came as one new block."""
        with suppress(MemoryError):  # raised here, it would spoil every call, the prompt's too
            if block_bytes:
                self.memory.make_room_for(block_bytes)
            self.memory.hold(live_bytes)
        return self.memory.heap_bytes

    def mem_free(self, used_bytes: int) -> int:
        """Garbage counts as used."""
        return self.memory.mem_free() + self.memory.live_bytes - used_bytes
