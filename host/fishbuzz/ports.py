"""Finding serial ports, and opening them with errors that say what to do."""

import contextlib
import errno
import json
import os
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from fishbuzz.errors import FishbuzzError
from fishbuzz.paths import cache_dir
from fishbuzz.text import printable

BAUD = 115200
VIRTUAL_FORMAT = 1

ESPRESSIF = 0x303A
_SILICON_LABS = 0x10C4
# Espressif and Adafruit (native USB), then the makers of the usual bridges: WCH, Silicon Labs and FTDI.
_ESP32_VENDORS = (ESPRESSIF, 0x239A, 0x1A86, _SILICON_LABS, 0x0403)
# On macOS, a bridge whose maker's driver is installed also gets a port from Apple's, which may not work.
_MAKERS_DRIVERS = ("/dev/cu.wchusbserial", "/dev/cu.SLAB_USBtoUART")
_SCANS = 5
_BETWEEN_SCANS_S = 0.05


class PortError(FishbuzzError):
    """A port can't be opened."""


class PortMissingError(PortError):
    """Nothing is plugged in under that name."""


class PortBusyError(PortError):
    """Another program holds the port."""


class PortPermissionError(PortError):
    """This user may not open the port."""


@dataclass(frozen=True)
class Port:
    path: str
    vid: int | None = None
    pid: int | None = None
    description: str = ""
    board: str | None = None  # a virtual board's name
    socket: str | None = None  # where it is plugged in, which outlasts a change of its name
    serial_number: str | None = None
    other_paths: tuple[str, ...] = ()  # what a second driver calls it
    reset_line: str | None = None  # a pipe that resets a virtual board, as RTS does a real one

    @property
    def likely_esp32(self) -> bool:
        return self.board is not None or self.vid in _ESP32_VENDORS


def plugged_in() -> list[Port]:
    """USB serial ports, then running virtual boards. Opens none of them."""
    # Shorter names first puts COM9 before COM10.
    return [
        port
        for ports in (_usb_ports(), _virtual_ports())
        for port in sorted(ports, key=lambda port: (len(port.path), port.path))
    ]


def named(paths: list[str]) -> list[Port]:
    """What is known of each port that a user named. Two names for one port give it once."""
    known = {_identity(path): port for port in plugged_in() for path in (port.path, *port.other_paths)}
    found = (known.get(_identity(path), Port(path)) for path in paths)
    return list({_identity(port.path): port for port in found}.values())


def virtual_folder() -> Path:
    """Where each running virtual board lists its format, port, board and pid, in a .json file."""
    folder = _virtual_folder_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def open_port(path: str) -> serial.Serial:
    """Open a board's port for this program alone. Reads don't wait until the caller sets `timeout`.

    Some drivers reset the board all the same, so expect boot text first.
    """
    port = _BoardSerial(baudrate=BAUD, timeout=0, exclusive=True)
    port.port = path
    try:
        if sys.platform == "win32" and named([path])[0].vid == _SILICON_LABS:
            # This driver raises RTS before DTR, and RTS alone resets an ESP32.
            port.dtr = port.rts = False
            port.open()
            port.dtr = True
            port.rts = True
        else:
            port.open()
    except Exception as error:  # pyserial lets termios.error through, which is no OSError
        port.close()
        raise explain(path, error, sys.platform) from error
    return port


def offer(port: serial.Serial, data: bytes) -> None:
    """Write, or drop what isn't taken within the port's `write_timeout`.

    A chip's own USB takes nothing for as long as its program doesn't read. That is no broken cable.
    """
    try:
        port.write(data)
    except serial.SerialTimeoutException:
        drop_output(port)


def drop_output(port: serial.Serial) -> None:
    """Forget what a board has not taken. Closing would wait for it, on Linux for half a minute."""
    with contextlib.suppress(Exception):  # termios.error too, if it has been unplugged
        if port.out_waiting:
            port.reset_output_buffer()


