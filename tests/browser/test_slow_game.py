"""Two weeks of a game at three days a turn, on a real server whose clock is moved."""

import socket

import pytest
from playwright.sync_api import expect

from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from tests.browser.helpers import Site, screenshot
from tests.tables.mailbox import MailServer, link_in
from tests.tables.server import Server

BO = "bo@example.org"


@pytest.fixture
def mail():
    with MailServer() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.soak)])
def club(request, browser, mail, clock, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Server(tmp_path, *mail.flags(f"http://127.0.0.1:{port}"), database=url, clock=clock)
    server.port = port
    with server:
        site = Site(browser, server, Tables(Database(server.database)))
        yield site
        site.close()
        site.tables.database.close()
    assert "Traceback" not in (said := server.log.read_text()), said
    assert not site.faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def take_a_turn(seat):
    """Plays a quiet turn, and closes the browser."""
    expect(seat.page.locator("#headline")).to_have_text("Your turn")
    while seat.frame()["moves"]:
        moves = [one["move"] for one in seat.frame()["moves"]]
        seat.play(min(moves, key=lambda move: (move != "end", not move.startswith("discard"))))
    seat.page.context.close()


def test_a_game_outlasts_closed_browsers_an_overrun_and_a_lost_phone(club, mail, clock):
    page = club.page("/games/neuroshima")
    page.get_by_label("Name in seat 1").fill("Ann")
    page.get_by_label("Seat 2", exact=True).select_option("open")
    page.get_by_label("Pace").select_option(label="3 days a turn")
    press(page, "Start the game")
    ann = club.seat_of(page)
    bo = club.join(ann, "Bo", width=390)
    bo.page.goto("/me")
    bo.page.get_by_label("Your e-mail address").fill(BO)
    press(bo.page, "Send a link")
    bo.page.goto(link_in(mail.take(BO, "Confirm")))
    with bo.page.expect_navigation():
        press(bo.page, "Confirm my address")
    bo.page.context.close()
    take_a_turn(ann)

    # Bo is told by mail, and comes on the third day. Until then Ann can do nothing about it.
    clock.move(days=2)
    notice = mail.take(BO, "Your turn in Neuroshima")
    ann = club.sit(ann.id, ann.key)
    press(ann.page, "Players")
    expect(ann.page.locator("#sheet")).to_contain_text("not here now")
    expect(ann.page.get_by_role("button", name="Vote")).to_have_count(0)
    ann.page.context.close()
    take_a_turn(club.seat_of(club.page(link_in(notice), key=bo.key, width=390)))
    clock.move(days=2.5)
    take_a_turn(club.sit(ann.id, ann.key))

    # Bo's phone is lost. He is warned, and overruns, and the server restarts meanwhile.
    mail.take(BO, "Your turn in Neuroshima")
    clock.move(days=2.5)
    mail.take(BO, "left for your turn")
    club.server.restart()
    clock.move(days=2)
    ann, before = club.sit(ann.id, ann.key), ann.table.progress.length
    press(ann.page, "Overdue")
    press(ann.page, "Vote for a bot Bo")
    expect(ann.page.locator("#headline")).to_have_text("Your turn")
    expect(ann.page.locator("#seats")).to_contain_text("a bot stands in")
    ann.page.context.close()

    # He signs in on a laptop, sees what the bot did, and takes over only when he says so.
    clock.move(days=2.5)
    laptop = club.page("/tables")
    laptop.get_by_label("Your e-mail address").fill(BO)
    press(laptop, "Send a sign-in link")
    laptop.goto(link_in(mail.take(BO, "Sign in")))
    press(laptop, "Sign in on this device")
    laptop.get_by_role("link", name="A bot stands in for you").click()
    bo = club.seat_of(laptop)
    laptop.reload()
    expect(laptop.locator("#headline")).to_have_text("A bot is playing your seat")
    expect(laptop.locator("#log .log-divider ~ .log-line .stand-in").first).to_be_visible()
    screenshot(laptop, "slow-stand-in")
    assert bo.settle().table.room.seats[1].bot
    press(laptop, "Take my seat back")
    expect(laptop.locator("#headline")).to_have_text("Waiting for Ann")
    covered = range(before, bo.table.progress.length)
    laptop.context.close()
    take_a_turn(club.sit(ann.id, ann.key))
    clock.move(days=2.5)
    take_a_turn(club.sit(bo.id, bo.key))

    ann = club.sit(ann.id, ann.key)
    press(ann.page, "Table")
    press(ann.page, "Resign")
    press(ann.page, "Yes, do it")
    expect(ann.page.locator("#headline")).to_have_text("Bo wins.")
    record = club.tables.record(ann.id)
    marked = [number for number, entry in enumerate(record.entries) if entry.stand_in]
    assert marked == [number for number in covered if record.entries[number].by == 1] != []
    assert record.names == ["Ann", "Bo"]
    assert clock.ahead() == 14 * 24 * 3600
