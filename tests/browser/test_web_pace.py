"""The clock, being away, takebacks and unread talk, as people at their browsers meet them."""

import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.pack import build_pack
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from tests.browser.helpers import Site, assert_accessible, screenshot
from tests.tables.server import Server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def slow_site(browser, toys, clock, tmp_path):
    with Server(tmp_path / "server", clock=clock) as server:
        site = Site(browser, server, Tables(Database(server.database)))
        yield site
        site.close()
        site.tables.database.close()
    assert not site.faults


def test_a_player_who_is_away_keeps_the_seat_until_the_time_that_all_can_see(slow_site, clock):
    page = slow_site.page("/games/march", width=390)
    page.get_by_role("radio", name="2").check()
    page.get_by_label("Name in seat 1").fill("Ann")
    page.get_by_label("Pace").select_option(label="3 days a turn")
    screenshot(page, "pace-start")
    press(page, "Start the game")
    ann = slow_site.seat_of(page)
    bo = slow_site.join(ann, "Bo")
    expect(bo.page.locator("#clock")).to_have_text(re.compile("2d 23h left|3d 0h left"))
    expect(bo.page.locator('#seats [data-seat="0"]')).to_have_attribute("data-here", "")

    press(page, "Table")
    page.get_by_label("Away until").select_option(index=5)
    expect(bo.page.locator("#seats")).to_contain_text(re.compile(r"away until .*\d"))
    expect(bo.page.locator("#clock")).to_contain_text("7d 2")
    assert_accessible(page)
    screenshot(page, "pace-away", full_page=False)
    screenshot(bo.page, "pace-waiting")
    page.close()

    clock.move(days=9)
    bo.page.reload()
    press(bo.page, "Overdue")
    expect(bo.page.locator("#sheet")).to_contain_text("not here now, past the limit")
    assert_accessible(bo.page)
    screenshot(bo.page, "pace-overdue", full_page=False)
    press(bo.page, "Vote to skip Ann")
    bo.play("step").play("roll")

    back = slow_site.sit(ann.id, ann.key, width=390).page
    expect(back.locator("#latest .log-line")).to_contain_text(["Bo: step.", "Bo rolls"])
    screenshot(back, "pace-since")
    back.goto("/tables")
    expect(back.locator(".table-list")).to_contain_text("3 days left")
    screenshot(back, "pace-tables")


def test_a_takeback_is_asked_for_and_granted(site):
    ann = site.start(guildhall.load("ambush", players=2), ["me", "open"], names=["Ann"], width=390)
    bo = site.join(ann, "Bo", width=390)
    ann.play("rest")
    bo.play("rest")

    press(ann.page, "Ask to undo")
    press(ann.page, "Yes, do it")
    expect(ann.page.locator("#takeback")).to_contain_text("Waiting for Bo.")
    expect(bo.page.locator("#takeback")).to_contain_text("Ann asks to take back a move.")
    assert_accessible(bo.page)
    screenshot(ann.page, "pace-asking")
    screenshot(bo.page, "pace-asked")
    press(bo.page, "Allow")

    expect(ann.page.locator("#takeback")).to_have_count(0)
    assert ann.state.turn_number() == 0


def test_talk_is_timed_and_marked_until_it_has_been_in_view(site):
    ann = site.start(guildhall.load("march", players=2), ["me", "open"], names=["Ann"], width=390)
    bo = site.join(ann, "Bo")
    unread = ann.page.locator("#chat [data-unread]")

    bo.page.get_by_label("Message", exact=True).fill("Your move")
    press(bo.page, "Send")
    expect(unread).to_have_count(1)
    expect(bo.page.locator(".chat-line time")).to_have_text(re.compile(r"\d:\d\d"))
    expect(bo.page.locator("#chat [data-unread]")).to_have_count(0)
    ann.page.reload()
    expect(unread).to_have_count(1)

    press(ann.page, "Chat")
    expect(unread).to_have_count(0)
    expect(ann.page.locator("[data-first-new]")).to_contain_text("Your move")
    screenshot(ann.page, "pace-chat", full_page=False)


def test_a_guest_is_told_of_an_edited_pack_and_of_a_revoked_invitation(site):
    standard = guildhall.load("gloom")
    contents = standard.pack.contents()
    contents["characters"][0]["name"] = "<i>Aunt</i> Edit"
    edited = type(standard)(build_pack(type(standard), contents), 2, {})
    ann = site.start(edited, ["me", "open"], names=["Ann"])
    link = f"/tables/{ann.id}/join#{ann.table.invitation(ann.key)}"
    expect(ann.page.locator("#seats")).to_contain_text("Edited pack")

    guest = site.page(link, width=390)
    guest.get_by_text("This table uses an edited pack").click()
    expect(guest.locator(".edited-pack")).to_contain_text("<i>Aunt</i> Edit: added")
    expect(guest.get_by_role("heading", name="You are invited")).to_be_visible()
    assert_accessible(guest)
    screenshot(guest, "pace-edited")

    press(ann.page, "Invite")
    press(ann.page, "Revoke the invitation")
    press(ann.page, "Make an invitation")
    guest.reload()
    expect(guest.get_by_text("This invitation is not valid any more")).to_be_visible()
    assert "invited" not in guest.locator("main").inner_text()
    screenshot(guest, "pace-revoked")
    assert "edited pack" not in site.start(standard).page.content().lower()
