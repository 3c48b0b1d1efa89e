"""Everything that can go wrong at a party, chosen by a seed, and then healed."""

import random
from collections import deque
from collections.abc import Callable, Sequence

from fishbuzz.simulation.party import SimulatedParty
from fishbuzz.virtual.cable import Wire
from fishbuzz.virtual.device import VirtualDevice
from fishbuzz.virtual.radio.weather import Weather
from fishbuzz.virtual.runtime.builtin import TICKS_PERIOD
from shared_rules.radio_frames import HEADER_BYTES
from shared_rules.table.table import Phase

_BOOT_TEXT = b"ets Jun  8 2016 00:22:57\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
_BETWEEN_FAULTS_MS = (200, 2500)
_FAULT_LASTS_MS = (100, 5000)
# Hasty players put more of a game's moves inside the storm, and press while a frame is still being repeated.
_SHARE_IN_HASTE = 0.9
_HASTE = 5


class _StormWeather(Weather):
    # Counting stalls that a restart hides from the hub's reckoning of time.
    longest_delay_us = 5_000_000

    def __init__(self, rng: random.Random, loss: float) -> None:
        super().__init__(rng, loss)
        self.duplicates = 0.0
        self.delay_us = 0
        self.cut: set[tuple[bytes, bytes]] = set()

    def delays_us(self, source: bytes, receiver: bytes) -> Sequence[int]:
        if (source, receiver) in self.cut:
            return ()
        delays = list(super().delays_us(source, receiver))
        if self.rng.random() < self.duplicates:
            delays *= 3
        return [delay + self.rng.randint(0, self.delay_us) for delay in delays]


class Storm:
    def __init__(self, party: SimulatedParty, rng: random.Random) -> None:
        self._party = party
        self._room = party.room
        self._rng = rng
        self._calm_loss = party.air.weather.loss
        self._weather = party.air.weather = _StormWeather(rng, self._calm_loss)
        self._raging: Callable[[], bool] = lambda: False
        self._overheard: deque[tuple[bytes, bytes, bytes]] = deque(maxlen=200)
        party.air.taps.append(lambda *frame: self._overheard.append(frame))
        faults = [
            self._lose,
            self._repeat,
            self._delay,
            self._cut_one_way,
            self._fill_queue,
            self._break_radio,
        ]
        faults += [self._reboot, *self._faults_of_the_table(), self._collect_garbage, self._meddle]
        # Leaving some kinds out lets the others go deeper.
        self._faults = rng.sample(faults, rng.randint(3, len(faults)))
        haste = _HASTE if rng.random() < _SHARE_IN_HASTE else 1
        for person in self._room.people.values():
            person.haste = haste
        for device in self._party.devices:
            device.first_tick_ms = TICKS_PERIOD - rng.randint(1000, 30_000)
            device.station.ticks_offset_us = device.first_tick_ms * 1000

    def rage(self, while_true: Callable[[], bool]) -> None:
        """Each fault heals by itself within a few seconds."""
        self._raging = while_true
        self._strike()

    def _strike(self) -> None:
        if self._raging():
            self._rng.choice(self._faults)()
            self._party.scheduler.after(self._rng.uniform(*_BETWEEN_FAULTS_MS), self._strike)

    def _later(self, heal: Callable[[], object]) -> None:
        self._party.scheduler.after(self._rng.uniform(*_FAULT_LASTS_MS), heal)

    def _for_a_while(self, target: object, name: str, value: object, healed: object) -> None:
        setattr(target, name, value)
        self._later(lambda: setattr(target, name, healed))

    def _handhelds(self) -> list[VirtualDevice]:
        return [device for device in self._room.bots.values() if device is not self._party.centre]

    def _faults_of_the_table(self) -> list[Callable[[], None]]:
        return [self._reboot_dongle, self._restart_hub, self._serial_noise]

    def _lose(self) -> None:
        self._for_a_while(self._weather, "loss", self._rng.uniform(0.1, 0.5), self._calm_loss)

    def _repeat(self) -> None:
        self._for_a_while(self._weather, "duplicates", self._rng.random(), 0.0)

    def _delay(self) -> None:
        self._for_a_while(self._weather, "delay_us", self._rng.randint(5_000, 500_000), 0)

    def _cut_one_way(self) -> None:
        ends = [self._party.centre.address, self._rng.choice(self._handhelds()).address]
        source, receiver = self._rng.sample(ends, 2)
        self._weather.cut.add((source, receiver))
        self._later(lambda: self._weather.cut.discard((source, receiver)))

    def _fill_queue(self) -> None:
        self._for_a_while(self._rng.choice(self._party.devices).station, "ring_jammed", True, False)

    def _break_radio(self) -> None:
        setattr(
            self._rng.choice(self._party.devices).station,
            self._rng.choice(("receiving_broken", "sending_broken", "next_read_torn")),
            True,
        )

    def _reboot(self) -> None:
        device = self._rng.choice(self._handhelds())
        device.switch_off()
        self._later(device.reboot)

    def _reboot_dongle(self) -> None:
        def boot() -> None:
            self._room.dongle.reboot()
            self._room.dongle.uart.write(_BOOT_TEXT)

        self._room.dongle.switch_off()
        self._later(boot)

    def _restart_hub(self) -> None:
        def resume() -> None:
            if self._party.table.phase == Phase.PAUSED:
                self._party.command("resume")

        self._party.restart_hub()
        self._later(resume)

    def _serial_noise(self) -> None:
        wire: Wire = self._rng.choice((self._room.cable.up, self._room.cable.down))
        self._for_a_while(wire, "garble", self._garbled, None)

    def _garbled(self, data: bytes) -> bytes:
        """A third of the frames lose their end, or have a bit flipped. One flip makes a C a Ctrl-C."""
        at, luck = self._rng.randrange(len(data)), self._rng.random()
        if luck < 0.1:
            return data[:at]
        return self._flipped(data, at) if luck < 0.33 else data

    def _flipped(self, data: bytes, at: int) -> bytes:
        return data[:at] + bytes([data[at] ^ 1 << self._rng.randrange(8)]) + data[at + 1 :]

    def _collect_garbage(self) -> None:
        self._rng.choice(self._party.devices).spend(self._rng.randint(2_000, 300_000))

    def _meddle(self) -> None:
        """Somebody without the key replays frames: as they were, or altered and made to look new."""
        for source, destination, frame in self._rng.choices(self._overheard, k=12) if self._overheard else ():
            if self._rng.random() < 0.5:
                counter = int.from_bytes(frame[4:HEADER_BYTES]) + self._rng.randint(1, 300)
                frame = frame[:4] + counter.to_bytes(3) + frame[HEADER_BYTES:]
                frame = self._flipped(frame, self._rng.randrange(HEADER_BYTES, len(frame)))
            station = self._party.air.stations.get(destination, self._party.centre.station)
            station.hear(source, frame, self._party.scheduler.now_us)
