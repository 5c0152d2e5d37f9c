"""The frame that every game fills: its drawer, large cards, motion, sounds and odd screens."""

import pytest
from playwright.sync_api import expect

import guildhall
from tests.browser.helpers import assert_accessible, assert_fits, screenshot

ARMIES = guildhall.load("neuroshima", armies="moloch,borgo")
NOTE_MOTION = """() => {
  [window.moved, window.started] = [[], []];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    moved.push([this.dataset.piece, ...Object.keys(frames)].join(" "));
    started.push(animate.call(this, frames, { ...timing, duration: 600000 }));
    return started.at(-1);
  };
}"""
NOTE_SOUNDS = """() => {
  window.notes = 0;
  OscillatorNode.prototype.start = () => (notes += 1);
  OscillatorNode.prototype.stop = () => {};
}"""


def test_on_a_phone_the_log_and_every_move_are_in_a_drawer(site):
    me = site.start(guildhall.load("march"), width=390)
    page = me.page
    assert_fits(page)
    expect(page.locator("#log")).to_be_hidden()

    page.get_by_role("button", name="Log").click()
    page.get_by_text("All legal moves").click()
    assert_accessible(page)
    page.locator("#move-list").get_by_role("button", name="Step").click()

    expect(page.get_by_role("dialog")).to_have_count(0)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#log .log-line").first).to_be_visible()


@pytest.mark.parametrize("game", ["hexcrawl", "neuroshima"])
def test_on_a_phone_a_new_tables_main_choices_are_above_its_start_button(site, game):
    page = site.page(f"/games/{game}", width=390)
    page.evaluate("document.fonts.ready.then(() => true)")
    option = page.locator(".option-fields select").first.bounding_box()
    assert option["y"] + option["height"] < page.locator(".start-button").bounding_box()["y"]


def test_a_solo_game_cannot_be_ticked_as_rated_with_other_options(site):
    page = site.page("/games/hexcrawl")
    page.get_by_label("Rated").check()
    page.get_by_label("Scenario").select_option("live-coals")
    expect(page.get_by_label("Rated")).to_be_disabled()
    page.get_by_role("button", name="Start the game").click()
    assert not site.seat_of(page).table.room.rated


def test_an_invitation_names_the_scenario_and_no_usual_option(site):
    game = guildhall.load("hexcrawl", players=2, scenario="the-peace")
    host = site.start(game, ["me", "open"])
    page = site.page(f"/tables/{host.id}/join#{host.table.invitation(host.key)}")
    expect(page.locator("main .chip")).to_contain_text(["Scenario: The Peace"])
    expect(page.locator("main .chip")).to_have_count(1)
    old = site.start(guildhall.load("hexcrawl", players=2, revision=1), ["me", "open"])
    page.goto(f"/tables/{old.id}/join")
    expect(page.locator("main .chip")).to_have_text(["Older rules: revision 1"])


def test_undo_goes_by_the_keys_place_and_sounds_are_off_until_asked_for(site):
    me = site.start(guildhall.load("march"))
    page = me.page
    page.evaluate(NOTE_SOUNDS)
    me.play("step")
    assert page.evaluate("notes") == 0
    page.get_by_label("Quiet sounds").check()
    before = page.evaluate("notes")

    page.locator("body").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})

    expect(page.locator("#log")).to_contain_text("Nothing has happened yet")
    page.wait_for_function(f"() => notes > {before}")


def test_a_rivals_tile_travels_until_a_tap_and_a_long_press_opens_a_lit_one(site):
    me = site.start(ARMIES, ["me", "bot:easy"], width=390, reduced_motion="no-preference")
    page = me.page
    page.evaluate(NOTE_MOTION)
    me.play("at c3")
    entrance = next(one for one in page.evaluate("moved") if one.startswith("1 HQ"))
    assert entrance.endswith("translate")
    page.locator("#headline").dispatch_event("click")
    assert "running" not in page.evaluate("started.map((motion) => motion.playState)")

    serial, tile = me.table.serial, page.locator(".nh-near .nh-tile").first
    tile.dispatch_event("pointerdown", {"pointerType": "touch", "isPrimary": True})

    expect(page.get_by_role("dialog")).to_contain_text(me.state.view(0)["armies"][0]["hand"][0])
    assert me.table.serial == serial


@pytest.mark.parametrize(("width", "height", "text"), [(844, 390, 1), (360, 640, 1), (390, 844, 2)])
def test_landscape_a_small_phone_and_large_text_stay_usable(site, width, height, text):
    me = site.start(ARMIES, viewport={"width": width, "height": height})
    me.page.evaluate(f"document.documentElement.style.fontSize = '{text}00%'")

    me.play("at c3")

    screenshot(me.page, f"odd-{width}")
    assert_accessible(me.page)
