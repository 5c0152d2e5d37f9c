"""The script's side of frames: patches, art, and mending after a gap."""

from playwright.sync_api import expect

import guildhall
from tests.browser.helpers import Seat

# What the script adds to a board is left out, by comparing text and shapes.
SAME = """async (table) => {
  const fresh = await (await fetch(`/tables/${table}/frame`)).json();
  const shapes = (root) => [...root.querySelectorAll("path")].map((p) => p.getAttribute("d"));
  const gist = (root) => [root.textContent.trim(), ...shapes(root)].join();
  return ["board", "log"].every((id) => {
    const drawn = Object.assign(document.createElement("div"), { innerHTML: fresh.regions[id] });
    return gist(drawn) === gist(document.getElementById(id));
  });
}"""


def move_elsewhere(seat, rng):
    """As from another device."""
    table = seat.table
    action = table.state.to_text(rng.choice(table.state.legal_actions()))
    body = {"version": table.version_for(0), "action": action}
    assert seat.page.request.post(f"/api/tables/{seat.id}/moves", data=body).ok


def test_a_page_follows_by_patches_alone_and_mends_itself_when_one_is_lost(site):
    game, rng, lose, sockets = guildhall.load("gamma-guild"), guildhall.Rng(1), [], []
    first = site.start(game)
    page, fetched = site.page(key=first.key), []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda m: lose.pop() if lose else socket.send(m))

    page.route_web_socket("**/live?*", relay)
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"/tables/{first.id}")
    me = site.seat_of(page)
    assert page.evaluate(SAME, me.id)

    fetched.clear()
    for _ in range(6):
        move_elsewhere(me, rng)
        me.settle()
    assert not [url for url in fetched if "/frame?" in url or "/art/" in url]
    assert page.evaluate(SAME, me.id)

    lose.append("the next")
    move_elsewhere(me, rng)
    while lose:
        page.wait_for_timeout(20)
    for _ in range(2):
        move_elsewhere(me, rng)
        me.settle()
        expect(page.locator("main[data-live=true]")).to_have_count(1)
    assert page.evaluate(SAME, me.id)
    assert len(sockets) == 2


def test_a_page_plays_with_no_socket_and_no_sheet_of_art(site):
    first = site.start(guildhall.load("gamma-guild"))
    page = site.page(key=first.key)
    page.route_web_socket("**/live?*", lambda socket: socket.close())
    page.route("**/art/**", lambda route: route.abort())
    page.goto(f"/tables/{first.id}")
    me = Seat(page, site.tables, first.id, first.key).settle()

    me.play(me.state.legal_actions()[0])

    assert page.evaluate(SAME, me.id)
