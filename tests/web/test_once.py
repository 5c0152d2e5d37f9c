"""A POST with an Idempotency-Key acts once."""

import pickle
import re
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from guildhall.tables.errors import Unavailable
from guildhall.tables.receipts import keeping
from guildhall.tables.storage import receipts, schema
from guildhall.web.once import Once
from guildhall.web.pages import uploads
from tests.tables.clients import Browser, Player, ok, refused, seated
from tests.tables.server import until
from tests.tables.storage.rows import every_row

NEW = {"game": "bluff", "seats": ["me", "open", "open"]}


class Keyed:
    """Sends one request as often as it is asked to."""

    def __init__(self, path, caller=None, **content):
        self.path, self.content, self.key = path, content, str(uuid.uuid4())
        self.headers = {"Idempotency-Key": self.key} | (caller.headers if caller else {})

    def to(self, hall, **changed):
        sending = {"url": self.path, "headers": self.headers} | self.content | changed
        sent = hall.post(follow_redirects=False, **sending)
        hall.cookies.clear()
        return sent

    def twice(self, hall):
        first, second = self.to(hall), self.to(hall)
        assert first.status_code < 400, first.text
        assert outcome(second) == outcome(first)
        return second


def outcome(sent):
    return sent.status_code, sent.text, sent.headers.get("location"), sent.cookies.get("guildhall")


def count(hall, table=schema.tables):
    return hall.site.database.rows(sa.select(sa.func.count()).select_from(table))[0][0]


@pytest.fixture(params=["answered", "cut off"])
def ending(request, monkeypatch):
    """The first sending ends well, or the server dies between its change and its answer."""
    if request.param == "cut off":
        monkeypatch.setattr(Once, "_keep", lambda *_: None)


def test_a_program_creates_joins_moves_and_talks_once(hall, ending):
    before = count(hall)
    ann = seated(hall, Keyed("/api/tables", json=NEW).twice(hall))
    api = f"/api/tables/{ann.id}"
    joined = Keyed(f"{api}/join", json={"invite": ann.invite, "name": "Bo"}).twice(hall).json()
    Keyed(f"{api}/moves", ann, json={"version": 0, "action": "stand"}).twice(hall)
    Keyed(f"{api}/chat", ann, json={"text": "Hello"}).twice(hall)

    assert count(hall) == before + 1
    assert Player(hall, ann.id, joined["token"]).look()["seat"] == joined["seat"] == 1
    assert ann.look()["version"] == 1
    assert ann.chat() == ["Bo sat down.", "Hello"]
    ticket = Keyed(f"{api}/seats/1/reissue", ann).twice(hall).json()
    assert ann.friend(invite=ticket["invite"]).look()["seat"] == 1


def test_records_retries_and_new_deals_are_made_once(hall, ending):
    me = hall.table("march")
    ok(me.post("/resign"))
    before = count(hall)

    Keyed(f"/api/tables/{me.id}/retry", me).twice(hall)
    Keyed(f"/api/tables/{me.id}/rematch", me).twice(hall)
    seated(hall, Keyed("/api/records", json={"record": me.get("/record").json()}).twice(hall))
    Keyed("/records", files={"record": me.get("/record").content}).twice(hall)

    assert count(hall) == before + 4


def test_an_errand_saves_the_receipt_with_a_long_record(open_hall, monkeypatch):
    def dies_afterwards(tables, work, *arguments):
        with keeping(None):
            work(tables, *pickle.loads(pickle.dumps(arguments)))  # As another process would.
        raise Unavailable("The server died.")

    hall = open_hall()
    record = hall.table("march").get("/record").json()
    monkeypatch.setattr(uploads, "_LONG_BYTES", 0)
    monkeypatch.setattr(hall.site.errands, "run", partial(dies_afterwards, hall.site.tables))

    me = seated(hall, Keyed("/api/records", json={"record": record, "seats": ["me"]}).twice(hall))

    assert (count(hall), me.look()["seat"]) == (2, 0)


