"""Gamma Guild by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.games.gamma_guild.pack.effects import PERKS
from tests.browser.helpers import assert_accessible, assert_fits, screenshot
from tests.games.gamma_guild.position import Position, quest


def sit_at(site, position, **looks):
    return site.start(position.state.game, entries=position.entries, **looks)


def pick(me, name):
    return me.page.locator(f'[data-pick="{name}"]')


def assert_all_in_view(page):
    assert_fits(page)
    assert page.locator(".gg-grid").evaluate("grid => grid.scrollHeight - grid.clientHeight") <= 1


def look(me, name):
    """On a laptop and on a phone."""
    for width, height in ((1280, 800), (390, 844)):
        me.page.set_viewport_size({"width": width, "height": height})
        screenshot(me.page, f"guild-{name}-{width}", full_page=False)
        assert_all_in_view(me.page)


@pytest.mark.soak
def test_a_whole_game_is_played_on_one_screen_across_a_restart(site):
    me = site.start(guildhall.load("gamma-guild"), secret="3", width=390)
    bot = guildhall.make_bot("easy", seed=1)
    look(me, "start")
    for _ in range(17):
        me.play(bot.choose(me.state))
    look(me, "middle")
    assert_accessible(me.page)
    laptop = site.sit(me.id, me.key, dark=True).page
    assert_accessible(laptop)
    laptop.close()
    before = me.page.locator("#board").inner_text()

    site.server.restart()
    me.page.reload()

    assert me.settle().page.locator("#board").inner_text() == before
    while not me.state.is_over():
        day = me.state.turn_number()
        me.play(bot.choose(me.state))
        assert_all_in_view(me.page)
        if (day, me.state.turn_number()) == (8, 9):
            look(me, "late")
    ending = "keeps its status" if me.state.returns() == [1] else "is disbanded"
    expect(me.page.locator("main")).to_contain_text(ending)
    look(me, "end")


def test_a_tap_opens_a_quest_large_and_another_the_deck(site):
    me = sit_at(site, Position(quest(9), members="s1 a2").play("s1>A"), width=390)
    pick(me, "place:A").tap()
    expect(me.page.locator(".enlarged")).to_contain_text("Sent here: s1, strength 1.")
    me.page.keyboard.press("Escape")
    me.page.get_by_role("button", name="Deck 6").tap()
    expect(me.page.locator("#gg-piles")).to_contain_text("x7, strength 1 · P0")
    screenshot(me.page, "guild-deck", full_page=False)


@pytest.mark.parametrize("perk", ["replace_member", "boost_member 2"])
def test_a_perk_with_one_target_is_not_spent_by_the_tap_that_selects_it(site, perk):
    position = Position(members="s1 a2 i3 s4", perk=perk).play("s1>A", "a2>A", "i3>A")
    me = sit_at(site, position, width=390).play("use P0 (s9)")
    assert len(me.state.view(0)["perks"]) == 1
    assert me.play("on s4").state.view(0)["perks"] == []


def test_two_clicks_start_a_game_and_the_rules_are_one_more(site):
    page = site.page("/")
    page.get_by_role("link", name="Play Gamma Guild").click()
    expect(page.locator("main")).to_contain_text("A tie is enough")
    page.get_by_role("button", name="Start the game").click()
    site.seat_of(page)
    page.get_by_text("Rules", exact=True).click()
    expect(page.get_by_role("heading", name="House rulings")).to_be_visible()
    expect(page.get_by_text("A jammed quest starts again at dawn.")).to_be_attached()


def test_legal_places_light_up_and_an_illegal_one_gives_its_rule(site):
    position = Position(quest(9, trait="ban_type strength"), members="s1 a2")
    me = sit_at(site, position, width=390)
    pick(me, "member:1").tap()
    lit = me.page.locator('.can-pick[data-pick^="place:"]')
    assert lit.evaluate_all("all => all.map(e => e.dataset.pick)") == [
        "place:B", "place:C", "place:D", "place:mission",
    ]  # fmt: skip
    screenshot(me.page, "guild-picked", full_page=False)
    pick(me, "place:A").tap()
    expect(me.page.locator("#refusal")).to_contain_text("No strength member may be sent here.")


def test_a_quest_explains_its_level_and_a_tie(site):
    quests = quest(2, "agility"), quest(9, trait="adjacent_level +2")
    me = sit_at(site, Position(*quests, members="s2 a2").play("s2>A", "a2>A"))
    expect(pick(me, "place:A")).to_contain_text("Level 2, +2 from Q1")
    expect(pick(me, "place:A")).to_contain_text("Needs 1 more agility member")
    expect(pick(me, "place:A")).to_contain_text("A tie is enough")


def test_the_keyboard_sends_a_member_and_undo_brings_them_back(site):
    me = sit_at(site, Position(members="s1 a2"))
    pick(me, "member:1").focus()
    me.page.keyboard.press("Enter")
    expect(me.page.locator(":focus")).to_have_attribute("data-pick", "place:A")
    me.page.keyboard.press("ArrowRight")
    me.page.keyboard.press("Enter")
    expect(pick(me, "place:B")).to_contain_text("s1, strength 1")
    me.page.get_by_role("button", name="Undo").click()
    expect(pick(me, "member:1")).to_be_visible()
    assert len(me.state.view(0)["hand"]) == 4


def test_a_full_mission_offers_its_perks_as_cards(site):
    position = Position(members="s1 a2 i3 s4", mission=4)
    position.play(*(f"{name}>mission" for name in position.names("hand")))
    me = sit_at(site, position, width=390)
    assert_accessible(me.page)
    look(me, "keep")
    me.play("keep P0 (a2)")
    expect(pick(me, "perk:2")).to_be_visible()


@pytest.mark.parametrize("term", PERKS.terms.values(), ids=PERKS.terms)
def test_every_perk_can_be_used_by_clicks(site, term):
    quests = quest(1), quest(9, "agility", "exact_total"), quest(9, "agility", "exact_total")
    position = Position(*quests, members="s1 a2", perk=term.name + " 1" * len(term.parameters))
    me = sit_at(site, position.play("s1>A", "a2>B"), width=390, always_ask=True)
    me.play("use P0 (s9)")
    while me.state.mid_move():
        look(me, f"{term.name}-{me.state.view(0)['asking']}")
        me.play(me.state.legal_actions()[-1])
    assert me.state.view(0)["perks"] == []
