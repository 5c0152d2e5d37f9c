"""A club that uses everything which a database can hold, for a release to freeze."""

import html
import re
from contextlib import contextmanager
from hashlib import sha256
from types import SimpleNamespace
from unittest.mock import patch

from pywebpush import WebPushException

from guildhall.tables import clock
from guildhall.tables.club import access, erasing
from guildhall.tables.replay import replay_of
from guildhall.tables.storage import schema
from guildhall.tables.workers import nudges
from tests.promises.playing import entries_of, hall_on, play_a_turn, play_on
from tests.tables.clients import Browser, Player, ok
from tests.tables.mailbox import SENDER, MailServer, link_in
from tests.tables.server import until
from tests.tables.workers.test_push import subscribe

SLOW = 3 * 24 * 60  # Minutes for a turn.
PUSH = "https://push.invalid"
_OF_A_PERSON = ("me", "me/mail", "me/results", "tables", "open-tables", "ratings?game=neuroshima")
_WORDED = ("label", "result", "waiting_for", "view")  # A later version may put these otherwise.


@contextmanager
def running(database, now=None):
    """A hall whose clock moves only when `now` is set, and whose messages stay on this machine."""
    house = SimpleNamespace(now=now or float(int(clock.now())), pushed=[])

    def push_service_is_down(subscription, message, *_, **__):
        house.pushed.append((subscription["endpoint"], message))
        raise WebPushException("No answer.")

    with (
        patch.object(clock, "source", lambda: house.now),
        patch.object(nudges, "_POLL_SECONDS", 0.05),
        patch("pywebpush.webpush", push_service_is_down),
        MailServer() as house.mail,
    ):
        mail = {"smtp": house.mail.url, "mail_from": SENDER, "public_url": "http://testserver"}
        with hall_on(database, push_services=[PUSH], **mail) as house.hall:
            yield house


def found(house, pack):
    """What is known of the club, and a player at each table whose record is to be kept."""
    hall = house.hall
    ann, bo, cy, phone = (Browser(hall, f"Firefox/{n}.0") for n in range(140, 144))
    for browser, name in ((ann, "Ann"), (bo, "Bob"), (cy, "Cy")):
        browser.post("/me", data={"name": name})
    phone.follow(ann.device_link())
    finished = {"neuroshima-of-three": _with_a_stand_in(ann, bo, cy)}
    house.now += 1  # Lists are in the order of time.
    finished["hexcrawl-live-coals"] = _a_scenario(ann, bo, cy)  # Long enough for landmarks.
    tables = {name: player.id for name, player in finished.items()}
    for make in (_rated, _daily, _with_a_bot, _listed, _hidden, _takeback, _slow):
        house.now += 1
        tables[make.__name__[1:]] = make(ann, bo).id
    house.now += 1
    tables["pictures"] = _with_pictures(cy, pack).id
    ok(bo.post("/api/me", json={"name": "Bo"}))
    erasing.hide_name(hall.site.tables, "Mallory")
    known = {
        "keys": {"ann": ann.key, "bo": bo.key, "cy": cy.key, "phone": phone.key},
        "tables": tables,
        "links": _mail(house, ann, bo) | {"device": cy.device_link()},
    }
    say_once(Player(hall, tables["slow"], bo.key))
    house.now += 1
    tables["push"] = _owe_a_push(house, ann, cy).id
    return known | {"now": house.now, "seen": as_seen(hall, known)}, finished


def as_seen(hall, club):
    """What everyone is told, by the address that tells it."""
    tables, seen = club["tables"], {}
    paths = [f"/api/{path}" for path in (*_OF_A_PERSON, "push")]
    paths += [f"/api/tables/{tables['daily']}/standings"]
    paths += [f"/api/tables/{t}{part}" for t in tables.values() for part in ("", "/pace", "/chat")]
    for name, key in club["keys"].items():
        for path in paths if name != "phone" else paths[:1]:
            answer = Browser(hall, key=key).get(path)
            told = answer.json(object_hook=_unworded) if answer.is_success else answer.status_code
            seen[f"{name} {path}"] = told
    return seen | {
        "entries": {
            name: _digest(repr(entries_of(hall, t)).encode()) for name, t in tables.items()
        },
        "pictures": _pictures(hall, tables["pictures"]),
        "replay": _near_the_end(hall, tables["hexcrawl-live-coals"]),
    }


def say_once(player):
    headers = player.headers | {"Idempotency-Key": "a-key-that-was-sent-before-the-upgrade"}
    ok(player.http.post(f"/api/tables/{player.id}/chat", headers=headers, json={"text": "Once."}))


def _unworded(fields):
    return {name: value for name, value in fields.items() if name not in _WORDED}


def _digest(data):
    return sha256(data).hexdigest()[:16]


