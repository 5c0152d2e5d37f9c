"""The hex crawl by clicks."""

import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core import hexes
from guildhall.core.match import Match
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from tests.browser.helpers import Site, assert_accessible, assert_fits, screenshot
from tests.games.hexcrawl.support import load, sheets
from tests.tables.server import Server


def rigged(players, **options):
    """The dice hardly matter: the Field to the north gets a party Lost, and all else is a fight."""
    encounters = [
        {"name": f"{land} {roll}", "terrain": land, "roll": roll, **happening}
        for land, happening in (("Field", {"effect": "lost"}), ("Wood", {"foe": "Ogre"}))
        for roll in range(1, 7)
    ]
    changes = {
        "encounters": encounters,
        "foes": [{"name": name, "impact": 0, "health": 99} for name in ("Ogre", "Wolf")],
        "world": [sheets()["world"][0] | {"home": "Fair", "terrain": "Wood"}],
        "map": [
            {"q": q, "r": r, "terrain": "Field" if (q, r) == (0, -1) else "Wood"}
            for q, r in hexes.within(3)
            if q or r
        ],
    }
    return load(players, changes, **options)


@pytest.fixture
def clocked(browser, clock, tmp_path):
    """A site of its own, whose clock can be moved."""
    with Server(tmp_path, clock=clock) as server:
        site = Site(browser, server, Tables(Database(server.database)))
        yield site
        site.close()
        site.tables.database.close()
    assert "Traceback" not in (said := server.log.read_text()), said
    assert not site.faults


def step(seat):
    return seat.state.view(None)["turn"]["step"]


def carry_on(seat, to):
    """Takes the plainest choice at each step."""
    while step(seat) != to:
        offered = [move["move"] for move in seat.frame()["moves"]]
        seat.play(next((move for move in ("keep", "ration") if move in offered), offered[0]))


def test_a_party_is_built_ruins_a_market_gets_lost_fights_is_skipped_and_the_game_ends(
    clocked, clock
):
    ada = clocked.start(rigged(2, days=3), ["me", "open"], names=["Ada"])
    bo = clocked.join(ada, "Bo")
    page = ada.settle().page

    ada.play("play")
    for move in ("hire fighter", "hire hunter", "hire priest", "hire scout", "learn 1 drill"):
        ada.play(move)
    expect(page.locator(".hx-budget")).to_contain_text("27 of 30 PP left")
    ada.pick("learn-1-greed")
    expect(page.locator("#refusal")).to_contain_text("Greed costs 30 PP")
    assert_accessible(page)
    ada.play("set out", note="The <b>Bold</b>")
    bo.settle().play("play").play("ready plain")

    ada.settle().page.locator("""[data-moves='["play", "go n"]']""").click()
    expect(page.locator(".hx-market")).to_be_visible()
    ada.settle()
    wool = page.locator(".hx-trade", has=page.locator('[data-pick="trade-3"]'))
    wool.get_by_role("spinbutton").fill("7")
    expect(wool.get_by_role("button")).to_be_disabled()
    wool.get_by_role("spinbutton").fill("3")
    expect(wool).to_contain_text("After: Gold 6, Wool 6")
    assert_accessible(page)
    wool.get_by_role("button").click()
    expect(page.locator(".hx-party")).to_contain_text("6 Wool")
    ada.settle().play("trade 4").play("trade 5")
    expect(page.locator("#hx-step-heading")).to_contain_text("Market Collapse")
    screenshot(page, "hexcrawl-collapse")
    expect(page.locator(".hx-loop")).to_contain_text("Each time round, 3 Gold became 4 Gold.")
    ada.play("share 1 2")
    for skill in ("Shield", "Mend", "Compass", "Glass"):
        page.get_by_role("checkbox", name=skill).check()
    learn = page.get_by_role("button", name="Learn the ticked skills")
    expect(learn).to_contain_text("That is 1 PP too many")
    expect(learn).to_be_disabled()
    page.get_by_role("checkbox", name="Glass").uncheck()
    assert_accessible(page)
    learn.click()
    expect(page.locator(".hx-step")).to_contain_text("lies in ruins")
    members = ada.settle().state.view(0)["parties"][0]["members"]
    assert [(len(one["skills"]), one["pp"]) for one in members] == [(2, 0), (0, 1), (1, 0), (1, 1)]
    expect(page.locator('[data-pick="forage"]')).to_contain_text(re.compile(r"\d+%"))
    carry_on(ada.settle().play("forage"), to="play or pass")
    expect(page.locator(".hx-lost")).to_be_visible()
    bo.settle().play("pass")

    expect(page.locator(".hx-warning")).to_contain_text("The <b>Bold</b> is Lost")
    ada.settle().play("play")
    expect(page.locator(".hx-lately .hx-dice").last).to_be_visible()
    carry_on(ada, to="fighting")
    expect(page.locator(".hx-chances")).to_contain_text("Wound it")
    ada.play("fight")
    assert_accessible(page)

    page.close()
    clock.move(days=8)
    bo.settle().page.get_by_role("button", name="Players").click()
    bo.page.get_by_role("button", name="Vote to skip").click()
    expect(bo.page.locator("#log")).to_contain_text("The party retreats with nothing.")

    bo.settle().play("pass")
    expect(bo.page.locator("#hx-step-heading")).to_contain_text("The dark holds")
    screenshot(bo.page, "hexcrawl-end")
    bo.page.get_by_role("button", name="Read the whole story").click()
    journal = bo.page.locator(".hx-journal")
    for told in ("The <b>Bold</b>", "will never trade again", "We woke Lost", "without Ada"):
        expect(journal).to_contain_text(told)
    screenshot(bo.page, "hexcrawl-journal", full_page=False)
    assert_accessible(bo.page)


