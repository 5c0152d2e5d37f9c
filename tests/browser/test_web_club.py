"""The club's pages and the links in letters, as people use them."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, screenshot
from tests.tables.mailbox import MailServer, link_in
from tests.tables.server import Server


@pytest.fixture(scope="module")
def mail():
    with MailServer() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, mail):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Server(tmp_path_factory.mktemp("club"), *mail.flags(f"http://127.0.0.1:{port}"))
    server.port = port
    with server:
        yield server


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def look(page, name):
    screenshot(page, f"club-{name}-{page.viewport_size['width']}")
    assert_accessible(page)


def resign(seat):
    press(seat.page, "Table")
    press(seat.page, "Resign")
    press(seat.page, "Yes, do it")
    expect(seat.page.locator("[data-status=over]")).to_be_visible()


def test_strangers_meet_at_a_rated_open_table_and_see_its_result(site):
    page = site.page("/games/neuroshima", width=390)
    rated = page.get_by_label("Rated")
    expect(rated).to_be_hidden()
    page.get_by_label("Name in seat 1").fill("Ann")
    page.get_by_label("Seat 2", exact=True).select_option("open")
    page.get_by_label("Allow hints").check()
    rated.check()
    expect(page.get_by_label("Allow hints")).not_to_be_checked()
    page.get_by_label("List it in the club").check()
    page.get_by_label("Spectators").select_option("none")
    look(page, "start")
    press(page, "Start the game")
    ann = site.seat_of(page)

    page = site.page(f"/tables/{ann.id}")
    expect(page.get_by_text("allows no spectators")).to_be_visible()
    press(page, "Club", "link")
    expect(page.get_by_role("link", name="Watch")).to_have_count(0)
    look(page, "open")
    press(page, "Join Neuroshima", "link")
    page.get_by_label("Your name").fill("Bob")
    look(page, "sit")
    press(page, "Take a seat")
    bob = site.seat_of(page)
    resign(bob)

    ann.page.goto("/tables")
    expect(ann.page.get_by_text("You won")).to_be_visible()
    press(ann.page, "My results", "link")
    expect(ann.page.get_by_text("+105")).to_be_visible()
    look(ann.page, "results")
    press(ann.page, "Club", "link")
    expect(ann.page.get_by_role("row", name="Ann")).to_contain_text("1605")
    look(ann.page, "home")

    bob.page.goto("/me")
    press(bob.page, "Delete my name")
    press(bob.page, "Yes, do it")
    expect(bob.page.get_by_label("Your name")).to_have_value("")
    ann.page.reload()
    expect(ann.page.get_by_role("row", name="Someone")).to_contain_text("1395")


def test_the_deal_of_the_day_compares_its_players(site):
    for name, width in (("Cat", 1280), ("Dan", 390)):
        page = site.page("/games/gamma-guild", width=width)
        press(page, "Deal of the day", "link")
        page.get_by_label("Your name").fill(name)
        look(page, "daily")
        press(page, "Play today's deal")
        seat = site.seat_of(page)
        if name == "Cat":
            resign(seat)
    screenshot(page, "club-daily-table")
    press(page, "Results")
    expect(page.get_by_role("row", name="Cat")).to_contain_text("Lost")
    expect(page.get_by_role("row", name="Dan")).to_contain_text("Playing")
    look(page, "standings")


def test_an_address_is_confirmed_signs_in_a_phone_and_unsubscribes(site, mail):
    page = site.page("/games/ambush")
    page.get_by_label("Name in seat 1").fill("Eve")
    page.get_by_label("Seat 2", exact=True).select_option("open")
    press(page, "Start the game")
    eve = site.seat_of(page)
    fay = site.join(eve, "Fay")
    press(fay.page, "Table")
    press(fay.page, "Get an e-mail when it is your turn", "link")
    fay.page.get_by_label("Your e-mail address").fill("fay@example.org")
    press(fay.page, "Send a link")
    expect(fay.page.get_by_text("Look in your mail")).to_be_visible()
    look(fay.page, "asked")
    fay.page.goto(link_in(mail.take("fay@example.org", "Confirm")))
    press(fay.page, "Confirm my address")
    expect(fay.page.get_by_label("Write when it is my turn")).to_be_checked()

    phone = site.page("/tables", width=390)
    phone.get_by_label("Your e-mail address").fill("Fay@example.org")
    look(phone, "newcomer")
    press(phone, "Send a sign-in link")
    phone.get_by_label("or a link from").fill(link_in(mail.take("fay@example.org", "Sign in")))
    press(phone, "Open the link")
    press(phone, "Sign in on this device")
    expect(phone.get_by_text("Waiting for Eve")).to_be_visible()

    eve.play("rest")
    phone.goto(mail.take("fay@example.org", "Your turn")["List-Unsubscribe"].strip("<>"))
    press(phone, "Unsubscribe")
    press(phone, "your own page", "link")
    expect(phone.get_by_label("Write when it is my turn")).not_to_be_checked()
    look(phone, "me")