def test_a_newcomers_forms_give_one_seat_and_one_cookie(hall, ending):
    ann = hall.table("march", "me", "open", "open")
    joining = Keyed(f"/tables/{ann.id}/join", data={"token": ann.invite, "name": "Bo"})
    cookie = joining.twice(hall).cookies["guildhall"]
    with_it = joining.headers | {"Cookie": f"guildhall={cookie}"}
    assert joining.to(hall, headers=with_it).cookies["guildhall"] == cookie
    bo = Player(hall, ann.id, cookie)
    assert (bo.look()["seat"], bo.look()["names"][1:]) == (1, ["Bo", "Player 3"])

    url = Keyed("/api/device-links", bo, json={}).twice(hall).json()["url"]
    phone = Keyed("/seats", data={"token": url.partition("#")[2]}).twice(hall).cookies["guildhall"]

    assert Player(hall, ann.id, phone).look()["seat"] == 1
    assert len(hall.get("/api/me", headers=bo.headers).json()["devices"]) == 2


def test_a_late_repeat_does_not_undo_what_came_after(hall, ending):
    ann = hall.table("bluff", "me", "open")
    idle = Keyed(f"/api/tables/{ann.id}/house-rules", ann, json={"hints": False})
    ok(idle.to(hall))
    ok(ann.post("/house-rules", hints=True))

    ok(idle.to(hall))

    assert hall.site.tables.get(ann.id).room.hints


def test_a_repeated_move_shows_its_own_seat_and_only_while_it_is_held(hall):
    both = hall.table("bluff", "me", "me")
    move = Keyed(f"/api/tables/{both.id}/moves", both, json={"version": 0, "action": "stand"})
    assert move.twice(hall).json()["seat"] == 0
    refused(move.to(hall, json={"version": 1, "action": "stand"}), 422, "different request")
    assert both.look()["version"] == 1

    ann = hall.table("bluff", "open", "me")
    bo = ann.friend()
    move = Keyed(f"/api/tables/{bo.id}/moves", bo, json={"version": 0, "action": "stand"})
    ok(move.to(hall))
    ok(ann.post("/seats/0/reissue"))
    refused(move.to(hall), 403, "not your seat")


def test_repeats_that_race_on_two_workers_agree(hall, open_hall, database):
    doors = [hall, open_hall(database)] * 2
    start, before = threading.Barrier(len(doors)), count(hall)

    def race(request):
        def send(door):
            start.wait()
            return request.to(door)

        with ThreadPoolExecutor(len(doors)) as pool:
            answers = list(pool.map(send, doors))
        assert len({outcome(answer) for answer in answers}) == 1
        return ok(answers[0])

    for _ in range(3):
        ann = seated(hall, race(Keyed("/api/tables", json=NEW | {"seats": ["me", "open"]})))
        race(Keyed(f"/api/tables/{ann.id}/join", json={"invite": ann.invite}))
        race(Keyed(f"/api/tables/{ann.id}/moves", ann, json={"version": 0, "action": "stand"}))
    assert count(hall) == before + 3


def test_a_key_belongs_to_one_caller_one_route_and_one_body(hall):
    ann = hall.table("march", "me", "open")
    bo, again = ann.friend(), ann.at(table_id=hall.table("march").id)
    talk = Keyed(f"/api/tables/{ann.id}/chat", ann, content='{"text": "Hi", "seat": null}')
    talk.headers["Content-Type"] = "application/json"
    ok(talk.to(hall))

    ok(talk.to(hall, content='{"seat":null,"text":"Hi"}'))
    refused(talk.to(hall, content='{"text": "Bye"}'), 422, "different request")
    ok(talk.to(hall, headers=talk.headers | bo.headers))
    refused(talk.to(hall, url=f"/api/tables/{again.id}/chat"), 403)

    assert ann.chat()[1:] == ["Hi", "Hi"]


def test_a_stranger_with_a_cookie_does_not_get_a_newcomers_answer(hall):
    start, other = Keyed("/games/march", data={"players": 1}), Browser(hall)
    first = start.to(hall)

    second = start.to(hall, headers=start.headers | other.headers)

    assert second.cookies["guildhall"] == other.key
    assert second.headers["location"] != first.headers["location"]


