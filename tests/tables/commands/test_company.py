"""Invitations, the host's powers, absent players, chat and playing again."""

import pytest

import guildhall
from guildhall.tables.tokens import new_token
from tests.tables.clients import Player, ok, refused, seated
from tests.tables.server import until


@pytest.fixture
def later(clock):
    return lambda minutes: clock.move(minutes - clock.ahead() / 60)


def follow(hall, url, key=None, **fields):
    """Opens a private link in a browser, and returns its player."""
    path, token = url.removeprefix("http://testserver").split("#")
    key = key or new_token()
    cookie = {"Cookie": f"guildhall={key}"}
    sent = hall.post(path, data={"token": token} | fields, headers=cookie, follow_redirects=False)
    hall.cookies.clear()
    return Player(hall, sent.headers["location"].split("/")[-1], key) if sent.is_redirect else sent


def test_one_invitation_fills_the_open_seats_and_no_more(hall):
    ann = hall.table("bluff", "me", "open", "open")
    refused(ann.post("/join", invite="guess", name="Eve"), 403, "not valid")

    seats = [ann.friend(name).look()["seat"] for name in ("Bo", "Cy")]

    assert seats == [1, 2]
    assert ann.look()["names"] == ["Player 1", "Bo", "Cy"]
    refused(ann.post("/join", invite=ann.invite), 409, "Every seat is taken")


def test_a_revoked_invitation_stays_dead_when_a_new_one_is_made(hall):
    ann = hall.table("bluff", "me", "open")

    ok(ann.delete("/invite"))
    fresh = ok(ann.post("/invite")).json()["invite"]

    refused(ann.post("/join", invite=ann.invite), 403)
    assert ann.friend(invite=fresh).look()["seat"] == 1


def test_only_the_host_has_the_hosts_powers(hall):
    ann = hall.table("bluff", "me", "open", "open")
    for other in (ann.friend(), ann.spectator()):
        refused(other.delete(), 403, "host")
        refused(other.delete("/invite"), 403, "host")
        refused(other.post("/invite"), 403, "host")
        refused(other.post("/seats/0/reissue"), 403, "host")
        refused(other.post("/seats/2/bot", level="random"), 403, "host")
        refused(other.post("/house-rules", hints=True), 403, "host")


def test_a_lost_seat_is_reissued_in_sight_of_everyone(hall):
    ann = hall.table("bluff", "me", "open")
    bo = ann.friend("Bo")
    hand = bo.look()["view"]
    with bo.socket() as socket:
        socket.receive_json()
        ticket = ok(ann.post("/seats/1/reissue")).json()
        assert socket.receive()["code"] == 4403

    refused(bo.get(), 403)
    assert "The host reissued Bo's seat" in ann.spectator().chat()[-1]
    refused(follow(hall, ticket["url"], ann.token), 403, "may not see another's secrets")
    refused(ann.post("/join", invite=ann.invite), 409, "taken")
    assert ann.friend(invite=ticket["invite"]).look()["view"] == hand
    refused(ann.post("/join", invite=ticket["invite"]), 403)


def test_deleting_a_table_closes_its_sockets(hall):
    ann = hall.table("march")
    with ann.spectator().socket() as socket:
        socket.receive_json()
        ok(ann.delete())
        assert socket.receive()["code"] == 4404
    refused(ann.get(), 404)
    assert hall.get("/api/tables", headers=ann.headers).json() == []


def test_a_private_link_moves_seats_once_and_not_after_a_day(hall, later):
    ann = hall.table("bluff", "me", "open")
    urls = [
        hall.post("/api/device-links", json={}, headers=ann.headers).json()["url"] for _ in "ab"
    ]

    phone = follow(hall, urls[0])

    assert phone.look() == ann.look()
    ok(phone.delete("/invite"))
    refused(follow(hall, urls[0]), 404, "used")
    later(25 * 60)
    refused(follow(hall, urls[1]), 404, "too old")


def test_my_tables_puts_those_waiting_for_me_first(hall):
    key, ids = new_token(), []
    for seats in (["me", "open"], ["open", "me"], ["me", "me"]):
        form = {f"seat-{n}": seat for n, seat in enumerate(seats)}
        sent = hall.post("/games/bluff", data=form, headers={"Cookie": f"guildhall={key}"})
        ids.append(sent.url.path.split("/")[-1])
    Player(hall, ids[2], key).play("stand", "stand")

    listed = hall.get("/api/tables").json()

    assert [(row["id"], row["status"]) for row in listed] == [
        (ids[0], "your turn"),
        (ids[1], "waiting"),
        (ids[2], "over"),
    ]


def test_chat_is_for_players_and_leaves_the_version_alone(hall, open_hall, database, clock):
    ann = hall.table("bluff", "me", "open", names=["Ann"])
    version = ann.look()["version"]

    ok(ann.post("/chat", text="  Good\nluck  "))

    refused(ann.spectator().post("/chat", text="Boo"), 403)
    refused(ann.post("/chat", text=" "), 422)
    assert ann.at(open_hall(database)).get("/chat").json() == [
        {"speaker": "Ann", "text": "Good luck", "at": pytest.approx(clock(), abs=60)}
    ]
    assert ann.look()["version"] == version


def test_a_game_that_takes_latecomers_starts_at_once(hall):
    ann = hall.table("march", "open", "me")
    assert ann.look()["view"]["away"] == [True, False]
    ann.play("roll")

    bo = ann.friend()
    ann.play("roll")

    assert bo.look()["actions"]
    assert [e["event"] for e in ann.entries() if "event" in e] == ["leave", "join"]


