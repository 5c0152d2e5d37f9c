"""Drives a table's page as a person would."""

import json
import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from guildhall.tables.tokens import new_token

PATIENCE = 60_000
SCREENSHOTS = os.environ.get("GUILDHALL_SCREENSHOTS")
expect.set_options(timeout=PATIENCE)


class Seat:
    """One browser at one table."""

    def __init__(self, page, tables, table_id, key):
        self.page, self.tables, self.id, self.key = page, tables, table_id, key

    @property
    def table(self):
        return self.tables.get(self.id)

    @property
    def state(self):
        """A copy of the true state, for a test to choose its moves by."""
        return self.table.state.clone()

    def frame(self):
        return json.loads(self.page.locator("#frame").text_content())

    def settle(self):
        """Waits until the page shows the table as it is, and no bot is due."""
        for _ in range(PATIENCE // 50):
            table = self.table
            drawn = f'main[data-stamp="{table.stamp(self.key)}"]:not([aria-busy])'
            if not table.bot_to_move and self.page.locator(drawn).count():
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError("The page did not catch up with the table.")

    def lift_curtain(self):
        self.settle()
        if self.page.locator("[data-lift]").count():
            self.page.locator("[data-lift]").first.click()
            expect(self.page.locator(".curtain")).to_have_count(0)

    def pick(self, name):
        self.page.locator(f"[data-pick={json.dumps(name)}]:visible").first.click()

    def play(self, move, note=None):
        """Makes a legal move, given as an action or in notation, by clicking its picks."""
        self.lift_curtain()
        text = move if isinstance(move, str) else self.state.to_text(move)
        offered = {one["move"]: one for one in self.frame()["moves"]}
        assert text in offered, f"The page offers {sorted(offered)}, not {text!r}."
        serial, picks = self.table.serial, offered[text]["picks"]
        rivals = [one for one in offered.values() if one["picks"][: len(picks)] == picks]
        needs_button = not picks or len(rivals) > 1
        for number, name in enumerate(picks, 1):
            if note is not None and number == len(picks) and not needs_button:
                self.page.locator("#note textarea").fill(note)
            self.pick(name)
        if needs_button:
            button = self.page.locator(f"#tray [data-move={json.dumps(text)}]")
            if "note" in offered[text] and len(rivals) > 1:
                button.click()
            if note is not None:
                self.page.locator("#note textarea").fill(note)
            button.click()
        expect(self.page.locator("main[aria-busy]")).to_have_count(0)
        assert self.table.serial > serial, f"{picks} did not play {text!r}. {self.refusal()}"
        return self.settle()

    def refusal(self):
        return self.page.locator("#refusal").text_content()


class Site:
    """Opens browsers at a running server."""

    def __init__(self, browser, server, tables):
        self.browser, self.server, self.tables = browser, server, tables
        self.faults, self._contexts = [], []

    def page(self, path=None, *, width=1280, dark=False, key=None, url=None, **context):
        """A new browser with its own cookies. Its script and policy errors fail the test."""
        url = url or self.server.url
        settings = {
            "base_url": url,
            "viewport": {"width": width, "height": 800 if width > 600 else 844},
            "color_scheme": "dark" if dark else "light",
            "reduced_motion": "reduce",
            "has_touch": width < 600,
        }
        browser = self.browser.new_context(**settings | context)
        self._contexts.append(browser)
        browser.set_default_timeout(PATIENCE)
        if key:
            browser.add_cookies([{"name": "guildhall", "value": key, "url": url, "httpOnly": True}])
        page = browser.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._hear)
        page.on("response", lambda r: r.status == 500 and self.faults.append(f"500 at {r.url}"))
        if path:
            page.goto(path)
        return page

    def start(self, game, seats=None, *, secret="a test deal", entries=(), names=(), **looks):
        """A table of a loaded game, on the deal that `secret` names, after any `entries`."""
        key = new_token()
        settings = {name: looks.pop(name) for name in ("hints", "always_ask") if name in looks}
        seats = seats or ["me"] * game.players
        table = self.tables.create(
            game, seats, key, secret=str(secret), entries=entries, names=names, **settings
        )
        return self.sit(table.id, key, **looks)

    def sit(self, table_id, key=None, **looks):
        """A browser at a table. With no key, it watches."""
        page = self.page(f"/tables/{table_id}", key=key, **looks)
        page.wait_for_selector('main[data-live="true"][data-stamp]')
        return Seat(page, self.tables, table_id, key)

    def join(self, host, name, **looks):
        """A friend follows the host's invitation in a browser of their own."""
        page = self.page(f"/tables/{host.id}/join#{host.table.invitation(host.key)}", **looks)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Take a seat").click()
        return self.seat_of(page)

    def seat_of(self, page):
        """The seat of a page that has found its own way to a table."""
        table_id = page.wait_for_selector("main[data-live=true]").get_attribute("data-table")
        key = next((cookie["value"] for cookie in page.context.cookies()), None)
        return Seat(page, self.tables, table_id, key).settle()

    def close(self):
        for context in self._contexts:
            context.close()

    def _hear(self, message):
        # Refusals and a server that is restarting are logged by the browser, but are no fault.
        expected = ("Failed to load resource", "WebSocket connection to")
        missing = "status of 404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (missing or not message.text.startswith(expected)):
            self.faults.append(f"{message.text} ({message.location['url']})")


def assert_accessible(page):
    """axe finds nothing serious, and nothing makes the page scroll sideways."""
    found = Axe().run(page).response["violations"]
    serious = [
        f"{fault['id']}: {[(one['target'], one['failureSummary']) for one in fault['nodes'][:3]]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
    assert not serious, "\n".join(serious)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "It is too wide."


# What spills out of the screen or the board's area, and the controls that a thumb would miss.
MISFITS = """() => {
  const [page, board] = [document.documentElement, document.getElementById("board")];
  const found = [];
  for (const [name, box] of [["The page", page], ["The board", board]]) {
    const [down, across] = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
    if (down > 1 || across > 1) found.push(`${name} spills ${down} down and ${across} across.`);
  }
  const wanted = "button, .button, .can-pick, header a, [data-prompt]";
  for (const part of document.querySelectorAll(wanted)) {
    const { width, height, top, bottom } = part.getBoundingClientRect();
    const hidden = part.closest("[inert], .visually-hidden, details:not([open]) > :not(summary)");
    if (!width || hidden || getComputedStyle(part).visibility == "hidden") continue;
    const name = part.dataset.pick ?? part.ariaLabel ?? part.textContent.trim();
    if (part.matches("[data-prompt]")) {
      if (top < 0 || bottom > innerHeight) found.push("The prompt is out of view.");
    } else if (Math.min(width, height) < 43.5) {
      found.push(`${name} is ${Math.round(width)} by ${Math.round(height)}.`);
    }
  }
  return found;
}"""


def assert_fits(page):
    """The table is one screen, with its prompt in view and no target under 44 pixels."""
    page.evaluate("document.fonts.ready.then(() => true)")
    assert page.evaluate(MISFITS) == []


def screenshot(page, name, full_page=True):
    """Saves a picture if GUILDHALL_SCREENSHOTS names a folder."""
    if SCREENSHOTS:
        page.evaluate("document.fonts.ready.then(() => true)")
        if full_page:
            page.evaluate("scrollTo(0, 0)")  # Or the sticky bars are drawn halfway down.
        page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"), full_page=full_page)
