"""The host's page updates handhelds that run in this process, through a real hub."""

from playwright.sync_api import expect

from fishbuzz.games.starter import write_game
from fishbuzz.simulation import updates
from tests.support.browser import PHONE, altering_state, expect_fit_for_guests
from tests.support.clients import Dashboard
from tests.support.hosting import go_to
from tests.support.plugged_kit import PluggedKit
from tests.support.updating import BUILDING_NEW, NEW, OLD


def test_the_host_sees_who_is_behind_and_updates_them_with_a_second_tab_watching(tmp_path, serve, pages):
    kit = PluggedKit(tmp_path, handhelds=3)
    old, current, first_release = kit.handhelds
    updates.install(old, OLD)
    updates.install(current, NEW)
    kit.environment["FISHBUZZ_GAMES"] = str(tmp_path / "games")

    def in_the_clear(state):
        for handheld in state["handhelds"]:
            handheld["unencrypted"] |= handheld["id"] == first_release.id

    with kit:
        hub = serve("hub", "--dongle", kit.plug_in("ttyUSB0"), env=kit.environment, prelude=BUILDING_NEW)
        with Dashboard(hub.url) as dashboard:
            dashboard.present(3)
            dashboard.do("rename", player=old.id, name="<b>Ada")
            dashboard.do("add_bot", table=1)
            dashboard.present(4)
            host = pages.open(hub.host_url, PHONE, prepare=altering_state(in_the_clear))
            go_to(host, "Handhelds")
            panel = host.get_by_role("region", name="Updates")
            expect(panel.get_by_role("status")).to_have_text("2 of 3 handhelds are behind.")
            ada = panel.get_by_role("listitem").filter(has_text="<b>Ada")
            expect(ada).to_contain_text("Behind")
            expect(panel).to_contain_text("Plug it in once, and run: fishbuzz flash")
            expect(host.locator(".health", has_text="not encrypted")).to_contain_text(first_release.id)
            expect_fit_for_guests(host)

            panel.get_by_role("button", name="Update").dblclick()
            dashboard.state(lambda state: state["update"]["phase"] == "running")
            dashboard.do("update")
            expect(ada).to_contain_text("Updated")
            expect(panel.get_by_role("status")).to_have_text("1 of 3 handhelds is behind.")
            expect(panel.get_by_role("button")).to_have_count(0)

            write_game("puffer", tmp_path / "games")
            go_to(host, "Tables")
            expect(host.get_by_text("The games folder has changed")).to_contain_text("start it again")
    assert updates.holds(old, NEW)
