"""The system's Chromium, and a person's ways of using a page in it."""

import shutil
from contextlib import contextmanager

from local_cluster.process import find

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 900}}
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_STEPS = 3


def program():
    """The headless shell is the same engine without a window around it, and costs far less."""
    return shutil.which("chromium-headless-shell") or find("chromium")


@contextmanager
def chromium():
    """While it is open it holds this thread's event loop, so no async test can run."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program(), args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Window:
    """`faults` collects script errors, breaches of the page's policy, and requests."""

    def __init__(self, browser, **options):
        self.page = browser.new_context(offline=True, **options).new_page()
        self.page.set_default_timeout(20_000)
        # The headless shell spends a window's first press on giving it focus, and drops its drag.
        self.page.mouse.click(0, 0)
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("request", self.faults.append)
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self._devtools = self.page.context.new_cdp_session(self.page)

    def show(self, html):
        # A document's policy would stay in force for the next that is written over it.
        self.page.goto("about:blank")
        self.page.set_content(html)

    def seen(self, selector):
        return self.page.locator(f"{selector} >> visible=true")

    def fits(self):
        """Whether nothing makes the page scroll sideways."""
        widest = self.page.evaluate("document.documentElement.scrollWidth")
        return widest <= self.page.viewport_size["width"]

    def drag(self, source, target):
        """With the mouse. Each end is a locator, or a point of the window."""
        start, end = _ends(source, target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=_STEPS)
        self.page.mouse.up()

    def swipe(self, source, target, ending="touchEnd"):
        """With a finger. Playwright itself can only tap."""
        (x, y), (end_x, end_y) = _ends(source, target)
        for step in range(_STEPS + 1):
            share = step / _STEPS
            finger = {"x": x + (end_x - x) * share, "y": y + (end_y - y) * share}
            self._touch("touchMove" if step else "touchStart", [finger])
        self._touch(ending, [])

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def _touch(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _ends(*places):
    return [place if isinstance(place, tuple) else middle(place) for place in places]
