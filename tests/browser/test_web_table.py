"""The table's page, with toy games that have no board of their own."""

from playwright.sync_api import expect

import guildhall
from guildhall.core.record import Entry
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
    page.on("response", lambda response: sent.append(response))

    both.play("rest")

    expect(page.locator(".curtain")).to_contain_text("Pass the screen to Bo")
    assert_accessible(page)
    screenshot(page, "curtain")
    first, second = both.state.hands
    assert first not in page.content()
    assert sent
    assert all(second not in response.text() for response in sent)
