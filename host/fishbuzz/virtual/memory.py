"""A board's memory: MicroPython's heap, and the system's RAM that it grows into and that Wi-Fi needs too.

The rules are those of MicroPython's `py/gc.c` and `py/modgc.c`. Every size is in a 32-bit board's bytes.
docs/figures.md says which of the numbers were measured.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

_HEAP_DATA = 4  # ESP-IDF's MALLOC_CAP_8BIT
_WIFI_BYTES = 54_764
# One of Wi-Fi's frame buffers.
_FRAME_BUFFER_BYTES = 1600
_MALLOC_HEADER_BYTES = 4
_AREA_HEADER_BYTES = 32
_SMALLEST_AREA_BYTES = 2048 + 16
# Four blocks of 16 bytes take a byte and a half of the collector's tables.
_FOUR_BLOCKS_BYTES = 64
_TWICE_FOUR_BLOCKS_AND_TABLES_BYTES = 131


@dataclass(frozen=True)
class Layout:
    """The heap's first area, and what the system has free beside it before Wi-Fi starts."""

    first_area_bytes: int
    scattered_bytes: int  # the small regions of internal RAM, taken as one
    main_bytes: int
    psram_bytes: int = 0


_ESP32 = Layout(56 * 1024, 40_756, 110_864)
_LAYOUTS = {
    "ESP32_GENERIC": _ESP32,
    "ESP32_GENERIC_S3": Layout(64 * 1024, 24_616, 188_416),
    "ESP32_GENERIC_C3": Layout(64 * 1024, _ESP32.scattered_bytes - 8 * 1024, _ESP32.main_bytes),
}
_PSRAM_BYTES = {"SPIRAM": 2 << 20, "SPIRAM_OCT": 8 << 20}


def layout_of(build: str) -> Layout:
    """For one of MicroPython's official builds, such as "ESP32_GENERIC-SPIRAM"."""
    chip, _, variant = build.partition("-")
    layout = _LAYOUTS[chip]
    if not variant:
        return layout
    first = layout.first_area_bytes  # which lies in PSRAM too
    return replace(layout, main_bytes=layout.main_bytes + first, psram_bytes=_PSRAM_BYTES[variant] - first)


class _Region:
    """A stretch of the system's RAM."""

    def __init__(self, size: int) -> None:
        self.size = self.free = self.least_free = size

    @property
    def largest_block(self) -> int:
        """ESP-IDF's allocator has 32 sizes between two powers of two, and promises only those."""
        step = 1 << max(self.free.bit_length() - 6, 2)
        return max(self.free - _MALLOC_HEADER_BYTES, 0) // step * step


class Memory:
    """From one reset to the next. The heap is never in pieces: a board's may have to grow a little sooner."""

    def __init__(self, build: str = "ESP32_GENERIC") -> None:
        layout = layout_of(build)
        self.has_psram = layout.psram_bytes > 0
        self.live_bytes = 0
        self._internal = [_Region(layout.scattered_bytes), _Region(layout.main_bytes)]
        self._regions = self._internal + [_Region(layout.psram_bytes)] * self.has_psram
        self._first_pool_bytes = _pool_bytes(layout.first_area_bytes)
        self._added: list[tuple[_Region, int]] = []  # each later area of the heap, and its size
        self._kept_areas = 0  # so many of those never go back
        self._wifi_started = False
        self.radio_has_room = True  # kept up to date, since every frame of a simulation asks

    def attach(self, modules: dict[str, Any]) -> None:
        """Have a board's stand-ins for `esp32` and `espnow` use this memory."""
        modules["esp32"].HEAP_DATA = _HEAP_DATA
        modules["esp32"].idf_heap_info = self.idf_heap_info
        modules["espnow"].ESPNow().draw_on(self)

    @property
    def heap_bytes(self) -> int:
        """What the heap can hold without growing."""
        return self._first_pool_bytes + sum(_pool_bytes(size - _AREA_HEADER_BYTES) for _, size in self._added)

    def hold(self, live_bytes: int) -> None:
        """This much has survived a collection. The heap grows to fit, or gives back the areas left empty."""
        while len(self._added) > self._kept_areas and live_bytes <= self.heap_bytes - _pool_bytes(
            self._added[-1][1]
        ):
            region, size = self._added.pop()
            self._take(region, -size - _MALLOC_HEADER_BYTES)
        while live_bytes > self.heap_bytes:
            self._grow()
        self.live_bytes = live_bytes

    def make_room_for(self, block_bytes: int) -> None:
        """One block that is larger than the whole heap gets an area of just its size.

        That area is taken to stay in use, as it does if the block is then shrunk and not freed.
        """
        self._grow(_area_bytes(-(-block_bytes // _FOUR_BLOCKS_BYTES) * _FOUR_BLOCKS_BYTES))
        self._kept_areas = len(self._added)

    def start_wifi(self) -> bool:
        """False if there is no room. Stopping Wi-Fi gives nothing back: MicroPython never unloads it."""
        if not self._wifi_started and sum(region.free for region in self._internal) >= _WIFI_BYTES:
            self._wifi_started = True
            wanted = _WIFI_BYTES
            for region in self._internal:
                share = min(wanted, region.free)
                self._take(region, share)
                wanted -= share
        return self._wifi_started and self.radio_has_room

    def mem_alloc(self) -> int:
        return self.live_bytes

    def mem_free(self) -> int:
        """It counts the system's largest block, which the heap could take."""
        return self.heap_bytes - self.live_bytes + self._roomiest().largest_block

    def idf_heap_info(self, capabilities: int) -> list[tuple[int, int, int, int]]:
        if capabilities != _HEAP_DATA:
            raise NotImplementedError("only HEAP_DATA is modelled")
        return [(each.size, each.free, each.largest_block, each.least_free) for each in self._regions]

    def _take(self, region: _Region, size: int) -> None:
        region.free -= size
        region.least_free = min(region.least_free, region.free)
        self.radio_has_room = any(each.largest_block >= _FRAME_BUFFER_BYTES for each in self._internal)

    def _roomiest(self) -> _Region:
        return max(self._regions, key=lambda region: region.free)

    def _grow(self, least_bytes: int = _SMALLEST_AREA_BYTES) -> None:
        """The heap doubles if it can, and otherwise takes the whole of the largest block."""
        region = self._roomiest()
        if region.largest_block < least_bytes:
            raise MemoryError("memory allocation failed")
        size = min(max(_area_bytes(self.heap_bytes), least_bytes), region.largest_block)
        self._take(region, size + _MALLOC_HEADER_BYTES)
        self._added.append((region, size))


def most_heap_bytes(build: str) -> int:
    """What the heap can grow to while Wi-Fi is on."""
    memory = Memory(build)
    memory.start_wifi()
    with suppress(MemoryError):
        memory.hold(1 << 30)
    return memory.heap_bytes


def _area_bytes(pool_bytes: int) -> int:
    tables_bytes = pool_bytes * 3 // 128 + 1
    return -(-(pool_bytes + tables_bytes + _AREA_HEADER_BYTES) // 16) * 16


def _pool_bytes(area_bytes: int) -> int:
    """What is left of an area beside the collector's tables."""
    return (area_bytes - 1) * 2 // _TWICE_FOUR_BLOCKS_AND_TABLES_BYTES * _FOUR_BLOCKS_BYTES
