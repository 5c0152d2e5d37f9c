"""The tutorial's game at a table."""

from playwright.sync_api import expect

import guildhall
from tests.browser.helpers import assert_accessible, screenshot


def test_it_is_started_from_the_home_page_and_played_against_a_bot(site):
    page = site.page("/", width=390)
    page.get_by_role("link", name="Play Scrumping").click()
    page.get_by_role("button", name="Start the game").click()
    me, bot = site.seat_of(page), guildhall.make_bot("easy", seed=1)
    me.play("pick")
    expect(page.locator(".basket svg")).to_have_count(1)
    assert_accessible(page)
    screenshot(page, "example")
    while not me.state.is_over():
        me.play(bot.choose(me.state))
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
