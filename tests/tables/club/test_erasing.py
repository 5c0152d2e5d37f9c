"""A person deletes their name, and the operator hides a name or a table."""

import pytest

from guildhall.cli import main
from guildhall.tables.storage.backup import back_up, restore
from tests.tables.clients import Browser, ok, refused
from tests.tables.storage.rows import every_row


@pytest.fixture
def operate(hall, capsys):
    def run(*words, status=0):
        with pytest.raises(SystemExit, match=str(status)):
            main([*words, "--database", hall.site.settings.database])
        return "".join(capsys.readouterr())

    return run


def everything(hall):
    return repr(every_row(hall.site.settings.database))


def test_a_deleted_name_is_nowhere_in_the_database_and_the_seats_stay(hall):
    zelda = Browser(hall)
    hosts = [hall.table("ambush", "me", "open", names=["Ann"]) for _ in range(2)]
    finished, playing = (zelda.join(host, "Zelda") for host in hosts)
    ok(finished.post("/chat", text="Good game"))
    ok(finished.post("/resign"))
    zelda.post("/me", data={"name": "Quenby"})
    ok(playing.post("/chat", text="Hello"))
    shared = zelda.start("march", "Quenby", "Kid")
    ok(zelda.delete("/api/me"))
    assert "Zelda" not in everything(hall)
    assert "Quenby" not in everything(hall)
    assert zelda.tables() == {finished.id, playing.id, shared.id}
    assert shared.look()["names"] == ["Player 1", "Kid"]
    said = [(line["speaker"], line["text"]) for line in hosts[1].get("/chat").json()]
    assert said == [("Player 2", "Hello")]
    hosts[1].play("rest")
    playing.play("rest")


def test_the_operator_hides_a_name_and_its_look_alikes_while_the_server_runs(hall, operate):
    rude = Browser(hall)
    host = rude.start("march", "Rude Word", "open")
    ok(host.post("/house-rules", listed=True))
    program = hall.table("march", "me", "open", names=["RUDE  w\u043erd"])
    friend = program.friend("Rudy")
    assert "from 1 person and 2 tables" in operate("hide", "name", "rudeword")
    assert "Rude" not in hall.get("/api/open-tables").text + hall.get("/club").text
    assert (rude.me()["name"], friend.look()["names"]) == ("", ["Player 1", "Rudy"])
    for again in (
        rude.post("/api/me", json={"name": "Rude Word"}),
        Browser(hall).post("/me", data={"name": "Rude Word"}),
        friend.post("/preferences", name="rude word"),
        host.spectator().post("/sit", name="Rude Word"),
        hall.post("/api/tables", json={"game": "march", "seats": ["me"], "names": ["Rude Word"]}),
    ):
        refused(again, 422, "cannot be used")
    operate("unhide", "name", "Rude Word")
    ok(rude.post("/api/me", json={"name": "Rude Word"}))


def test_the_operator_takes_a_table_off_the_list_and_its_game_goes_on(hall, operate):
    host = hall.table("march", "me", "open", listed=True)
    operate("hide", "table", f"https://games.example.org/tables/{host.id}/sit")
    assert host.id not in hall.get("/api/open-tables").text
    refused(host.spectator().post("/sit"), 403)
    refused(host.post("/house-rules", listed=True), 403, "operator")
    host.play("step")
    operate("unhide", "table", host.id)
    assert host.id in hall.get("/api/open-tables").text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["hide", "table", "lobby"], "neither a table's id nor its address"),
        (["hide", "table", "0" * 20], "no such table"),
        (["hide", "name", " \u200b"], "Give the name"),
        (["unhide", "name", "Nobody"], "is not hidden"),
    ],
)
def test_the_operators_mistakes_are_named(operate, words, reason):
    assert reason in operate(*words, status=2)


def test_a_backup_keeps_the_club(hall, operate, open_hall, new_database, tmp_path):
    ann = hall.table("ambush", "me", "open", rated=True, names=["Ann"])
    ok(ann.friend("Bob").post("/resign"))
    hall.table("march", "me", "open", listed=True)
    ok(hall.post("/api/daily", json={"game": "march"}))
    operate("hide", "name", "Barred")
    back_up(hall.site.settings.database, tmp_path / "backup")
    restore(tmp_path / "backup", database := new_database())
    later = open_hall(database)
    for path in ("open-tables", "me/results", "ratings?game=ambush", "daily?game=march"):
        was, now = (ok(one.get(f"/api/{path}", headers=ann.headers)) for one in (hall, later))
        assert now.json() == was.json() != []
    refused(later.post("/api/daily", json={"game": "march", "name": "barred"}), 422)
