"""Gloom's choices, and its events that name two characters, in a real browser."""

import pytest
from playwright.sync_api import expect

from guildhall.core.record import Entry
from tests.browser.helpers import assert_accessible, screenshot
from tests.games.gloom.position import SPARES, event, load, modifier

LUTE = modifier(-20, name="Lute Player 2", icon="raven", immediate="neighbour_takes left 1")
GOUT = modifier(10, name="Gout", immediate="free_play death; may skip_draw and draw 2 or discard 1")
MUMPS = modifier(-5, name="Mumps", immediate="free_play; free_play")
SWAP = event("swap_modifiers", name="A mix-up")
GAME = load(MUMPS, GOUT, LUTE, SWAP, *SPARES, first=1)
HANDS = ["Mumps", "Gout", "Lute Player 2", "A mix-up", "Filler"], ["Filler"] * 5


@pytest.mark.parametrize("width", [390, 1280])
def test_two_people_make_choices_and_swap_modifiers_by_clicks(site, width):
    entries = [Entry(by=0, move="family A"), Entry(by=1, move="family B")]
    entries += [Entry(by="chance", move=f"draw {title}") for hand in HANDS for title in hand]
    ann = site.start(GAME, ["me", "open"], entries=entries, names=["Ann"], width=width)
    bo = site.join(ann, "Bo", width=width)

    ann.play("play Mumps on A1")
    ann.play("play Gout on B1")
    expect(bo.page.locator("[data-prompt]")).to_have_text("“Gout” gives you a choice.")
    expect(bo.page.locator("[data-pick^=option]")).to_have_text(
        ["Skip your next end-of-turn draw and draw 2 cards", "Discard 1 card"]
    )
    assert_accessible(bo.page)
    screenshot(bo.page, f"gloom-choice-{width}", full_page=False)
    bo.play("choose skip draw and draw 2")
    expect(ann.page.locator("#board")).to_contain_text("Saved free play: a death.")

    ann.play("play Lute Player 2 on B2")
    expect(ann.page.locator("[data-pick=option-0]")).to_have_text("Take 1 card at random from Bo")
    expect(ann.page.locator("#log")).to_contain_text("Ann plays “Lute Player 2” on B2, for free.")
    screenshot(ann.page, f"gloom-neighbour-{width}", full_page=False)
    ann.play("take at random")
    expect(bo.page.locator("#board")).to_contain_text("Holds “Filler”.")

    ann.play("play A mix-up on A1")
    expect(ann.page.locator("[data-prompt]")).to_have_text("“A mix-up” on A1, and who else?")
    expect(bo.page.locator("#board")).not_to_contain_text("A mix-up")
    ann.pick(f"who-{GAME.catalogue.character_number['B2']}")
    expect(ann.page.locator("#board")).to_contain_text("Gets “Lute Player 2”.")
    assert_accessible(ann.page)
    screenshot(ann.page, f"gloom-swap-{width}", full_page=False)
    ann.pick("confirm")

    expect(bo.page.locator("#log")).to_contain_text("“Lute Player 2” goes to A1, who is at −20.")