def test_a_refusal_does_not_use_up_the_key(hall):
    creating = Keyed("/api/tables", json=NEW)
    refused(creating.to(hall, json=NEW | {"seats": ["nobody", "me"]}), 422, "A seat is")
    assert creating.twice(hall).status_code == 201


def test_a_change_is_not_stored_without_its_receipt(hall):
    def fail(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO receipts"):
            raise sa.exc.OperationalError(statement, (), OSError("I/O error"))

    creating, before = Keyed("/api/tables", json=NEW), count(hall)
    sa.event.listen(hall.site.database.engine, "before_cursor_execute", fail)
    refused(creating.to(hall), 503)
    sa.event.remove(hall.site.database.engine, "before_cursor_execute", fail)

    assert count(hall) == before
    creating.twice(hall)
    assert count(hall) == before + 1


def test_a_key_expires_and_then_opens_nothing_old(hall, clock):
    creating = Keyed("/api/tables", json=NEW)
    first = creating.to(hall).json()
    clock.move(hours=23)
    assert creating.to(hall).json() == first

    clock.move(hours=2)
    second = creating.twice(hall).json()

    assert (second["id"] != first["id"], second["token"] != first["token"]) == (True, True)
    hall.site.database.once("expiry", receipts.forget_expired)
    assert count(hall, schema.receipts) == 1


def test_neither_a_key_nor_a_token_is_stored(open_hall, tmp_path):
    creating = Keyed("/api/tables", json=NEW)
    made = creating.twice(open_hall()).json()

    stored = repr(every_row(tmp_path / "tables.sqlite3"))

    assert made["id"] in stored
    assert not any(secret in stored for secret in (creating.key, made["token"], made["invite"]))


def test_every_post_refuses_a_weak_key_and_the_api_describes_the_header(open_hall):
    hall = open_hall()
    posts = [r.path for r in iter_route_contexts(hall.app.routes) if "POST" in (r.methods or ())]
    assert len(posts) > 25
    for path in posts:
        for key in ("1234", "two words " * 4, ""):
            sent = hall.post(re.sub(r"{\w+}", "0", path), headers={"Idempotency-Key": key})
            refused(sent, 422, "random secret")
    for operations in hall.get("/openapi.json").json()["paths"].values():
        if "post" in operations:
            assert operations["post"]["parameters"][-1]["name"] == "Idempotency-Key"


def test_a_key_leaves_each_routes_limit_on_size_as_it_was(open_hall):
    hall, padding = open_hall(), " " * 100_000
    record = hall.table("march").get("/record").text

    assert Keyed("/api/tables", content=padding).to(hall).status_code == 413
    assert Keyed("/api/tables", content=iter([padding.encode()])).to(hall).status_code == 413
    assert Keyed("/records", files={"record": record + padding}).twice(hall).status_code == 303


def test_each_form_comes_with_a_key_of_its_own(open_hall):
    hall = open_hall()
    pages = [hall.get(path).text for path in ("/", "/", "/games/march", "/records", "/seats")]
    keys = [key for page in pages for key in re.findall(r'"idempotency-key" value="(.*?)"', page)]
    assert len(set(keys)) == sum(page.count('method="post"') for page in pages) > len(pages)

    form = {"players": 1, "idempotency-key": keys[0]}
    assert hall.post("/games/march", data=form).url == hall.post("/games/march", data=form).url
    assert count(hall) == 1


def test_the_bots_that_a_request_wakes_are_not_on_its_receipt(hall):
    creating = Keyed("/api/tables", json={"game": "bluff", "seats": ["bot:easy", "me"]})
    me = seated(hall, creating.to(hall))
    until(lambda: me.look()["actions"], "the bot's move")

    with hall.site.database.reading() as connection:
        receipt = receipts.load(connection, f'["{creating.key}", "/api/tables", null]', "")
    assert list(receipt.contents.steps) == ["new table 0"]
