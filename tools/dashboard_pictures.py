"""Photograph a real demo for the docs:  python -m tools.dashboard_pictures

Needs Chromium, and takes a minute or two, as the bots play a game to its end.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from tests.support import hosting
from tests.support.browser import PHONE, Pages, chromium_at
from tests.support.live import live

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
# The pages lay out the same at any size, and this one keeps the files small.
SCREEN = {"viewport": {"width": 1600, "height": 900}}
GAME_PATIENCE_MS = 300_000
# By then some cards have gone.
WARM_UP_MS = 20_000
LIVELY_MOMENT = """() => document.querySelectorAll(".bubble").length >= 3"""


def photograph(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot()))


def save(name: str, *photographs: Image.Image) -> None:
    """Side by side, if there are several."""
    gap = 16
    sheet = Image.new(
        "RGB", (sum(each.width + gap for each in photographs) - gap, photographs[0].height), "white"
    )
    for index, each in enumerate(photographs):
        sheet.paste(each, (index * (each.width + gap), 0))
    sheet.save(IMAGES / name, optimize=True)
    print(IMAGES / name)


def take_pictures(pages: Pages, url: str, host_url: str, join_url: str) -> None:
    tv = pages.open(url, SCREEN)
    expect(tv.locator(".guest[data-ready]")).to_have_count(5)
    save("dashboard-lobby.png", photograph(tv))

    tv.keyboard.press("a")
    tv.wait_for_timeout(WARM_UP_MS)
    tv.wait_for_function(LIVELY_MOMENT, timeout=GAME_PATIENCE_MS)
    save("dashboard.png", photograph(tv))
    tv.locator(".winners").wait_for(timeout=GAME_PATIENCE_MS)
    save("dashboard-winner.png", photograph(tv))

    guest = pages.open(join_url, PHONE)
    host = pages.open(host_url, PHONE)
    expect(host.locator(".player")).to_have_count(7)
    tables = photograph(host)
    hosting.go_to(host, "Handhelds")
    expect(host.locator(".health")).to_have_count(7)
    save("phones.png", tables, photograph(host), photograph(guest))


def main() -> None:
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        raise SystemExit("Chromium isn't on the PATH. Install it: sudo apt install chromium")
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data_dir,
        live("demo", "--players", "6", "--lan", data_dir=data_dir) as server,
        chromium_at(chromium) as browser,
        Pages(browser) as pages,
    ):
        take_pictures(pages, server.url, server.host_url, server.join_url)


if __name__ == "__main__":
    main()
