"""Hasty taps, invitations and a person's devices, in a browser."""

import re

from playwright.sync_api import expect

import guildhall
from guildhall.tables.storage.listing import my_tables
from tests.browser.helpers import assert_accessible, screenshot


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def invitation(host):
    return f"{host.page.url}/join#{host.table.invitation(host.key)}"


def press_twice(page, name, pattern):
    """The server acts on the first press, and the browser hears nothing of it."""
    sent = []

    def relay(route):
        if route.request.method == "POST":
            sent.append(route.request)
            if len(sent) == 1:
                route.fetch(max_redirects=0)
                return route.abort("aborted")
        route.continue_()

    page.route(pattern, relay)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name=name).first.click(no_wait_after=True)
    page.wait_for_timeout(600)  # Sooner, and the page itself would drop the tap.
    with page.expect_response(pattern):
        press(page, name)
    assert len(sent) == 2


def test_start_and_take_a_seat_act_once_and_back_starts_afresh(site):
    page = site.page("/games/march")
    page.get_by_role("radio", name="3").check()
    press_twice(page, "Start the game", "**/games/march")
    host = site.seat_of(page)
    assert len(my_tables(site.tables.database, host.key)) == 1

    guest = site.page(invitation(host), width=390)
    guest.get_by_label("Your name").fill("Bo")
    press_twice(guest, "Take a seat", "**/join")
    assert site.seat_of(guest).table.room.names()[1:] == ["Bo", "Player 3"]
    assert guest.url == page.url
    guest.go_back()
    expect(guest.locator("main")).to_contain_text("You already have a seat")
    expect(guest).to_have_url(f"{page.url}/join")

    page.locator("#chat input").fill("Hello")
    press_twice(page, "Send", "**/chat")
    assert [said.text for said in host.table.chat].count("Hello") == 1

    page.go_back()
    press(page, "Start the game")
    assert site.seat_of(page).id != host.id


def test_a_friend_with_the_wrong_link_finds_the_way_to_a_seat(site):
    host = site.start(guildhall.load("march", players=2), ["me", "open"], names=["Ann"])
    friend = site.page(host.page.url, width=390)
    screenshot(friend, "seatless")
    friend.get_by_role("link", name="Sit down").click()
    expect(friend.get_by_text("Ask Ann for the invitation")).to_be_visible()
    assert_accessible(friend)
    screenshot(friend, "how-to-sit")

    for link in (f"{host.page.url}/join#an-old-one", invitation(host)):
        with friend.expect_event("load"):
            friend.goto(link)
    screenshot(friend, "invited")
    press(friend, "Take a seat")

    assert site.seat_of(friend).frame()["seat"] == 1


def test_a_pasted_link_brings_in_a_phone_which_is_later_signed_out(site):
    laptop = site.start(guildhall.load("march"), names=["Ann"]).page
    laptop.goto("/me")
    press(laptop, "Link another device")
    link = laptop.get_by_role("textbox", name="Link", exact=True).input_value()
    phone = site.page("/tables", width=390)
    screenshot(phone, "no-tables")
    phone.get_by_label("a link from your other device").fill(f"Here you go: {link} !")
    press(phone, "Open the link")
    press(phone, "Use my seats on this device")
    seat = site.seat_of(phone)
    assert "#" not in phone.url

    phone.goto("/me")
    phone.get_by_role("textbox", name="Your name").fill("Anna")
    press(phone, "Save")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Anna")
    assert seat.table.room.names() == ["Anna"]
    assert_accessible(phone)
    screenshot(phone, "me-phone")

    laptop.reload()
    screenshot(laptop, "me")
    laptop.get_by_role("button", name=re.compile("Sign out .* on ")).click()
    press(laptop, "Yes, do it")
    expect(laptop.locator(".device-list li")).to_have_count(1)
    phone.goto("/tables")
    expect(phone.locator("main")).to_contain_text("You have no tables")


def test_back_never_sends_a_form_again(site):
    page = site.page("/records")
    page.get_by_label("The record's file").set_input_files(__file__)
    with page.expect_event("load"):
        press(page, "Open")
    page.get_by_role("main").get_by_role("link", name="My tables").click()
    page.wait_for_url("**/tables")

    assert page.go_back().request.method == "GET"
