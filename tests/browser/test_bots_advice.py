"""Hints and the review, at a real table."""

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.bots.arena import play_game
from guildhall.bots.specs import BotSpec
from guildhall.core.match import Match
from guildhall.core.record import Entry
from guildhall.registry import game_ids
from tests.browser.helpers import assert_accessible, screenshot

LOOKS = {"phone": {"width": 390, "dark": True}, "laptop": {}}


def entries(game, limit=None):
    match = Match(game)
    for action in play_game(game, [BotSpec("easy")] * game.players, 3, limit=limit).actions:
        match.play(action)
    return match.record().entries


def status(seat, path):
    return seat.page.request.get(f"/tables/{seat.id}/{path}").status


@pytest.mark.parametrize("game_id", game_ids())
def test_a_hint_shows_moves_with_chances_and_plays_one(site, game_id):
    game = guildhall.load(game_id)
    me = site.start(game, entries=entries(game, limit=12), **LOOKS["phone"])
    me.lift_curtain()
    before = len(site.tables.history(me.id)[1])

    me.page.get_by_role("button", name="Hint").click()

    best = me.page.locator(".hint-list li").first
    expect(best).to_contain_text("% to win")
    assert_accessible(me.page)
    screenshot(me.page, f"hint-{game_id}", full_page=False)
    best.get_by_role("button", name="Play").click()
    expect(me.page.locator("#sheet")).to_be_hidden()
    if me.page.locator("#note textarea").is_visible():
        me.page.locator("#tray [data-move]").first.click()
    expect(me.page.locator("main[aria-busy]")).to_have_count(0)
    assert len(site.tables.history(me.id)[1]) > before


def test_a_hint_that_comes_late_does_not_open_over_the_curtain(site):
    deal = [Entry(by="chance", move=f"deal {card}") for card in ("turnip", "candle")]
    both, held = site.start(guildhall.load("ambush"), names=["Ann", "Bo"], entries=deal), []
    page = both.page
    both.lift_curtain()
    page.route("**/hint?*", lambda route: held.append(route))
    page.evaluate(
        "import('/static/dialogs.js').then(({openSheet}) => {"
        f"window.opening = openSheet('/tables/{both.id}/hint?seat=0') }})"
    )
    page.locator("#tray [data-move=rest]").click()
    expect(page.locator(".curtain")).to_be_visible()

    held[0].fulfill(body="<h2>Ann's best move</h2>")
    page.evaluate("window.opening")

    expect(page.locator("#sheet")).to_be_hidden()


@pytest.mark.parametrize("allowed", [False, True])
def test_with_other_people_hints_are_the_hosts_choice(site, allowed):
    host = site.start(guildhall.load("neuroshima"), ["me", "open"], hints=allowed)
    friend, watcher = site.join(host, "Bo"), site.sit(host.id)
    mover, waiter = (host, friend) if host.settle().state.actor() == 0 else (friend, host)

    expect(mover.page.get_by_role("button", name="Hint")).to_have_count(int(allowed))
    assert status(mover, "hint") == (200 if allowed else 403)
    assert status(waiter, "hint") == (409 if allowed else 403)
    assert status(waiter, f"hint?seat={host.state.actor()}") == 403
    assert status(watcher, "hint") == 403
    assert status(mover, "review") == 409


@pytest.mark.parametrize(
    ("game_id", "players", "looks"),
    [
        ("gamma-guild", 1, "phone"),
        pytest.param("neuroshima", 2, "laptop", marks=pytest.mark.soak),
        ("gloom", 3, "phone"),
    ],
)
def test_the_review_plots_the_chances_and_links_to_the_turning_points(
    site, game_id, players, looks
):
    game = guildhall.load(game_id, players=players)
    names = ["<b>Ann</b>", "Bo", "Cy"][:players]
    me = site.start(game, entries=entries(game), names=names, **LOOKS[looks])

    me.page.get_by_role("button", name="Review").click()

    expect(me.page.locator(".review-plot polyline")).to_have_count(players)
    expect(me.page.locator(".review")).to_contain_text("<b>Ann</b>")
    turns = me.page.locator(".review-turns li")
    assert 1 <= turns.count() == me.page.locator(".review-mark").count()
    assert_accessible(me.page)
    screenshot(me.page, f"review-{game_id}", full_page=False)
    link = turns.first.get_by_role("link")
    move = link.text_content().split()[-1]
    link.click()
    expect(me.page.locator("#position")).to_contain_text(f"Move {move} of")
