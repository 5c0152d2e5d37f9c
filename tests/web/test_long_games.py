"""A long game is read by the page, and gives what reading all of it would."""

import json
import re

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.tables import log, replay, uploads
from guildhall.tables.club import upkeep
from guildhall.tables.model import history
from guildhall.tables.storage import listing, schema
from guildhall.tables.uploads import Opening
from guildhall.tables.workers import errands
from guildhall.web.pages import table as table_pages
from guildhall.web.pages import uploads as upload_pages
from tests.tables.clients import ok, refused, seated


@pytest.fixture(scope="module")
def record():
    match, rng = Match(guildhall.load("hexcrawl", players=2, mode="endless"), 1), guildhall.Rng(1)
    while match.deal() is not None and len(match.steps) < 900:
        note = "The Owls" if match.state.note_prompt(action := match.state.policy(rng)) else None
        match.play(action, note)
    return match.record()


@pytest.fixture
def long_table(hall, record, monkeypatch):
    """Stored in many transactions, with many landmarks."""
    monkeypatch.setattr(uploads, "_AT_ONCE", 60)
    monkeypatch.setattr(replay, "STRIDE", 40)
    monkeypatch.setattr(history, "_TAIL_EVENTS", 20)
    return uploads.open_long_record(hall.site.tables, record, Opening("a key", "a client"))


def test_a_record_stored_in_pieces_is_the_table_that_one_transaction_makes(
    hall, record, long_table
):
    tables = hall.site.tables
    whole = uploads.open_record(tables, record, Opening("a key", "a client"))
    pieces, steps = tables.history(long_table.id)

    assert steps == tables.history(whole.id)[1]
    assert (pieces.room, pieces.tail, pieces.state.view(0)) == (
        whole.room,
        whole.tail,
        whole.state.view(0),
    )
    assert pieces.room.notes


@pytest.mark.parametrize("open_it", [uploads.open_record, uploads.open_long_record])
def test_names_are_tidied_whatever_the_length_of_the_record(open_hall, record, open_it):
    tables, typed = open_hall().site.tables, ["\u202eAnn\x00" + " " * 99, "B" * 99]
    named = record.model_copy(update={"entries": record.entries[:20], "names": typed})

    played = open_it(tables, named, Opening("a key", "", ["me", "open"], {"names": typed}))
    watched = open_it(tables, named, Opening("a key", ""))

    assert [seat.name for seat in played.room.seats] == ["Ann", ""]
    assert [seat.name for seat in watched.room.seats] == ["Ann", "B" * 40]


@pytest.mark.parametrize("seat", [1, None])
def test_any_slice_of_a_history_is_that_slice_of_the_whole_log(hall, long_table, seat):
    steps, rng = hall.site.tables.history(long_table.id)[1], guildhall.Rng(1)
    for end in (None, 500, 0):
        whole = log.lines_of(steps[:end], seat)
        paged = log.History(hall.site.database, long_table, seat, end)
        assert (len(paged), list(paged), list(reversed(paged))) == (len(whole), whole, whole[::-1])
        for _ in range(12):
            a, b = (rng.choice(range(-len(whole) - 5, len(whole) + 5)) for _ in range(2))
            step = rng.choice([1, 1, 3, -2])
            assert paged[a:b:step] == whole[a:b:step]
        assert not whole or (paged[0], paged[-1]) == (whole[0], whole[-1])


def test_a_replay_from_landmarks_is_the_replay_from_the_start(hall, long_table):
    database, marks = hall.site.database, schema.landmarks

    def positions():
        one = replay.Replay(database, long_table)
        found = [one.at(move) for move in (*range(0, one.last, 37), one.last)]
        assert [one.move_after(at.end) for at in found] == [at.move for at in found]
        return [(*at[:3], at.state.view(0)) for at in found]

    mine = marks.c.table_id == long_table.id
    assert len(database.rows(marks.select().where(mine))) > 10
    quick = positions()
    with database.writing() as connection:
        connection.execute(
            marks.update().where(mine, marks.c.move % 2 == 0).values(data=b"damaged")
        )
    assert positions() == quick
    with database.writing() as connection:
        connection.execute(marks.delete().where(mine))
    assert positions() == quick
    assert quick[-1][-1] == long_table.state.view(0)


def test_the_pages_of_the_log_hold_every_line_once(hall, long_table, monkeypatch):
    monkeypatch.setattr(table_pages, "_LOG_PAGE", 100)
    total, numbers, address = (
        long_table.progress.heard[-1],
        [],
        f"/tables/{long_table.id}/log?before=-3",
    )
    while address:
        page = ok(hall.get(address)).text
        numbers += map(int, re.findall(r'data-number="(\d+)"', page))
        later = re.search(r'data-load="([^"]+)">Later', page)
        address = later and later[1]

    assert numbers[: total // 100 * 100] == list(range(total // 100 * 100))
    assert numbers[-100:] == list(range(total - 100, total))


def test_a_long_upload_is_an_errand_and_a_damaged_one_leaves_nothing(
    open_hall, record, monkeypatch
):
    monkeypatch.setattr(upload_pages, "_LONG_BYTES", 1000)
    hall, data = open_hall(), json.loads(record.to_json())

    me = seated(hall, hall.post("/api/records", json={"record": data, "seats": ["me", "me"]}))
    assert me.look()["actions"]
    assert hall.site.tables.get(me.id).room.origin == "continued"

    monkeypatch.setattr(
        errands.Errands, "run", lambda _, work, *more: work(hall.site.tables, *more)
    )
    data["entries"][800] = {"by": 0, "move": "fly"}
    refused(hall.post("/api/records", json={"record": data}), 422, "damaged at move 801")
    refused(hall.post("/api/records", json={"record": data, "seats": 3}), 422, "seats")
    refused(hall.post("/records", files={"record": b"[" * 2000}), 422, "nested")
    assert [row.id for row in hall.site.database.rows(schema.tables.select())] == [me.id]


def test_an_upload_that_is_killed_is_on_no_list_and_is_cleared_away(
    open_hall, new_database, record, monkeypatch, clock
):
    def killed(*written):
        write_ahead(*written)
        raise SystemExit

    tables, write_ahead = open_hall(new_database()).site.tables, uploads.write_ahead
    monkeypatch.setattr(uploads, "write_ahead", killed)
    with pytest.raises(SystemExit):
        uploads.open_long_record(tables, record, Opening("a key", "a client", ["me", "me"]))

    assert tables.database.rows(schema.entries.select())
    assert listing.my_tables(tables.database, "a key") == []
    clock.move(days=tables.limits.unplayed_days + 1)
    upkeep.clear_abandoned(tables)
    assert tables.database.rows(schema.entries.select()) == []
