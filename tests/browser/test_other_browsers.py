"""Each game in Firefox and WebKit, and no use of what the oldest supported browsers lack."""

import json
import math
import re

import pytest

import guildhall
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import new_token
from tests.browser import drivers
from tests.browser.helpers import MISFITS
from tests.support import GAMES, ROOT, SOAK
from tests.tables.server import until

KEY = new_token()  # One for all: once the server has set the cookie, no script can replace it.
# Newer than Safari 16.4, Chrome 111 or Firefox 121.
TOO_NEW = re.compile(
    r"[pP]opover|light-dark\(|@scope|@starting-style|field-sizing|anchor-name|^\s*&|from var\("
    r"|startViewTransition|checkVisibility|requestIdleCallback|\.groupBy\(|withResolvers|fromAsync"
    r"|URL\.(can)?[pP]arse|\.(union|intersection|difference|isSubsetOf)\(|AbortSignal\.any"
    r"|\.(values|keys|entries)\(\)\.(map|filter|find|some|every|toArray)\(|setHTMLUnsafe|moveBefore"
    r"|closedby|commandfor|Promise\.try|RegExp\.escape|\.toBase64\(|\.fromBase64\(",
    re.MULTILINE,
)
# A point at which a tap reaches one of the controls, once nothing lies over it.
AIM = """[...document.querySelectorAll(%s)].flatMap((control) => {
  for (let part = control; (part = part.parentElement.closest("details")); ) part.open = true;
  const dialog = control.closest("dialog:not([open])");
  const target = dialog ? document.querySelector(`[data-dialog="${dialog.id}"]`) : control;
  if (!target?.getClientRects().length) return [];
  for (const moving of document.getAnimations()) moving.cancel();
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = target.getBoundingClientRect();
  return [[0.5, 0.5], [0.5, 0.2], [0.2, 0.5], [0.8, 0.5], [0.5, 0.8]]
    .map(([right, down]) => [box.x + box.width * right, box.y + box.height * down].map(Math.round))
    .filter(([x, y]) => {
      const top = document.elementFromPoint(x, y);
      return target.contains(top) && (dialog || top.closest(".can-pick, button") == control);
    })
    .map((point) => ({ point, opens: Boolean(dialog) }));
})[0]"""
LISTEN = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].map(
  (kind) => addEventListener(kind, (met) => faults.push(`${met.message ?? met.reason ?? kind}`))
).length)"""


@pytest.fixture(
    scope="module", params=[drivers.firefox, drivers.webkit], ids=lambda one: one.__name__
)
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield browser


@pytest.fixture
def tables(server):
    database = Database(server.database)
    yield Tables(database)
    database.close()


def tap(browser, selector):
    found = {"opens": True}
    while found["opens"]:
        found = until(lambda: browser.evaluate(AIM % json.dumps(selector)), selector, 40)
        browser.tap(*found["point"])


def play(browser, text):
    moves = browser.evaluate("JSON.parse(document.getElementById('frame').textContent).moves")
    picks = next(one["picks"] for one in moves if one["move"] == text)
    for name in picks:
        tap(browser, f".can-pick[data-pick={json.dumps(name)}]")
    if not picks or sum(one["picks"][: len(picks)] == picks for one in moves) > 1:
        tap(browser, f"#tray [data-move={json.dumps(text)}]")


@pytest.mark.parametrize("game_id", GAMES)
def test_a_first_game_is_played(other, server, tables, game_id):
    """Whole games are slow with no graphics card, so all but one are left to the soak."""
    is_whole = SOAK or (game_id == GAMES[0] and not isinstance(other, drivers.WebKit))
    moves_left = math.inf if is_whole else 4
    other.goto(server.url)
    bot = guildhall.make_bot("easy", seed=1)
    other.evaluate(f"document.cookie = 'guildhall={KEY}; path=/'")
    tap(other, f"form[action*='/{game_id}/'] button")
    live = "document.querySelector('main[data-live=true]')?.dataset.table"
    table_id = until(lambda: other.evaluate(live))
    other.evaluate(LISTEN)

    def caught_up(since):
        table = tables.get(table_id)
        drawn = f'main[data-stamp="{table.stamp(KEY)}"]:not([aria-busy])'
        moved = table.serial > since and not table.bot_to_move
        return moved and other.evaluate(f"Boolean(document.querySelector('{drawn}'))") and table

    table = until(lambda: caught_up(-1))
    tap(other, "[data-guide=skip]")
    while moves_left and not table.state.is_over():
        moves_left -= 1
        other.evaluate("document.querySelector('[data-live]:not([hidden]) [data-close]')?.click()")
        play(other, table.state.to_text(bot.choose(table.state.clone())))
        table = until(lambda serial=table.serial: caught_up(serial), "the move", 40)

    shown = other.evaluate("document.querySelector('[data-status]').dataset.status")
    assert shown == ("over" if table.state.is_over() else "turn")
    assert other.evaluate(f"({MISFITS})()") == []
    assert other.evaluate("faults") == []


def test_no_page_needs_more_than_the_oldest_supported_browsers_have():
    files = [path for kind in ("js", "css", "html") for path in ROOT.glob(f"src/**/*.{kind}")]
    code = {path: re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL) for path in files}

    assert len(files) > 50
    assert [(path.name, use[0]) for path in files for use in TOO_NEW.finditer(code[path])] == []
