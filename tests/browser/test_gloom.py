"""Gloom in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.match import Match
from guildhall.core.record import Entry
from guildhall.games.gloom.pack.sheets import Death, Modifier
from tests.browser.helpers import assert_accessible, assert_fits, screenshot
from tests.games.gloom.every_effect import EVERY_EFFECT
from tests.games.gloom.position import load

GAME = guildhall.load("gloom", players=3, first=1)
SWAN, OWLS = "Lost an argument with a swan", "Was carried off by owls"
KNOCK, CLOUD, MARROWS = (
    "A knocking from the coffin",
    "Acquired a personal cloud",
    "Won a prize for marrows",
)
HANDS = (
    [SWAN, OWLS, CLOUD, MARROWS, "Came second in a duel"],
    [KNOCK, "Took the waters", "Pined clean away", "Holidayed in a bog", "Was reviewed fairly"],
    [
        "Trusted the banister",
        "Hand-me-downs",
        "Was loved in return",
        "Was repossessed",
        "Slept beautifully",
    ],
)
STORY = '<img src=x onerror="throw 1"><b>Woe</b> & [red]worse'


def dealt():
    families = ("The Sallowbys", "The Dredges", "The Pallburys")
    entries = [Entry(by=seat, move=f"family {name}") for seat, name in enumerate(families)]
    return entries + [Entry(by="chance", move=f"draw {title}") for hand in HANDS for title in hand]


def card(title):
    return f"card-{GAME.catalogue.card_number[title]}"


def who(name):
    return f"who-{GAME.catalogue.character_number[name]}"


def hasty(state):
    """Everyone hurries the first family into the grave, unless they can knock on the coffin."""
    view = state.view(None)
    doomed = {c["name"]: c["worth"] for c in view["players"][0]["characters"]}

    def keenness(text):
        title, _, name = text.removeprefix("play ").rpartition(" on ")
        row = GAME.catalogue.card(title) if name in doomed else None
        if isinstance(row, Modifier):
            return 2 * (doomed[name] >= 0 and sum(filter(None, row.points)) < 0)
        return 3 if isinstance(row, Death) else {f"play {KNOCK}": 4, "discard hand": 1}.get(text, 0)

    return max(map(state.to_text, state.legal_actions()), key=keenness)


def quick_deal():
    """A secret on which three people play a short game in which a response cancels a death."""
    for secret in map(str, range(100)):
        match, moves = Match(GAME, secret), []
        while not match.state.is_over() and len(moves) <= 40:
            text = hasty(match.state)
            if len(match.state.legal_actions()) > 1:
                moves.append(text)
            match.play(match.state.from_text(text))
            match.deal()
        if match.state.is_over() and moves.count(f"play {KNOCK}") == 1:
            return secret, moves, match.state
    raise AssertionError("No deal fits.")


def assert_all_in_view(page):
    assert_fits(page)
    spills = "all => all.map(e => e.scrollHeight - e.clientHeight + e.scrollWidth - e.clientWidth)"
    assert max(page.locator(".gloom-table, .gloom-choice, .gloom-tray").evaluate_all(spills)) <= 1


def look(page, name):
    """On a laptop and on a phone."""
    for width, height in ((1280, 800), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        screenshot(page, f"gloom-{name}-{width}", full_page=False)
        assert_all_in_view(page)


def played(game, moves):
    """The entries of a game up to a turn's first action, after at least so many moves."""
    match, rng = Match(game, "a long game"), guildhall.Rng(1)
    match.deal()
    while moves > 0 or match.state.view(None)["phase"] != "first_action":
        match.play(rng.choice(match.state.legal_actions()))
        match.deal()
        moves -= 1
    return match.record().entries


@pytest.mark.parametrize("players", [2, 4, 5])
def test_the_table_fits_one_screen_early_and_late(site, players):
    game, names = guildhall.load("gloom", players=players), ["Ann", "Bo", "Cy", "Dee", "Evangeline"]
    for moment, entries in (("families", []), ("late", played(game, 14 * players))):
        me = site.start(game, entries=entries, names=names[:players], width=390)
        me.lift_curtain()
        look(me.page, f"{moment}-{players}")
        expect(me.page.locator("#board")).to_contain_text(re.compile("lowest.+total wins", re.I))
        expect(me.page.locator("#board")).not_to_contain_text("(you)")
    me.page.locator(".gloom-plaque").last.tap()
    expect(me.page.locator("#sheet")).to_contain_text("Cards in hand")
    screenshot(me.page, f"gloom-details-{players}", full_page=False)


def moments(game, phases):
    """For each phase, the entries that lead to a real choice in it."""
    found = {}
    for seed in range(50):
        match, rng = Match(game, seed), guildhall.Rng(seed)
        match.deal()
        while not match.state.is_over():
            legal = match.state.legal_actions()
            phase = match.state.view(match.state.actor())["phase"]
            if phase in phases and phase not in found and len(legal) > 1:
                found[phase] = match.record().entries
            if len(found) == len(phases):
                return found
            match.play(rng.choice(legal))
            match.deal()
    raise AssertionError(f"Only {sorted(found)} came up.")


