"""The dashboard's pages in the system's Chromium.

with chromium_at(path) as browser, Pages(browser) as pages:
    tv = pages.open(server.url)
    phone = pages.open(server.host_url, PHONE)
"""

import copy
import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from fishbuzz.dashboard import patches

TV = {"viewport": {"width": 1920, "height": 1080}}
SMALL_TV = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}

PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)

# Chromium must talk to nothing but the hub under test.
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-gpu",
    # The first line saves over a second a window. This replaces Playwright's list, so the rest repeats
    # its features that use the network or get in a test's way.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,LensOverlay,Translate,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose",
]

# A test machine has no voices and no loudspeaker, so a page keeps a list of what it would have sounded.
_EARS = """
window.heard = { words: [], notes: [] };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text }) => heard.words.push(text);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) {
  heard.notes.push(this.type);
  start.call(this, time);
};
"""


@contextmanager
def chromium_at(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Pages:
    """Opens each page as on a device of its own, and gathers in `errors` whatever goes wrong on any."""

    def __init__(self, browser) -> None:
        self.errors: list[str] = []
        self._browser = browser
        self._contexts: list[BrowserContext] = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()

    def open(self, url, device=TV, *, motion=False, prepare=None) -> Page:
        """Animation is off unless asked for, as it is slow without a GPU. `prepare(page)` runs first."""
        context = self._browser.new_context(**device, reduced_motion="no-preference" if motion else "reduce")
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_EARS)
        page = context.new_page()
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        if prepare:
            prepare(page)
        page.goto(url)
        return page

    def _logged(self, message):
        # This includes anything that the content security policy blocked, such as the internet.
        if message.type == "error":
            self.errors.append(f"{message.text} ({urlsplit(message.location['url']).path})")


def altering_state(alter):
    """A `prepare` that passes each state from the hub through `alter`, for troubles that a demo never has."""

    def connect(socket):
        state = None

        def forward(text):
            nonlocal state
            message = json.loads(text)
            if message["type"] in ("state", "patch"):
                state = patches.apply(state, message["patch"]) if "patch" in message else message
                alter(message := copy.deepcopy(state))
            socket.send(json.dumps(message))

        socket.connect_to_server().on_message(forward)

    return lambda page: page.route_web_socket(lambda url: urlsplit(url).path == "/ws", connect)


def press(within, text):
    within.get_by_role("button", name=text, exact=True).click()


def expect_phase(page, phase, table=1):
    expect(page.locator(f'.stage[aria-label="Table {table}"]')).to_have_attribute("data-phase", phase)


def heard(page):
    """`words` that were spoken, and `notes`: "triangle" for the show's tunes and "square" for a beeper's."""
    return page.evaluate("heard")


def expect_fit_for_guests(page):
    assert (serious_findings(page), spilling(page)) == ([], [])


def overlapping(page, selector):
    """The text of each two such elements that cover part of one another."""
    return page.locator(selector).evaluate_all(
        """(elements) => elements.flatMap((one, index) => elements.slice(index + 1)
          .filter((other) => {
            const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
            return !one.contains(other) && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
              && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
          })
          .map((other) => [one.textContent, other.textContent]))"""
    )


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        f"{violation['id']}: {[node['html'] for node in violation['nodes']]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def spilling(page):
    """The text of any name, button, seat or panel that reaches outside its stage or the window's width."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".name-tag, button, select, .seat, .guest, .panel, .case")]
          .filter((element) => {
            const box = element.getBoundingClientRect();
            const frame = element.closest(".stage")?.getBoundingClientRect()
              ?? { left: 0, right: document.documentElement.clientWidth };
            return element.checkVisibility() && (box.left < frame.left - 1 || box.right > frame.right + 1
              || box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
          })
          .map((element) => element.textContent)"""
    )
