"""The host's page, on a laptop of another kit than the dongle's, and with a friend's handheld near."""

from playwright.sync_api import expect

from fishbuzz import kit_file
from tests.support.browser import PHONE, press, spilling
from tests.support.hosting import go_to, unfold
from tests.support.plugged_kit import PluggedKit

NOTICING_AT_ONCE = """
from fishbuzz.hub import strangers
from fishbuzz.live import dongle
strangers._NOTICED_AFTER_MS, dongle._LOOK_EVERY_S = 0, 0.05
"""


def test_the_host_declines_the_kit_then_adopts_it_and_is_told_how_a_friend_joins(tmp_path, serve, pages):
    own = kit_file.create(tmp_path)
    kit = PluggedKit(tmp_path, handhelds=1)
    kit.handhelds[0].key = bytes(range(16))
    with kit:
        hub = serve("hub", "--dongle", kit.plug_in("ttyUSB0"), env=kit.environment, prelude=NOTICING_AT_ONCE)
        host = pages.open(hub.host_url, PHONE)
        question = host.get_by_role("region", name="Adopt this kit?")
        friend = unfold(host.locator("details", has_text="1 handheld of another kit nearby"))
        expect(friend).to_contain_text("adopt this kit")
        assert spilling(host) == []

        press(question, "Keep this laptop's")
        expect(question).to_have_count(0)
        assert kit_file.load(tmp_path) == own

        go_to(host, "Room")
        press(question, "Adopt this kit")
        expect(question).to_have_count(0)
        expect(friend).to_contain_text("plug it into this laptop and run fishbuzz kit join")
    assert kit_file.load(tmp_path) == kit_file.Kit(kit.dongle.key, True, (own.key,))