def test_each_kind_of_question_fits_and_is_answered_by_taps(site):
    game = load(*EVERY_EFFECT, players=4)
    phases = ("set_aside", "responses", "choice", "neighbour", "second_character", "discard")
    for phase, entries in moments(game, phases).items():
        me = site.start(game, entries=entries, width=390)
        me.lift_curtain()
        look(me.page, phase)
        me.play(me.state.legal_actions()[-1])
        me.page.close()


@pytest.mark.soak
def test_three_people_at_one_screen_play_a_whole_game_by_clicks(site):
    secret, moves, end = quick_deal()
    table = site.start(GAME, secret=secret, names=["Ann", "Bo", "Cy"], width=390)
    page, told = table.page, False

    for text in moves:
        while len(only := table.state.legal_actions()) == 1:  # A person ends their own turn.
            table.play(only[0])
        if text == f"play {KNOCK}":
            doomed = table.state.view(None)["pending"][0]["character"]
            expect(page.locator(".curtain")).to_be_visible()
            expect(page.locator(".gloom-hand")).to_have_count(0)
            table.lift_curtain()
            expect(page.locator(".gloom-pending")).to_contain_text(f"plays on {doomed}")
            assert_accessible(page)
            look(page, "response")
            table.play(text)
            expect(page.locator(f"[data-pick={who(doomed)}]")).not_to_contain_text("dead")
            expect(page.locator("#log")).to_contain_text("is cancelled.")
        elif " on " in text and not told:
            table.play(text, note=STORY)
            expect(page.locator("#log")).to_contain_text(STORY)
            told = True
        else:
            table.play(text)
        assert_all_in_view(page)

    assert table.state.view(None) == end.view(None)
    expect(page.locator("#headline")).to_contain_text("win")
    assert_accessible(page)
    look(page, "end")
    page.get_by_role("link", name="Read each family’s tale").click()
    expect(page.locator(".gloom-tale section")).to_have_count(3)
    expect(page.locator(".gloom-tale")).to_contain_text(STORY)
    expect(page.locator(".gloom-tale :is(img, .gloom-line b)")).to_have_count(0)
    expect(page.locator(".gloom-told-death s")).to_contain_text(doomed)
    assert_accessible(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) >= 3


@pytest.mark.parametrize(("width", "dark"), [(1280, False), (390, True)])
def test_a_play_is_previewed_and_a_stack_fans_out(site, width, dark):
    seats = ["me", "open", "open"]
    me = site.start(GAME, seats, entries=dealt(), width=width, dark=dark)
    page = me.page
    me.pick(card(OWLS))
    expect(page.locator("#refusal")).to_contain_text("A death needs a living character below 0")
    expect(page.locator(".enlarged")).to_be_visible()
    screenshot(page, f"gloom-refused-{width}", full_page=False)
    page.keyboard.press("Escape")
    me.play(f"play {SWAN} on Lord Osric")

    me.pick(card(CLOUD))
    osric = page.locator(f"[data-pick={who('Lord Osric')}]")
    expect(osric.locator(".gloom-would:visible")).to_contain_text("−25")
    screenshot(page, f"gloom-picked-{width}", full_page=False)
    me.pick(who("Lord Osric"))
    preview = page.locator(".gloom-preview:visible")
    expect(preview).to_contain_text("Covers the bottom −10 and the raven.")
    expect(page.locator("#note textarea")).to_have_value(re.compile("^Lord Osric acquired a pers"))
    assert_accessible(page)
    screenshot(page, f"gloom-preview-{width}", full_page=False)
    assert_all_in_view(page)
    page.get_by_role("button", name="Back", exact=True).click()
    expect(preview).to_have_count(0)
    me.play(f"play {CLOUD} on Lord Osric")

    expect(page.locator(".gloom-effects")).to_contain_text("Lord Osric: Takes no positive")
    page.get_by_role("button", name="Fan out 2 cards on Lord Osric").click()
    layers = page.locator(".gloom-fan li")
    expect(layers).to_contain_text(["As things stand", CLOUD, "Counts: the top −10."])
    screenshot(page, f"gloom-fan-{width}", full_page=False)
    assert_accessible(page)


def test_a_play_is_made_from_the_keyboard(site):
    me = site.start(GAME, ["me", "open", "open"], entries=dealt())
    keyboard = me.page.keyboard

    me.page.locator(f"[data-pick={card(SWAN)}]").focus()
    for lit in (".gloom-stack", "[data-pick=confirm]"):
        keyboard.press("Enter")
        expect(me.page.locator(f"{lit}:focus")).to_have_count(1)
        keyboard.press("Shift")  # Or the next Enter would be taken for a bounce of the last.
    keyboard.press("Enter")

    expect(me.page.locator("#log")).to_contain_text("Lord Osric is at −20.")
