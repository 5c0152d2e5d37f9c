"""The table's page, with toy games that have no board of their own."""

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.record import Entry
from guildhall.registry import game_ids, game_type
from tests.browser.helpers import assert_accessible, screenshot


def test_a_game_with_no_templates_starts_in_two_clicks_and_plays_to_its_end(site):
    page = site.page("/")
    assert_accessible(page)
    screenshot(page, "home")

    page.get_by_role("link", name="Play Bluff").click()
    assert_accessible(page)
    screenshot(page, "start")
    page.get_by_role("button", name="Start the game").click()
    me = site.seat_of(page)
    expect(page).to_have_title("● Your turn · Bluff · Guildhall")
    expect(page.locator("#board")).to_contain_text(str(me.state.hands[0]))
    assert_accessible(page)
    screenshot(page, "bluff")
    me.play("stand")

    expect(page.locator("#headline")).to_contain_text("win")
    expect(page).to_have_title("Bluff · Guildhall")


def test_one_screen_gets_a_curtain_and_no_hand_until_it_is_lifted(site):
    deal = [Entry(by="chance", move=f"deal {card}") for card in ("turnip", "candle")]
    both = site.start(guildhall.load("ambush"), names=["Ann", "Bo"], entries=deal)
    page, sent = both.page, []
    expect(page.locator(".curtain")).to_contain_text("Pass the screen to Ann")
    assert both.state.hands[0] not in page.content()
    both.lift_curtain()
    expect(page.locator("#board")).to_contain_text(both.state.hands[0])
    page.on("requestfinished", lambda request: sent.append(request))

    both.play("rest")

    expect(page.locator(".curtain")).to_contain_text("Pass the screen to Bo")
    assert_accessible(page)
    screenshot(page, "curtain")
    first, second = both.state.hands
    assert first not in page.content()
    assert sent
    assert all(second not in request.response().text() for request in sent)


def test_a_note_is_asked_for_and_a_whole_move_undone_by_keyboard(site):
    me = site.start(guildhall.load("march"))
    page = me.page
    page.get_by_role("button", name="Camp").focus()
    page.keyboard.press("Enter")
    page.keyboard.type("<i>Home</i>")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("wake")
    assert me.settle().table.room.notes == {"camp": "<i>Home</i>"}
    expect(page.get_by_role("button", name="Step")).to_be_focused()

    page.keyboard.press("Control+z")

    expect(page.locator("#log")).to_contain_text("Nothing has happened yet")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_picks_lead_to_a_move_a_reason_or_a_change_of_mind(site):
    page = site.page("/")
    outcomes = page.evaluate(
        """async () => {
          const { Picking } = await import("/static/picking.js");
          const moves = ["a x n", "a x s", "a y", "b y", "b"]
            .map((move) => ({ move, picks: move.split(" ") }));
          const misses = [
            { picks: ["b", "x"], why: "Too far." },
            { picks: ["c", "x"], why: "Spent." },
          ];
          return ["a y", "a x s", "a b y", "a x y", "b x", "b b", "b", "c", "z"].map((clicks) => {
            const picking = new Picking(moves, misses);
            const last = clicks.split(" ").map((name) => picking.pick(name)).pop();
            return last ? last.move?.move ?? last.why ?? `holding ${picking.chosen}` : "nothing";
          });
        }"""
    )

    assert outcomes == [
        *("a y", "a x s", "b y", "a y"),
        *("Too far.", "holding ", "holding b", "Spent.", "nothing"),
    ]


@pytest.mark.parametrize("game_id", game_ids())
def test_each_games_start_page_makes_the_table_that_it_shows(site, game_id):
    most = game_type(game_id).max_players
    page = site.page(f"/games/{game_id}", width=390, dark=True)
    if page.get_by_role("radio").count():
        page.get_by_role("radio", name=str(most)).check()
    for seat in range(2, most + 1):
        page.get_by_label(f"Seat {seat}", exact=True).select_option("open")
    assert_accessible(page)
    screenshot(page, f"start-{game_id}")

    page.get_by_role("button", name="Start the game").click()

    table = site.seat_of(page).table
    assert [seat.is_open for seat in table.room.seats] == [False] + [True] * (most - 1)
    assert table.game.options == guildhall.load(game_id, players=most).options
