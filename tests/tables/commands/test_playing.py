"""Moves, undo and forced moves, on both databases."""

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.loading import game_of
from guildhall.registry import game_ids
from guildhall.tables.model import draft
from tests.tables.clients import Player, ok, refused
from tests.tables.server import until


def test_a_move_is_answered_with_the_new_position_and_pushed_to_everyone(hall):
    ann = hall.table("march", "me", "open")
    bo = ann.friend("Bo")
    with bo.socket() as bos, ann.spectator().socket() as watchers:
        assert bos.receive_json()["actions"] == watchers.receive_json()["actions"] == []

        answer = ann.play("roll")

        assert answer["actions"] == []
        assert bos.receive_json() == bo.look()
        assert bo.look()["actions"] == ["step", "roll", "aim", "camp"]
        assert watchers.receive_json()["version"] == answer["version"]


def test_each_refusal_has_its_status_and_reason_and_changes_nothing(hall):
    ann = hall.table("march", "me", "open")
    bo, before = ann.friend(), ann.look()

    refused(ann.try_move("step", version=before["version"] - 1), 409, "moved on")
    refused(bo.try_move("step"), 403, "not your turn")
    refused(ann.spectator().try_move("step"), 403, "no seat")
    refused(ann.try_move("fly"), 422, "Nobody can fly.")
    refused(ann.try_move("dance"), 422, "not a move here")
    refused(ann.get(seat=1), 403, "not your seat")
    refused(Player(hall, ann.id, "stolen").get(), 403, "holds no seat")
    refused(Player(hall, "0" * 20).get(), 404, "no such table")
    assert ann.look() == before


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"game": "marsh", "seats": ["me"]}, "Did you mean 'march'?"),
        ({"game": "march", "seats": []}, "1 to 4 players, not 0"),
        ({"game": "march", "seats": ["you"]}, '"me", "open" or "bot:LEVEL"'),
        ({"game": "march", "seats": ["bot:os:system"]}, "no bot level"),
        ({"game": "march", "seats": ["me"], "options": {"pack": "cards"}}, "no option 'pack'"),
        ({"game": "march"}, "seats"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(open_hall, body, words):
    refused(open_hall().post("/api/tables", json=body), 422, words)


def test_a_token_with_several_seats_sees_the_one_to_act_unless_it_names_another(hall):
    both = hall.table("bluff", "me", "me")
    both.play("stand")

    assert (both.look()["seat"], both.look()["actions"]) == (1, ["stand", "swap"])
    assert (both.look(seat=0)["seat"], both.look(seat=0)["actions"]) == (0, [])
    assert both.look(seat=0)["view"]["card"] != both.look(seat=1)["view"]["card"]


def test_the_table_makes_a_move_with_one_option_unless_asked_not_to(hall):
    me = hall.table("march")
    assert "step" in me.play("camp")["actions"]
    assert me.entries()[-1] == {"by": 0, "move": "wake", "auto": True}

    ok(me.post("/preferences", always_ask=True))
    assert me.play("camp")["actions"] == ["wake"]

    ok(me.post("/preferences", always_ask=False))
    assert "step" in me.look()["actions"]


def test_several_moves_are_made_together_or_not_at_all(hall):
    me = hall.table("march")

    refused(me.post("/moves", version=0, actions=["step", "fly"]), 422, "fly")
    assert me.entries() == []
    answer = ok(me.post("/moves", version=0, actions=["camp", "aim", "left"])).json()

    assert (answer["version"], answer["view"]["miles"]) == (1, 2)


def test_nothing_rides_behind_a_roll_so_a_refusal_cannot_show_the_die(hall):
    me = hall.table("march")

    refused(me.post("/moves", version=0, actions=["roll", "step"]), 422, "after 'roll'")
    assert me.entries() == []


def test_undo_takes_back_a_whole_move_as_a_new_version(hall):
    me = hall.table("march")
    me.play("step", "camp", "aim", "left")

    versions, miles = [me.look()["version"]], []
    while me.undo().is_success:
        versions.append(me.look()["version"])
        miles.append(me.look()["view"]["miles"])

    assert miles == [2, 1, 0]
    assert versions == [4, 5, 6, 7]
    assert me.entries() == []


def test_undo_stops_at_a_die_and_at_another_seats_move(hall):
    ann = hall.table("march", "me", "open")
    bo = ann.friend()
    ann.play("roll")
    refused(ann.undo(), 422, "Nothing to undo")
    bo.play("step")

    refused(ann.undo(), 422, "Nothing to undo")
    ok(bo.undo())
    refused(bo.undo(), 422, "Nothing to undo")


def test_a_double_click_on_undo_takes_back_one_move(hall):
    me = hall.table("march")
    version = me.play("step", "step")["version"]

    ok(me.post("/undo", version=version))
    refused(me.post("/undo", version=version), 409)
    assert me.look()["view"]["miles"] == 1


def test_undo_reaches_back_past_snapshots(hall, open_hall, database, monkeypatch):
    monkeypatch.setattr(draft, "SNAPSHOT_EVERY", 2)
    me = hall.table("march")
    me.play(*["step"] * 7)
    for _ in range(6):
        ok(me.undo())
    me.play("aim", "left", "roll")

    assert me.at(open_hall(database)).look() == me.look()
    assert [entry["move"] for entry in me.entries()[:4]] == ["step", "aim", "left", "roll"]


def test_a_note_is_kept_as_one_line_and_goes_with_its_move_on_undo(hall):
    me = hall.table("march")
    me.play("camp", note="Old\n camp\x1b\x00")
    me.play("camp", note="New camp")
    refused(me.try_move("camp", note="x" * 281), 422, "280 characters")

    ok(me.undo())

    assert me.entries()[0]["note"] == "Old camp"
    assert hall.site.tables.get(me.id).room.notes == {"camp": "Old camp"}


def test_resigning_loses_and_a_bot_plays_on_where_others_do(hall):
    ann = hall.table("bluff", "me", "open", "open")
    bo, cy = ann.friend(), ann.friend()

    ok(ann.post("/resign"))
    until(lambda: bo.look()["actions"], "the bot's move")
    ok(ann.post("/return"))
    assert hall.site.tables.get(ann.id).room.seats[0].bot
    ok(cy.post("/resign"))

    assert bo.look()["returns"] == [-1, 1, -1]
    refused(bo.try_move("stand"), 409, "over")


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_plays_at_a_table_and_its_record_replays(hall, open_hall, database, game_id):
    game, rng = guildhall.load(game_id), guildhall.Rng(1)
    me = hall.table(game_id, *["me"] * game.players)
    for turn in range(40):
        if (position := me.look())["over"]:
            break
        me.play(rng.choice(position["actions"]))
        if turn % 5 == 0:
            assert me.undo().status_code in (204, 422)
    ok(me.post("/preferences", reveal=True))

    record = Record.from_json(me.get("/record").text)
    state = Match.resume(game_of(record), record.entries).state
    assert state.view(None) == hall.site.tables.get(me.id).state.view(None)
    assert me.at(open_hall(database)).look() == me.look()
    for path in ("", "/frame?seat=0", "/replay?at=9", "/log", "/menu/players", "/menu/settings"):
        ok(me.page(path))
    for path in ("", "/rules"):
        ok(hall.get(f"/games/{game_id}{path}"))