def _pictures(hall, table_id):
    tables = hall.site.tables
    pack = tables.store.pictures.fetch(tables.get(table_id).game.pack)
    return {
        name: [_digest(paper), _digest(ok(hall.get(f"/pictures/{name}")).content)]
        for name, paper in pack.pictures.items()
    }


def _near_the_end(hall, table_id):
    """Opening a replay sets landmarks, which a later version must use or pass over."""
    replay = replay_of(hall.site.tables, table_id)
    position = replay.at(replay.last - 3)
    return [position.end, position.state.turn_number(), position.state.legal_actions()]


def _table(game, host, *guests, open_seats=0, **form):
    """The players, in the order of their seats."""
    seats = ["me", *["open"] * (len(guests) + open_seats)]
    form = {"players": len(seats), **{f"seat-{n}": s for n, s in enumerate(seats)}} | form
    sent = host.post(f"/games/{game}", data=form | {"name-0": host.me()["name"]})
    assert sent.status_code == 303, sent.text
    first = Player(host.http, sent.headers["location"].split("/")[-1], host.key)
    if guests:
        first.invite = ok(first.post("/invite")).json()["invite"]
    return [first, *(guest.join(first, guest.me()["name"]) for guest in guests)]


def _with_a_stand_in(*people):
    players = _table("neuroshima", *people, **{"option-mode": "score"})
    hall, away = players[0].http, players[2]
    play_on(players, while_=lambda state: state.actor() != 2)
    ok(away.post("/leave"))
    until(lambda: not hall.site.tables.get(away.id).bot_to_move, "the stand-in's turn")
    ok(away.post("/return"))
    play_on(players)
    assert any(entry.get("stand_in") for entry in away.entries())
    return players[0]


def _a_scenario(*people):
    play_on(players := _table("hexcrawl", *people, **{"option-scenario": "live-coals"}))
    return players[0]


def _rated(*people):
    """The rematch of a rated game, in which nobody has moved yet."""
    ann, bo = _table("neuroshima", *people, rated="on", idle_minutes=SLOW)
    ok(bo.post("/resign"))
    return ann.at(table_id=ok(bo.post("/rematch")).json()["id"])


def _daily(ann, _):
    headers = {"Authorization": f"Bearer {ann.key}"}
    made = ok(ann.http.post("/api/daily", json={"game": "gamma-guild"}, headers=headers)).json()
    ok((player := Player(ann.http, made["id"], ann.key)).post("/resign"))
    return player


def _with_a_bot(ann, _):
    player = ann.start("neuroshima", "Ann", "bot:easy")
    until(lambda: player.look()["actions"], "Ann's turn")
    return player


def _listed(ann, _):
    return _table("gloom", ann, open_seats=2, listed="on", spectators="game", idle_minutes=SLOW)[0]


def _hidden(_, bo):
    (player,) = _table("gloom", bo, open_seats=1, listed="on", spectators="none")
    bo.http.site.tables.change(player.id, lambda draft: access.hide(draft, True))
    return player


def _takeback(*people):
    play_a_turn(players := _table("neuroshima", *people))
    asker = next(player for player in players if not player.look()["actions"])
    ok(asker.post("/takeback", version=asker.look()["version"]))
    return asker


def _slow(*people):
    """It waits for Ann, while Bo is away."""
    ann, bo = players = _table("neuroshima", *people, idle_minutes=SLOW)
    play_a_turn(players)
    play_on(players, while_=lambda state: state.actor() != 0)
    ok(bo.post("/away", until=clock.now() + clock.DAY))
    return ann


def _with_pictures(host, pack):
    page = ok(host.post("/workshop/gamma-guild", files={"files": (pack.name, pack.read_bytes())}))
    cards = html.unescape(re.search(r'name="pack" value="([^"]*)"', page.text)[1])
    play_on(players := _table("gamma-guild", host, pack=cards), 5)
    return players[0]


def _mail(house, ann, bo):
    """Ann's address is confirmed, and Bo's is not. Each has a link that is not yet used."""

    def link(browser, path, address):
        ok(browser.post(path, json={"address": address}))
        return link_in(house.mail.take(address))

    # Notices that are due must lapse while there is no address, or they would pass for links.
    due = schema.outbox.select().where(schema.outbox.c.due <= house.now)
    until(lambda: not house.hall.site.database.rows(due), "the postman")
    assert ann.follow(link(ann, "/api/me/mail", "ann@example.org")).status_code == 303
    return {
        "sign in": link(Browser(house.hall), "/api/sign-in-links", "ann@example.org"),
        "confirm": link(bo, "/api/me/mail", "bo@example.org"),
    }


def _owe_a_push(house, ann, cy):
    players = _table("neuroshima", ann, cy)
    play_on(players, while_=lambda state: state.actor() != 0)
    ok(subscribe(players[1], f"{PUSH}/cy"))
    play_a_turn(players)
    retried = schema.nudges.select().where(schema.nudges.c.tries > 0)
    until(lambda: house.hall.site.database.rows(retried), "a push to fail")
    return players[0]