def explain(path: str, error: Exception, platform: str) -> PortError:
    """Put pyserial's failure to open a port into words, for the given `sys.platform`."""
    name = printable(path)
    code = getattr(error, "errno", None)
    # On Windows the cause is only in the text, and "access denied" means that the port is in use.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        present = ", ".join(port.path for port in plugged_in())
        return PortMissingError(
            f"There is no port {name}.\n"
            + (
                f"Plugged in now: {present}"
                if present
                else "Plug the board in with a cable that carries data: some only charge."
            )
        )
    if code in (errno.EBUSY, errno.EAGAIN) or (platform == "win32" and "PermissionError" in str(error)):
        return PortBusyError(
            f"{name} is in use by another program.\n"
            "If `fishbuzz hub` is running, stop it with Ctrl-C. Close Thonny or any serial monitor too."
        )
    if code in (errno.EACCES, errno.EPERM):
        return PortPermissionError(
            f"You don't have permission to open {name}.\n{_permission_fix(path, platform)}"
        )
    if os.path.isdir(path) or os.path.isfile(path):
        return PortError(
            f"{name} is a file or a folder, not a serial port.\n"
            "Name a port such as /dev/ttyUSB0 or COM3, or the one that `fishbuzz virtual-board` printed."
        )
    return PortError(
        f"Can't use {name} as a serial port ({printable(str(error))}).\n"
        "Check the name, or unplug the board and plug it in again."
    )


class _BoardSerial(serial.Serial):
    def close(self) -> None:
        # Windows would drop DTR first, and RTS alone resets an ESP32. A pseudo-terminal has neither.
        if self.is_open:
            drop_output(self)
            with contextlib.suppress(OSError):
                self.rts = False
                self.dtr = False
        super().close()


def _permission_fix(path: str, platform: str) -> str:
    if platform == "darwin":
        return "Allow the accessory, and its USB driver, in System Settings > Privacy & Security."
    group = "dialout"
    if sys.platform != "win32":
        import grp

        with contextlib.suppress(OSError, KeyError):
            if group_id := os.stat(path).st_gid:  # never advise joining root's group
                group = grp.getgrgid(group_id).gr_name
    return f"Join its group, then log out and in again:  sudo usermod -aG {group} $USER"


def _identity(path: str) -> str:
    if sys.platform == "win32":
        return path.upper().removeprefix("\\\\.\\")
    # macOS offers each port under two names, and Linux has links such as /dev/serial/by-id/...
    return os.path.realpath(path).replace("/dev/tty.", "/dev/cu.")


def _usb_ports() -> list[Port]:
    listed = [
        Port(
            found.device,
            found.vid,
            found.pid,
            printable(found.description or ""),
            socket=found.location.partition(":")[0] if found.location else None,
            serial_number=found.serial_number,
        )
        for found in _scan()
        if found.vid is not None
    ]
    listed = [replace(port, other_paths=_twins(port, listed)) for port in listed]
    return [port for port in listed if not any(port.path in other.other_paths for other in listed)]


def _twins(port: Port, listed: list[Port]) -> tuple[str, ...]:
    if not port.socket or not port.path.startswith(_MAKERS_DRIVERS):
        return ()
    same_socket = (other.path for other in listed if other.socket == port.socket)
    return tuple(path for path in same_socket if not path.startswith(_MAKERS_DRIVERS))


def _scan() -> list[ListPortInfo]:
    for _ in range(_SCANS):
        try:
            return list(list_ports.comports())
        except (TypeError, ValueError, OSError):  # a device went away while pyserial was reading about it
            time.sleep(_BETWEEN_SCANS_S)
    return []


def _virtual_folder_path() -> Path:
    if chosen := os.environ.get("FISHBUZZ_VIRTUAL_DIR"):
        return Path(chosen)
    return cache_dir() / "virtual-boards"


def _virtual_ports() -> list[Port]:
    ports: list[Port] = []
    if sys.platform != "win32":  # it has no virtual boards, and its os.kill is no harmless question
        for file in _virtual_folder_path().glob("*.json"):
            # A board that was killed leaves its file behind, and one that is starting has half written it.
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError, OverflowError):
                listed = json.loads(file.read_bytes())
                os.kill(listed["pid"], 0)
                if listed["format"] == VIRTUAL_FORMAT and Path(listed["port"]).exists():
                    description = printable(f"virtual {listed['board']}")
                    pipe = file.with_suffix(".reset")
                    port = Port(listed["port"], description=description, board=listed["board"])
                    ports.append(replace(port, reset_line=str(pipe)) if pipe.is_fifo() else port)
    return ports
