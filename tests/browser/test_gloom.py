"""Gloom in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.match import Match
from guildhall.core.record import Entry
from guildhall.games.gloom.pack.sheets import Death, Modifier
from tests.browser.helpers import assert_accessible, screenshot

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


def test_three_people_at_one_screen_play_a_whole_game_by_clicks(site):
    secret, moves, end = quick_deal()
    table = site.start(GAME, secret=secret, names=["Ann", "Bo", "Cy"])
    page, told = table.page, False

    for text in moves:
        if text == f"play {KNOCK}":
            doomed = table.state.view(None)["pending"][0]["character"]
            expect(page.locator(".curtain")).to_be_visible()
            expect(page.locator(".gloom-hand")).to_have_count(0)
            table.lift_curtain()
            expect(page.locator(".gloom-pending")).to_contain_text(f"plays on {doomed}")
            assert_accessible(page)
            screenshot(page, "gloom-response")
            table.play(text)
            expect(page.locator(f"[data-pick={who(doomed)}]")).not_to_contain_text("dead")
            expect(page.locator("#log")).to_contain_text("is cancelled.")
        elif " on " in text and not told:
            table.play(text, note=STORY)
            expect(page.locator("#log")).to_contain_text(STORY)
            told = True
        else:
            table.play(text)

    assert table.state.view(None) == end.view(None)
    expect(page.locator("#headline")).to_contain_text("win")
    assert_accessible(page)
    screenshot(page, "gloom-end")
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
    me.play(f"play {SWAN} on Lord Osric")

    me.pick(card(CLOUD))
    osric = page.locator(f"[data-pick={who('Lord Osric')}]")
    expect(osric.locator(".gloom-would:visible")).to_contain_text("−25")
    me.pick(who("Lord Osric"))
    preview = page.locator(".gloom-preview:visible")
    expect(preview).to_contain_text("Covers the bottom −10 and the raven.")
    expect(page.locator("#note textarea")).to_have_value(re.compile("^Lord Osric acquired a pers"))
    assert_accessible(page)
    screenshot(page, f"gloom-preview-{width}", full_page=False)
    page.get_by_role("button", name="Back", exact=True).click()
    expect(preview).to_have_count(0)
    me.play(f"play {CLOUD} on Lord Osric")

    expect(page.locator(".gloom-effects")).to_contain_text("Lord Osric: Takes no positive")
    page.get_by_role("button", name="Fan out 2 cards on Lord Osric").click()
    layers = page.locator(".gloom-fan[open] li")
    expect(layers).to_contain_text(["As things stand", CLOUD, "Counts: the top −10."])
    assert_accessible(page)


def test_a_play_is_made_from_the_keyboard(site):
    me = site.start(GAME, ["me", "open", "open"], entries=dealt())
    keyboard = me.page.keyboard

    me.page.locator(f"[data-pick={card(SWAN)}]").focus()
    for lit in (".gloom-stack", "[data-pick=confirm]"):
        keyboard.press("Enter")
        expect(me.page.locator(f"{lit}:focus")).to_have_count(1)
    keyboard.press("Enter")

    expect(me.page.locator("#log")).to_contain_text("Lord Osric is at −20.")