def planning(site, day, **looks):
    """A table of the standard pack, at the first plan on or after a day."""
    game, rng = guildhall.load("hexcrawl", mode="endless"), guildhall.Rng(1)
    match = Match(game, "a walk")
    match.deal()
    while match.state.view(0)["day"] < day or match.state.view(0)["turn"]["step"] != "planning":
        match.play(match.state.policy(rng))
        match.deal()
    return site.start(game, secret="a walk", entries=match.record().entries, **looks).settle()


def view_box(page):
    return [float(n) for n in page.locator("#hx-map > svg").get_attribute("viewBox").split()]


def test_the_map_pans_and_zooms_and_a_drag_picks_nothing(site):
    me = planning(site, 2)
    page, serial, (x, y, width, _) = me.page, me.table.serial, view_box(me.page)
    way = page.locator(".hx-way.can-pick").first

    box = way.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + 60, steps=3)
    page.mouse.up()
    assert view_box(page)[0] < x
    assert view_box(page)[1] < y
    assert me.settle().table.serial == serial

    page.get_by_role("button", name="Centre on the party").click()
    assert view_box(page)[:2] == pytest.approx([x, y])
    page.locator("#hx-map > svg").press("-")
    zoomed = view_box(page)[2]
    assert zoomed > width

    way.press("Enter")
    expect(page.locator(".hx-planned")).to_be_visible()
    me.settle()
    assert view_box(page)[2] == zoomed


def test_a_tap_on_a_hex_tells_what_lies_there(site):
    page = planning(site, 2, width=390).page
    frame = page.locator("#hx-map").bounding_box()
    page.touchscreen.tap(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2)
    expect(page.locator("#sheet h1")).to_have_text("Tallow Cross")
    expect(page.locator("#sheet .hx-prices")).to_contain_text("2 Gold for 1 Timber")
    assert_accessible(page)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_first_days_fit_one_screen(site, width):
    me = site.start(guildhall.load("hexcrawl"), width=width)
    for move in ("play", "hire scout", "dismiss 1", "ready the-full-table", "play"):
        assert_fits(me.page)
        me.play(move)
    assert_fits(me.page)
    assert_fits(me.play(me.state.legal_actions()[0]).page)
    expect(me.page.locator('[data-pick="forage"]')).to_be_in_viewport(ratio=1)
    expect(me.page.locator(".hx-goals")).to_contain_text("0 of 6")


@pytest.mark.parametrize(("width", "dark"), [(390, False), (1280, True)])
def test_a_late_game_fits_and_its_atlas_and_journal_turn(site, width, dark):
    page = planning(site, 45, width=width, dark=dark).page
    screenshot(page, f"hexcrawl-late-{width}")
    assert_fits(page)
    assert_accessible(page)

    page.get_by_role("button", name="Atlas").click()
    atlas = page.locator("#hx-atlas > svg")
    centre = atlas.get_attribute("data-centre")
    assert_accessible(page)
    for _ in range(4):
        atlas.press("ArrowRight")
    expect(atlas).not_to_have_attribute("data-centre", centre)
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Journal").click()
    days = page.locator(".hx-journal h2")
    expect(days.last).to_contain_text("Day 45")
    page.get_by_role("spinbutton", name="Day").fill("7")
    page.get_by_role("button", name="Turn to it").click()
    expect(days.first).to_contain_text("Day 7 ")
    assert_accessible(page)


def test_land_that_comes_late_does_not_open_a_closed_atlas(site):
    page, held = planning(site, 45).page, []
    page.get_by_role("button", name="Atlas").click()
    atlas = page.locator("#hx-atlas > svg")
    expect(atlas).to_be_visible()
    page.route("**/pages/atlas?*", lambda route: held.append(route))
    with page.expect_request("**/pages/atlas?*"):
        for _ in range(4):
            atlas.press("ArrowRight")
    page.keyboard.press("Escape")

    with page.expect_event("requestfinished", lambda request: "/atlas?" in request.url):
        for route in held:
            route.continue_()
    page.wait_for_timeout(200)

    expect(page.locator("#sheet")).to_be_hidden()


@pytest.mark.parametrize("width", [390, 1280])
def test_a_day_of_a_campaign_fits_one_screen(site, width):
    game = guildhall.load("hexcrawl", players=2, scenario="live-coals")
    match = Match(game, "a walk")
    for move in ("play", "ready the-lamplighters", "play", "ready the-iron-kettle"):
        match.deal()
        match.play(match.state.from_text(move))
    entries = match.record().entries
    me = site.start(game, ["me", "bot:easy"], secret="a walk", entries=entries, width=width)
    page = me.settle().page
    expect(page.locator(".hx-errand")).to_contain_text("Take 1 Coal from")
    page.locator(".hx-way.hx-toward").first.click()

    def tab(name):
        page.locator(".hx-tabs summary", has_text=name).click()
        assert_fits(page)

    tab("Stall")
    assert_fits(me.settle().play("sell").page)
    me.play("offer 5 ale").play("price double")
    expect(page.get_by_role("button", name="Take back 5 Ale")).to_be_visible()
    assert_accessible(page)
    tab("Share")
    me.play("give 2")
    page.get_by_role("button", name="Never mind").click()
    tab("Rumours")
    assert_fits(me.settle().play("ration").page)
    expect(page.locator('[data-pick="march"]')).to_contain_text(re.compile(r"\d+% to scout"))
