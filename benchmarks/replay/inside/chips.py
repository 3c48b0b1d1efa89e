"""An inert board. It models nothing: it counts, and hands over what was recorded."""

import os
import sys
import time

import micropython
from micropython import const

RING_BYTES = 259
_MPU6886_ID = const(b"\x19")
_LIS3DH_ID = const(b"\x33")
_LIS3DH = const(0x18)
_MPU = const(0x68)
_ACCELEROMETERS = const((_LIS3DH, _MPU))
_GOOD_BATTERY = const(0xE0)
FIFO_BYTES = 186  # whole records are 31 of a LIS3DH's, and 23 of an MPU's
_LIS3DH_RECORD_BYTES = const(6)
_BOOT_HZ = const(160_000_000)
_I2C_BYTE_US = const(23)  # nine bits at 400 kHz
_I2C_OVERHEAD_BYTES = const(3)
_STRIP_BYTE_US = const(10)
_LONGEST_FRAME = const(1470)
_LEAP_US = const(100_000)
_EMPTY_FLASH = const((4096, 4096, 512, 512))
_FILE_KIND = const(0xF000)
_NOTHING = const((None, None))


class World:
    """Stands in for `time`, `os`, `sys` and `select`, and keeps what the player wants to know."""

    POLLIN = 1

    def __init__(self) -> None:
        self.now_ms = 0
        self.slowdown = 0  # how much slower than this computer the board is taken to be, as it boots
        self.hz = self.top_hz = _BOOT_HZ
        self.bus_us = 0
        self.fifo = micropython.RingIO(FIFO_BYTES)  # the accelerometer's
        self.answered_us = 0  # when a tone last started, and the lights after it
        self.drew = self.sent = 0
        self.button_pins = ()
        self.pressed = set()
        self.frames = []
        self.random = []
        self.listdir = os.listdir
        self.modules = sys.modules
        self.path = sys.path
        self.implementation = sys.implementation
        self.stdin = self.stdout = self.buffer = self
        self.ring = micropython.RingIO(RING_BYTES)
        self.readinto = self.ring.readinto
        self._ready = (self,)

    def __getattr__(self, name: str) -> object:
        """Files are real."""
        return getattr(os, name)

    def stat(self, path: str) -> tuple:
        """littlefs has no permissions."""
        found = os.stat(path)
        return (found[0] & _FILE_KIND, 0, 0, 0, 0, 0, found[6])

    def statvfs(self, path: str) -> tuple:
        return _EMPTY_FLASH

    def ticks_ms(self) -> int:
        return self.now_ms

    def board_us(self) -> int:
        """Only for measuring spans in which the processor's clock stays as it is."""
        return time.ticks_us() * self.slowdown + self.bus_us

    def ticks_us(self) -> int:
        """It leaps, so that each piece of drawing is a step. A timed replay puts its own in its place."""
        self.bus_us = self.bus_us + _LEAP_US & 0xFFFFFFF
        return self.bus_us

    def ticks_diff(self, later: int, earlier: int) -> int:
        return later - earlier

    def urandom(self, size: int) -> bytes:
        return self.random.pop(0) if self.random else bytes(size)

    def ipoll(self, timeout_ms: int) -> tuple:
        return self._ready if self.ring.any() else ()

    def write(self, data: bytes) -> None:
        self.sent += 1

    def print_exception(self, error: Exception) -> None:
        sys.print_exception(error)
        sys.exit(1)

    def ignore(self, *args: object, **keywords: object) -> "World":
        return self

    sleep_ms = poll = register = ignore


world = World()


class Machine:
    class Pin:
        IN, OUT, PULL_UP, PULL_DOWN = range(4)

        def __init__(self, number: int, mode: int = 0, pull: int = 0, value: int = 0) -> None:
            self._number = number
            self._pressed = int(pull == self.PULL_DOWN)
            # A board's is in C, and so is `bool`.
            self.value = bool if mode == self.OUT else self._read

        def _read(self) -> int:
            return self._pressed if self._number in world.pressed else 1 - self._pressed

    class PWM:
        def __init__(self, pin: object, freq: int, duty_u16: int) -> None:
            pass

        def freq(self, hz: int) -> None:
            world.answered_us = world.board_us()

        def duty_u16(self, duty: int) -> None:
            pass

    class ADC:
        ATTN_11DB = 3

        def __init__(self, pin: object, atten: int) -> None:
            pass

        def read_uv(self) -> int:
            return 2_000_000

    class SPI:
        def __init__(self, bus: int, baudrate: int, **wiring: object) -> None:
            self._bytes_per_ms = baudrate // 8000

        def write(self, data: bytes) -> None:
            world.drew += 1
            world.bus_us += len(data) * 1000 // self._bytes_per_ms

    class I2C:
        def __init__(self, bus: int, sda: object, scl: object, freq: int) -> None:
            pass

        def readfrom_mem(self, address: int, register: int, size: int) -> bytes:
            return _LIS3DH_ID if address == _LIS3DH else _MPU6886_ID

        def writeto_mem(self, address: int, register: int, data: bytes) -> None:
            world.bus_us += (_I2C_OVERHEAD_BYTES + len(data)) * _I2C_BYTE_US
            world.drew += address not in _ACCELEROMETERS

        def readfrom_mem_into(self, address: int, register: int, buffer: bytearray) -> None:
            size = len(buffer)
            world.bus_us += (_I2C_OVERHEAD_BYTES + size) * _I2C_BYTE_US
            if address not in _ACCELEROMETERS:
                buffer[0] = _GOOD_BATTERY
            elif size > 2:
                world.fifo.readinto(buffer)
            else:  # the FIFO's count: the LIS3DH's of samples, the MPU's of bytes
                buffer[-1] = world.fifo.any() // (1 if address == _MPU else _LIS3DH_RECORD_BYTES)

    @staticmethod
    def freq(hz: int) -> None:
        if hz > world.top_hz:
            raise ValueError("frequency")
        world.hz = hz

    @staticmethod
    def bitstream(pin: object, encoding: int, timing_ns: tuple, data: bytearray) -> None:
        world.bus_us += len(data) * _STRIP_BYTE_US
        if world.answered_us:
            world.answered_us = world.board_us()


class Radio:
    """Stands in for `network` and `espnow`. Its buffers are as large as theirs, which are on the heap too."""

    IF_STA = PM_NONE = 0

    def __init__(self, address: bytes) -> None:
        self.WLAN = self.ESPNow = self
        self.active = self.disconnect = self.add_peer = self.del_peer = world.ignore
        self.peers_table = {}
        self._address = address
        self._received = [None, None]

    def __call__(self, interface: int = 0) -> "Radio":
        return self

    def config(self, name: str = "", rxbuf: int = 0, **keywords: object) -> bytes:
        if rxbuf:
            self._ring = bytearray(rxbuf)
            self._received[1] = bytearray(_LONGEST_FRAME)
        return self._address

    def irecv(self, timeout_ms: int) -> "list | tuple":
        if not world.frames:
            return _NOTHING
        received = self._received
        received[0], received[1][:] = world.frames.pop(0)
        self.peers_table[received[0]] = (-50, world.now_ms)
        return received

    def send(self, address: bytes, frame: bytes, wait: bool) -> None:
        world.sent += 1


def install(address: bytes) -> None:
    modules = sys.modules
    modules["machine"] = Machine
    modules["network"] = modules["espnow"] = Radio(address)
    modules["time"] = modules["os"] = modules["select"] = modules["sys"] = world
