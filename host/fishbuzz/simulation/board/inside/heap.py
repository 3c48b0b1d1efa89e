"""`gc` as an ESP32 has it: in a board's bytes, with a heap that grows by the rules of `virtual/memory.py`."""

import gc

from inside import forward

_UNLIMITED = 1 << 29


class Heap:
    """What the interpreter holds when this is made belongs to the virtual board, and is left out."""

    def __init__(self, model: forward.Proxy) -> None:
        self._hold, self._mem_free = model.hold, model.mem_free
        self._boot_bytes, self._percent = model.boot_bytes, model.percent
        self._heap_bytes = self._own_bytes = 0
        # A board collects, and then grows, in the allocation that doesn't fit. This does by the next call.
        # Counting takes long in a heap of megabytes, whose growth can't hurt the radio.
        if not model.has_psram:
            forward.before_call = self.mem_alloc
        gc.collect()
        self._own_bytes = self._last_bytes = gc.mem_alloc()

    def collect(self) -> None:
        gc.collect()
        heap_bytes, self._heap_bytes = self._heap_bytes, _UNLIMITED  # or the call would start another
        # The interpreter doesn't tell of single blocks. A leap past twice the heap is taken for one list,
        # whose words are half as long on a board.
        allocated_bytes = gc.mem_alloc()
        leap_bytes, self._last_bytes = allocated_bytes - self._last_bytes, allocated_bytes
        used_bytes = self._on_a_board(allocated_bytes)
        try:
            if 0 < heap_bytes < leap_bytes // 2:
                others_bytes = used_bytes - leap_bytes * self._percent // 100
                heap_bytes = self._hold(others_bytes + leap_bytes // 2, leap_bytes // 2)
            else:
                heap_bytes = self._hold(used_bytes)
        finally:
            self._heap_bytes = heap_bytes

    def mem_alloc(self) -> int:
        used_bytes = self._on_a_board(gc.mem_alloc())
        if used_bytes > self._heap_bytes:
            self.collect()
            used_bytes = min(self._on_a_board(gc.mem_alloc()), self._heap_bytes)
        return used_bytes

    def mem_free(self) -> int:
        return self._mem_free(self.mem_alloc())

    def _on_a_board(self, allocated_bytes: int) -> int:
        return self._boot_bytes + (allocated_bytes - self._own_bytes) * self._percent // 100
