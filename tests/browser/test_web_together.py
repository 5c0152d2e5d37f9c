"""Friends at one table, each in a browser of their own."""

import json

from playwright.sync_api import expect

import guildhall
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from tests.browser.helpers import Site, assert_accessible, screenshot
from tests.tables.server import Server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shared_link(page):
    box = page.locator("dialog[open] .share").last
    expect(box.locator("svg.qr")).to_be_visible()
    return box.get_by_label("Link").input_value()


def test_a_host_invites_a_friend_and_they_play_talk_resign_and_play_again(site):
    page = site.page("/games/ambush")
    page.get_by_label("Name in seat 1").fill("Ann")
    page.get_by_label("Seat 2", exact=True).select_option("open")
    press(page, "Start the game")
    ann = site.seat_of(page)
    press(page, "Invite")
    link = shared_link(page)
    assert_accessible(page)
    screenshot(page, "invite")
    press(page, "Close")

    phone = site.page(link, width=390, dark=True)
    assert_accessible(phone)
    screenshot(phone, "join")
    phone.get_by_label("Your name").fill("<b>Bo</b>")
    press(phone, "Take a seat")
    bo = site.seat_of(phone)
    expect(page.locator("#seats")).to_contain_text("<b>Bo</b>")
    expect(phone.locator("#headline")).to_have_text("Waiting for Ann")

    page.get_by_label("Message", exact=True).fill("half a thought")
    press(phone, "Chat")
    phone.get_by_label("Message", exact=True).fill("<img src=x> good luck")
    press(phone, "Send")
    press(phone, "Close")
    expect(page.locator("#chat")).to_contain_text("<img src=x> good luck")
    expect(page.get_by_label("Message", exact=True)).to_have_value("half a thought")
    ann.play("rest")
    expect(phone).to_have_title("● Your turn · Ambush · Guildhall")

    press(phone, "Table")
    expect(phone.get_by_label("Always ask me")).to_be_visible()
    assert_accessible(phone)
    screenshot(phone, "settings", full_page=False)
    press(phone, "Resign")
    press(phone, "Yes, do it")
    expect(page.locator("#headline")).to_have_text("You win!")
    expect(phone.locator("#headline")).to_have_text("Ann wins.")

    press(page, "Rematch")
    press(phone, "Join the rematch")
    for one in (page, phone):
        one.wait_for_url(lambda url: bo.id not in url)
    assert page.url == phone.url


def test_two_browsers_on_different_workers_see_each_others_moves_live(
    browser, postgres, toys, tmp_path
):
    url = postgres.new_database()
    with (
        Server(tmp_path / "one", "--workers", 2, database=url) as one,
        Server(tmp_path / "other", database=url) as other,
    ):
        site = Site(browser, one, Tables(Database(url)))
        ann = site.start(guildhall.load("march", players=2), ["me", "open"], names=["Ann"])
        bo = site.join(ann, "Bo", url=other.url)
        for mover, watcher, name in ((ann, bo, "Ann"), (bo, ann, "Bo")):
            mover.play("step").play("roll")
            expect(watcher.page.locator("#log")).to_contain_text(f"{name} rolls")
            expect(watcher.page.locator("#headline")).to_have_text("Your turn")
        site.close()
        site.tables.database.close()
    assert not site.faults


def test_a_dropped_connection_says_so_and_mends_itself(site):
    ann = site.start(guildhall.load("march"))
    watcher = site.sit(ann.id)
    expect(watcher.page.locator("#headline")).to_contain_text("Watching")

    site.server.stop()
    try:
        expect(watcher.page.locator("#offline")).to_be_visible()
        press(ann.page, "Step")
        expect(ann.page.locator("#refusal")).to_contain_text("cannot be reached")
    finally:
        site.server.start()
    ann.play("step")

    expect(watcher.page.locator("#log")).to_contain_text("Player 1: step.")
    expect(watcher.page.locator("#offline")).to_be_hidden()


def test_a_private_link_opens_the_seat_on_a_phone_and_a_deleted_table_says_so(site):
    me = site.start(guildhall.load("march"))
    press(me.page, "Table")
    press(me.page, "Play on another device")
    phone = site.page(shared_link(me.page), width=390)
    press(phone, "Use my seats on this device")
    site.seat_of(phone).play("step")

    press(me.page, "Copy the link")
    expect(me.page.get_by_role("button", name="Copied")).to_be_visible()
    press(me.page, "Done")
    press(me.page, "Delete the table")
    press(me.page, "Yes, do it")

    expect(phone.locator("main")).to_contain_text("There is no such table")


def test_a_record_is_downloaded_uploaded_stepped_through_and_played_on(site):
    me = site.start(guildhall.load("march"))
    me.play("step").play("aim").play("left").play("step")
    page = me.page
    press(page, "Table")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()

    page.goto("/records")
    page.get_by_label("The record's file").set_input_files(download.value.path())
    press(page, "Open")
    expect(page.locator("#position")).to_have_text("Move 0 of 3")
    press(page, "Next move")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text("Move 2 of 3")
    expect(page.locator("#log li")).to_have_text(["Player 1: step.", "Player 1: left."])
    page.get_by_text("Play on from this move").click()
    assert_accessible(page)
    screenshot(page, "replay")
    press(page, "Start a new table here")

    assert site.seat_of(page).play("step").state.miles == 3


def test_the_service_worker_shows_a_message_and_renews_its_subscription(site):
    page = site.page("/", permissions=["notifications"])
    page.evaluate("navigator.serviceWorker.register('/service-worker.js').then(() => 0)")
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    (worker,) = page.context.service_workers or [page.context.wait_for_event("serviceworker")]
    message = json.dumps({"title": "March", "body": "It is your turn.", "table": "abc"})

    shown = worker.evaluate(
        """(data) => new Promise((resolve) => {
          registration.showNotification = (title, { body, data, renotify }) =>
            resolve([title, body, data, renotify]);
          const event = new PushEvent("push", { data });
          event.waitUntil = () => {};
          dispatchEvent(event);
        })""",
        message,
    )

    assert shown == ["March", "It is your turn.", "/tables/abc", True]

    sent = worker.evaluate(
        """() => new Promise((resolve) => {
          const real = fetch;
          self.fetch = (url, request) => (request ? resolve([url, request.body]) : real(url));
          registration.pushManager.subscribe = (asked) => asked.applicationServerKey;
          const event = new Event("pushsubscriptionchange");
          event.waitUntil = () => {};
          dispatchEvent(event);
        })"""
    )

    assert sent == ["/api/push", json.dumps(page.request.get("/api/push").json()["key"])]
    icons = page.request.get("/static/app.webmanifest").json()["icons"]
    touch = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for source in (touch, *(icon["src"] for icon in icons[1:])):
        assert page.request.get(source).body().startswith(b"\x89PNG")


def test_the_calculators_link_is_copied(site):
    page = site.page("/calculator?c3=1.hq.0")
    press(page, "Copy the link")
    expect(page.locator("#copy")).to_have_text("Copied")