def test_nothing_is_played_for_a_seat_that_is_away(hall):
    me = hall.table("march", always_ask=True)
    me.play("camp")
    ok(me.post("/leave"))
    ok(me.post("/preferences", always_ask=False))

    assert me.entries()[-1] == {"by": 0, "event": "leave"}
    ok(me.post("/return"))
    assert me.look()["view"]["away"] == [False]


def test_on_one_deal_a_bot_plays_one_game(hall):
    def played(secret):
        key, game = new_token(), guildhall.load("march", players=2, mode="endless")
        table = hall.site.tables.create(game, ["me", "bot:random"], key, secret=secret)
        me = Player(hall, table.id, key)
        for _ in range(4):
            me.play("roll")
            until(lambda: me.look()["actions"], "the bot's move")
        return me.entries()

    assert played("one") == played("one") != played("another")


def test_bots_do_not_play_an_endless_game_alone(hall):
    me = hall.table("march", "me", "bot:random", options={"mode": "endless"})

    ok(me.post("/leave"))

    table = hall.site.tables.get(me.id)
    assert (table.state.actor(), table.bot_to_move) == (1, "")


def test_everyone_who_asks_for_a_rematch_gets_the_same_table_and_seat(hall):
    ann = hall.table("bluff", "me", "open")
    bo = ann.friend("Bo")
    refused(ann.post("/rematch"), 422, "over")
    ann.play("stand")
    bo.play("stand")

    again = ok(bo.post("/rematch")).json()["id"]

    assert ann.post("/rematch").json()["id"] == again
    assert [one.at(table_id=again).look()["seat"] for one in (ann, bo)] == [0, 1]
    assert hall.site.tables.get(again).secret != hall.site.tables.get(ann.id).secret
    refused(ann.spectator().post("/rematch"), 403)


def test_a_rematch_or_a_new_deal_never_reopens_an_old_game(hall):
    def again(player):
        return player.at(table_id=ok(player.post("/rematch")).json()["id"])

    solo, pair = hall.table("march"), hall.table("bluff", "me", "me")
    ok(solo.post("/resign"))
    assert again(solo).id != again(solo).id

    pair.play("stand", "stand")
    second = again(pair)
    second.play("stand", "stand")
    third = again(pair)
    assert not third.look()["over"]
    assert again(second).id == again(pair).id == third.id


def test_a_solo_deal_can_be_retried_and_shared_as_a_challenge(hall):
    def dice(player):
        player.play(*["roll"] * 12)
        return player.entries()

    me = hall.table("march", options={"mode": "endless"})
    first, url = dice(me), ok(me.post("/challenge")).json()["url"]
    retry = me.at(table_id=ok(me.post("/retry")).json()["id"])
    own = follow(hall, url, me.token)
    ok(me.delete())
    rival = follow(hall, url, name="Bo")

    assert (
        dice(retry)
        == dice(rival)
        == first
        != dice(hall.table("march", options={"mode": "endless"}))
    )
    assert me.id not in url
    origins = [hall.site.tables.get(one.id).room.origin for one in (retry, own, rival)]
    assert origins == ["retry", "retry", "challenge"]
    assert "Retry</span>" in retry.page().text
    refused(hall.table("bluff", "me", "me").post("/retry"), 422, "solo")


def test_a_record_is_uploaded_to_be_watched_or_continued(hall):
    me = hall.table("march")
    me.play("step", "roll", "aim")
    record = me.get("/record").json()

    shown = seated(hall, hall.post("/api/records", json={"record": record}))
    going = seated(hall, hall.post("/api/records", json={"record": record, "seats": ["me"]}))

    assert shown.look()["view"] == going.look()["view"] == me.look()["view"]
    refused(shown.post("/join", invite=shown.invite), 403)
    assert going.play("left")["view"]["miles"] == me.look()["view"]["miles"] + 1
    assert hall.site.tables.get(going.id).secret != hall.site.tables.get(me.id).secret


def test_a_damaged_or_newer_record_is_refused_with_its_place(hall):
    record = hall.table("march").get("/record").json()
    moves = [{"by": 0, "move": "step"}, {"by": 0, "move": "fly"}]

    refused(hall.post("/api/records", json={"record": record | {"entries": moves}}), 422, "move 2")
    refused(hall.post("/api/records", json={"record": record | {"format": 9}}), 422, "version 9")
    refused(hall.post("/records", files={"record": b"{\n"}), 422, "line 2")


def test_a_real_game_takes_latecomers_skips_and_continues_from_its_record(hall, clock):
    ann = hall.table("hexcrawl", "me", "open", "open")
    bo = ann.friend()
    clock.move(11)
    ok(bo.post("/votes", kind="skip", seat=0, turn=bo.look()["turn"]))
    assert bo.look()["actions"]
    ok(bo.post("/leave"))
    for one in (ann, bo):
        ok(one.post("/preferences", reveal=True))
    body = {"record": ann.get("/record").json(), "seats": ["open", "me", "me"]}

    going = seated(hall, hall.post("/api/records", json=body))

    state = hall.site.tables.get(going.id).state
    assert [state.is_away(seat) for seat in range(3)] == [True, False, False]
    assert going.look()["actions"]
    ok(bo.post("/return"))
