"""What somebody with a receiver, and without the kit's key, gets from the air."""

import pytest

from fishbuzz import boards
from fishbuzz.simulation.board_party import BoardParty
from fishbuzz.simulation.eavesdropper import Eavesdropper
from fishbuzz.simulation.party import SimulatedParty
from shared_rules import messages, radio_frames
from shared_rules.radio_frames import ECHO, ENCRYPTED, HELLO, REPORT, VIEW, WELCOME
from shared_rules.table.session import Offer
from shared_rules.view_codec import View
from tests.support.dead_fish import start
from tests.support.link import ADDRESS, Handheld, Link

RELEASED_WELCOME_BYTES = 5
# Fewer bytes than this could turn up by chance.
TELLING_BYTES = 5


class Receiver:
    """Keeps each frame to or from a handheld, beside what its body really says."""

    def __init__(self, party):
        self.frames = []
        self._party, self._insider = party, Eavesdropper(party.air)
        party.air.taps.append(self._hear)

    def _hear(self, source, destination, frame):
        if frame[3] not in (HELLO, WELCOME):
            handheld = destination if source == self._party.centre.address else source
            kind, _, body = self._insider.read(handheld, frame)
            self.frames.append((handheld, frame, kind, body))

    def readable(self):
        """Whose views, and whose moves, were on the air as they are."""
        views, moves, found = 0, 0, set()
        for handheld, frame, kind, body in self.frames:
            if kind in (VIEW, ECHO) and (view := messages.unpack_view(body)[3]):
                views += View(view).kind == messages.PLAYING
                found |= {(handheld, "view")} if view in frame else set()
            for _, intent in messages.unpack_report(body)[3] if kind == REPORT else ():
                moves += intent[0] == messages.PLAY
                found |= {(handheld, "move")} if intent[0] == messages.PLAY and intent in frame else set()
        assert views > 10 and moves > 3
        return found


def play(party, released=0):
    receiver = Receiver(party)
    devices = [party.add_bot().device for _ in range(3)]
    for device in devices[:released]:
        as_released(party, device)
    if isinstance(party, BoardParty):
        assert party.open_table()
    referee = start(party, mode="quick")
    assert party.wait_until(lambda: referee.winners, 600_000, every_ms=500)
    assert not any(device.crashes for device in devices)
    return receiver, devices


def as_released(party, device):
    """The first release's firmware reads no further into a WELCOME than its channel."""
    assert party.wait_until(lambda: device.app, every_ms=1)
    welcomed = device.app.link._welcomed
    device.app.link._welcomed = lambda sender, version, body, *rest: welcomed(
        sender, version, body[:RELEASED_WELCOME_BYTES], *rest
    )


@pytest.mark.parametrize(
    "new_party",
    [lambda: SimulatedParty(1), lambda: BoardParty(1, boards.load("bare-esp32"))],
    ids=["laptop", "board"],
)
def test_only_a_released_handheld_s_views_and_moves_can_be_read(new_party):
    receiver, (old, *_) = play(new_party(), released=1)
    assert receiver.readable() == {(old.address, "view"), (old.address, "move")}
    assert {handheld for handheld, frame, *_ in receiver.frames if frame[3] < ENCRYPTED} == {old.address}


def test_the_host_is_told_which_handheld_is_not_encrypted():
    party = SimulatedParty(1)
    old, new = party.add_handheld(), party.add_handheld()
    as_released(party, old)
    party.wait(1000)
    told = {each["id"]: each["unencrypted"] for each in party.snapshot()["handhelds"]}
    assert told == {old.id: True, new.id: False}


def test_a_new_handheld_plays_in_the_clear_with_a_released_hub(monkeypatch):
    def welcome(offer, signer, now_ms):
        known, ours = offer.context[:-4], offer.context[-4:]
        return signer.seal(WELCOME, 0, ours + bytes((radio_frames.DEFAULT_CHANNEL,)), known)

    monkeypatch.setattr(Offer, "frame", welcome)
    receiver, _ = play(SimulatedParty(1))
    assert max(frame[3] for _, frame, *_ in receiver.frames) == ECHO


def test_no_keystream_comes_twice_across_handhelds_reboots_and_lost_frames():
    party = SimulatedParty(2)
    receiver = Receiver(party)
    devices = [party.add_bot().device for _ in range(3)]
    party.air.weather.loss = 0.2
    for device in [*devices, party.centre] * 2:
        party.wait(4000)
        device.reboot()
    streams = []
    for _, frame, kind, body in receiver.frames:
        header = messages.REPORT_HEADER_BYTES if kind < VIEW else messages.VIEW_HEADER_BYTES
        pairs = zip(radio_frames.split(frame)[3][header:], body[header:], strict=True)
        if len(body) - header >= TELLING_BYTES:
            streams.append(bytes(sent ^ meant for sent, meant in pairs)[:TELLING_BYTES])
    assert len(set(streams)) == len(streams) > 100


def test_a_welcome_whose_offer_to_encrypt_was_cut_or_cleared_is_ignored():
    party = SimulatedParty(1)
    device = party.add_bot().device
    hear, tag = device.station.hear, radio_frames.TAG_BYTES

    def meddle(source, frame, at_us):
        for flags in (b"", b"\0") if frame[3] == WELCOME else ():
            hear(source, frame[: -tag - 1] + flags + frame[-tag:], at_us)
        hear(source, frame, at_us)

    device.station.hear = meddle
    party.wait(2000)
    assert device.scene[0] == "lobby"
    assert party.hub.switchboard.sessions[device.address].key == device.app.link.session_key != b""


def test_a_report_that_is_relabelled_as_clear_starts_no_session_and_ends_none():
    link = Link()
    handheld = Handheld(link.plug_in())
    context = handheld.hello()
    key = handheld.signer.session_key(context)
    report = handheld.signer.seal(REPORT, 1, messages.pack_report(0, 50, 1, [(0, b"hi")]), context, key)
    relabelled = report[:3] + bytes((REPORT,)) + report[4:]
    handheld.dongle.hear(relabelled)
    assert not link.switchboard.sessions
    for frame in (report, relabelled):
        handheld.dongle.hear(frame)
    assert link.switchboard.sessions[ADDRESS].key == key
    assert [told[1] for told in link.told if told[0] == "intent"] == [b"hi"]
    assert link.switchboard.drops == {"not genuine": 2}


def test_the_answer_to_a_heartbeat_is_not_decrypted(party, monkeypatch):
    [device] = party.gather(1)
    party.wait(2000)
    receiver, link, decrypted = Receiver(party), device.app.link, []
    shown, crypt = (link.view, list(link.names)), radio_frames.crypt
    hear = link.hear

    def watched(*given):
        with monkeypatch.context() as patch:
            patch.setattr(radio_frames, "crypt", lambda *given: decrypted.append(given) or crypt(*given))
            return hear(*given)

    link.hear = watched
    party.wait(5000)
    assert [kind for *_, kind, _ in receiver.frames].count(ECHO) >= 4
    assert not decrypted and (link.view, link.names) == shown
