"""Every screen, light and dark, on a phone and a laptop: axe is content and nothing spills."""

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.web.rendering import pages_of
from tests.browser.helpers import SCREENSHOTS, assert_accessible, assert_fits, screenshot
from tests.support import GAMES

# Only a screenshot run takes all four: contrast needs both themes, and layout both widths.
LOOKS = [(390, False), (1280, True)] + [(390, True), (1280, False)] * bool(SCREENSHOTS)
every_look = pytest.mark.parametrize(("width", "dark"), LOOKS)


def check(page, name):
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    screenshot(page, f"{name}-{page.viewport_size['width']}-{'dark' if dark else 'light'}", False)
    assert_accessible(page)


def check_sheets(page, name):
    """Opens each dialog that the header offers."""
    for button in page.locator("#tools [data-load]").all():
        button.click()
        page.wait_for_selector("#sheet[open]")
        check(page, f"{name}-{button.inner_text().lower()}")
        page.keyboard.press("Escape")


def whole_game(game):
    """The entries of a game between easy bots, and where the first seat has a choice."""
    match, bot, choices = Match(game, "every page"), guildhall.make_bot("easy", seed=1), []
    state = match.state
    match.deal()
    while not state.is_over():
        if state.actor() == 0 and len(state.legal_actions()) > 1 and not state.mid_move():
            choices.append(len(match.steps))
        match.play(bot.choose(state))
        match.deal()
    return match.record().entries, choices


@every_look
def test_the_pages_around_the_tables(site, width, dark):
    host = site.start(guildhall.load("gloom"), ["me", "open"], width=width, dark=dark)
    check_sheets(host.page, "inviting")
    paths = ["", "tables", "records", "workshop", "calculator", "seats", "challenge", "nowhere"]
    for path in paths:
        host.page.goto(f"/{path}")
        check(host.page, path or "home")
    check(site.page(f"/tables/{host.id}/join#token", width=width, dark=dark), "join")


@every_look
@pytest.mark.parametrize("game_id", GAMES)
def test_a_games_pages_early_late_and_after_the_end(site, game_id, width, dark):
    game = guildhall.load(game_id)
    entries, choices = whole_game(game)
    seats = ["me", "bot:easy"][: game.players]
    # What all games share needs the second look only once.
    shared = width == 390 or game_id == GAMES[0] or SCREENSHOTS
    for stage, length in ("early", choices[1]), ("late", choices[-4]), ("over", len(entries)):
        me = site.start(game, seats, entries=entries[:length], width=width, dark=dark).settle()
        check(me.page, f"{game_id}-{stage}")
        assert_fits(me.page)
        if stage == "late" and shared:
            check_sheets(me.page, f"{game_id}-sheet")
    paths = [f"/games/{game_id}", f"/workshop/{game_id}"] if shared else []
    leaves = ["log", "replay?at=20", "review"] if shared else []
    leaves += [f"pages/{name}" for name in pages_of(game)]
    for path in [*paths, *(f"/tables/{me.id}/{leaf}" for leaf in leaves)]:
        me.page.goto(path)
        name = path.removeprefix(f"/tables/{me.id}").split("?")[0].replace("/", "-")
        check(me.page, f"{game_id}{name.removesuffix(f'-{game_id}')}")
