"""Clearing abandoned tables, and giving the release's finished tables their results."""

from guildhall.tables.club import upkeep
from guildhall.tables.storage import listing, schema
from guildhall.tables.storage.backup import restore
from tests.promises.freezing import STORED
from tests.tables.clients import Browser, ok, refused, seated
from tests.tables.server import until
from tests.tables.workers.test_push import service, subscribe  # noqa: F401


def test_only_a_table_that_never_had_a_move_is_cleared_after_thirty_quiet_days(
    open_hall, new_database, clock
):
    hall = open_hall(new_database())
    empty, joined, talked = (hall.table("march", "me", "open") for _ in range(3))
    moved, undone, resigned = (hall.table("march") for _ in range(3))
    joined.friend("Bob")
    moved.play("step")
    undone.play("step")
    ok(undone.undo())
    ok(resigned.post("/resign"))
    clock.move(days=29)
    upkeep.clear_abandoned(hall.site.tables)
    ok(empty.get())
    ok(talked.post("/chat", text="Still here"))
    clock.move(days=1, minutes=1)
    until(lambda: empty.get().status_code == 404, "the server's own round")
    refused(joined.get(), 404)
    for kept in (talked, moved, undone, resigned):
        ok(kept.get())
    clock.move(days=30)
    upkeep.clear_abandoned(hall.site.tables)
    refused(talked.get(), 404)


def test_a_chore_that_fails_is_logged_and_stops_no_other(open_hall, clock, monkeypatch, caplog):
    monkeypatch.setattr(upkeep, "_POLL_SECONDS", 0.02)
    monkeypatch.setattr(upkeep, "clear_old_mail", lambda _: 1 / 0)
    hall = open_hall()
    until(lambda: "ZeroDivisionError" in caplog.text, "the first round")
    browser = Browser(hall)
    browser.start("march", "Ann")

    clock.move(days=31)

    until(lambda: not browser.person(), "the chores before and after it")


def test_a_person_with_nothing_here_is_forgotten_after_thirty_days_unseen(
    open_hall, new_database, clock
):
    hall = open_hall(new_database())
    gone, visitor, player, ranked = everyone = [Browser(hall) for _ in range(4)]
    for one in everyone:
        ok(one.start("march", "Ann").delete())
    player.start("march", "Ann").play("step")
    body, token = (
        {"game": "march", "seats": ["me"], "rated": True},
        {"Authorization": f"Bearer {ranked.key}"},
    )
    table = seated(hall, hall.post("/api/tables", json=body, headers=token))
    ok(table.post("/resign"))
    ok(table.delete())
    clock.move(days=29)
    ok(visitor.get("/me"))
    upkeep.clear_idle_people(hall.site.tables)
    assert gone.person()
    clock.move(days=2)
    upkeep.clear_idle_people(hall.site.tables)
    assert [bool(one.person()) for one in everyone] == [False, True, True, True]
    assert gone.start("march", "Ann").play("step")


def test_a_program_that_calls_and_a_browser_that_takes_notices_are_remembered(
    open_hall,
    new_database,
    clock,
    service,  # noqa: F811
):
    hall = open_hall(new_database(), push_services=[service.origin])
    program, subscriber = Browser(hall), Browser(hall)
    ok(program.start("march", "Ann").delete())
    table = subscriber.start("march", "Bo")
    ok(subscribe(table, f"{service.origin}/bo"))
    ok(table.delete())

    clock.move(days=29)
    token = {"Authorization": f"Bearer {program.key}"}
    ok(hall.post("/api/me", json={"name": "Ann"}, headers=token))
    clock.move(days=2)
    upkeep.clear_idle_people(hall.site.tables)

    assert [program.person().name, subscriber.person().name] == ["Ann", "Bo"]


def test_the_releases_tables_are_never_cleared_and_gain_their_results(
    open_hall, new_database, clock
):
    restore(STORED / "0.1.0" / "tables.sqlite3", database := new_database())
    hall = open_hall(database)
    tables, unplayed, ended = hall.site.tables, hall.table("march"), hall.table("march")
    ok(ended.post("/resign"))
    with tables.database.writing() as connection:  # Leave only what the release would have kept.
        for table_id in (unplayed.id, ended.id):
            progress = tables.get(table_id).progress.model_dump_json(exclude={"ending", "unplayed"})
            row = schema.tables.update().where(schema.tables.c.id == table_id)
            connection.execute(row.values(progress=progress, unplayed_since=None, serial=100))
        names = [row.id for row in listing.read_rows(connection)]
    (before,) = listing.my_tables(tables.database, ended.token)
    open_hall(database)
    until(lambda: not upkeep.lacking_results(tables.database), "the results")
    (after,) = listing.my_tables(tables.database, ended.token)
    assert (before.result, after.result, after.moved_at) == ("", "Lost", before.moved_at)
    ok(unplayed.post("/chat", text="A change after the upgrade."))
    clock.move(days=400)
    upkeep.clear_abandoned(tables)
    assert all(map(tables.store.serial, names))
