"""Pace, limits, being away and stand-ins."""

import pytest

from guildhall.tables.clock import DAY
from tests.tables.clients import ok, refused
from tests.tables.server import until

THREE_DAYS = 3 * 24 * 60
IN_TIME = 409, "has not kept the table waiting"


def slow_march(hall, friends=1, idle_minutes=THREE_DAYS):
    seats = ["me"] + ["open"] * friends
    ann = hall.table("march", *seats, idle_minutes=idle_minutes, names=["Ann"])
    return ann, *(ann.friend(name) for name in ("Bo", "Cy", "Di")[:friends])


def pace(player):
    return ok(player.get("/pace")).json()


def days_left(player):
    told = pace(player)
    return round((told["deadline"] - told["now"]) / DAY, 2)


def skip(voter, seat=0):
    return voter.post("/votes", kind="skip", seat=seat, turn=voter.look()["turn"])


def test_a_closed_browser_costs_nothing_and_only_an_overrun_does(hall, clock):
    ann, bo, cy = slow_march(hall, 2)
    assert (pace(ann.spectator())["waiting_for"], days_left(ann.spectator())) == (0, 3)

    clock.move(days=2.9)
    refused(skip(bo), *IN_TIME)
    refused(bo.post("/votes", kind="bot", seat=0), *IN_TIME)
    clock.move(days=0.2)
    refused(bo.post("/votes", kind="bot", seat=2), *IN_TIME)  # It is not Cy's turn.
    refused(bo.post("/votes", kind="skip", seat=0, turn=99), 409, "no longer waiting")
    ok(skip(bo))

    assert (pace(cy)["waiting_for"], days_left(cy)) == (1, 3)


def test_a_majority_of_those_present_skips_a_player_once(hall, clock):
    ann, bo, cy, di = slow_march(hall, 3)
    ballot = {"kind": "skip", "seat": 0, "turn": ann.look()["turn"]}
    clock.move(days=4)
    with bo.socket(), cy.socket(), di.socket():
        ok(bo.post("/votes", **ballot))
        ok(bo.post("/votes", **ballot))
        assert ann.look()["actions"]

        ok(cy.post("/votes", **ballot))
        refused(di.post("/votes", **ballot), 409, "no longer waiting")

    assert [e for e in ann.entries() if e.get("event") == "skip"] == [{"by": 0, "event": "skip"}]


def test_with_no_limit_nobody_is_ever_replaced(hall, clock):
    _, bo = slow_march(hall, idle_minutes=0)
    clock.move(days=1000)

    refused(skip(bo), 409, "no limit")
    assert pace(bo)["deadline"] is None


def test_a_step_an_undo_or_talk_does_not_wind_the_clock_up(hall, clock):
    ann, bo = slow_march(hall)
    clock.move(days=2)

    ann.play("step")
    ok(ann.undo())
    ok(ann.post("/chat", text="Soon"))

    assert days_left(bo) == 1


def test_undoing_the_end_of_a_turn_resumes_its_clock(hall, clock):
    ann = hall.table("ambush", "me", "open", idle_minutes=THREE_DAYS)
    ann.friend()
    clock.move(days=2)
    ann.play("rest")
    clock.move(days=2)

    ok(ann.undo())

    assert (pace(ann)["waiting_for"], days_left(ann)) == (0, 1)


@pytest.mark.parametrize(("first", "days"), [(THREE_DAYS, 3), (7 * 24 * 60, 7)])
def test_a_shorter_limit_waits_for_the_next_turn_and_a_longer_does_not(hall, first, days):
    ann, bo = slow_march(hall)

    ok(ann.post("/house-rules", idle_minutes=first))
    ok(ann.post("/house-rules", idle_minutes=24 * 60))

    assert days_left(bo) == days
    assert bo.chat()[-1] == "The host set the pace to 1 day a turn, from the next turn."
    ann.play("roll")
    assert days_left(bo) == 1


@pytest.mark.parametrize("seats", [("me", "open"), ("open", "me")])
def test_the_clock_is_fresh_when_someone_sits_down(hall, clock, seats):
    ann = hall.table("bluff", *seats, idle_minutes=THREE_DAYS)
    clock.move(days=30)
    assert pace(ann)["deadline"] is None

    ann.friend()

    assert days_left(ann) == 3


def test_a_reissued_seat_is_claimed_with_a_fresh_clock(hall, clock):
    ann, _ = slow_march(hall)
    ann.play("roll")
    ticket = ok(ann.post("/seats/1/reissue")).json()["invite"]
    clock.move(days=2)

    ann.friend(invite=ticket)

    assert days_left(ann) == 3


def test_away_stops_the_clock_within_a_bound_that_cannot_be_renewed(hall, clock):
    ann, bo = slow_march(hall)
    refused(ann.post("/away", until=clock() + 15 * DAY), 422, "14 days at most")

    ok(ann.post("/away", until=(back := clock() + 10 * DAY)))

    assert (pace(bo)["away_until"], pace(bo)["longest_absence"]) == ([back, None], 14 * DAY)
    assert bo.chat()[-1] == "Ann is away for about 10 days."
    clock.move(days=12)
    refused(skip(bo), *IN_TIME)
    refused(ann.post("/away", until=clock() + 3 * DAY), 422, "14 days at most")
    clock.move(days=1.1)
    ok(skip(bo))


def test_coming_back_early_starts_the_clock_then(hall, clock):
    ann, bo = slow_march(hall)
    ok(ann.post("/away", until=clock() + 10 * DAY))
    clock.move(days=5)

    ok(ann.post("/away", until=0))

    assert (days_left(bo), pace(bo)["away_until"]) == (3, [None, None])
    refused(ann.spectator().post("/away", until=0), 403)


def test_each_secret_response_has_a_clock_that_only_its_seat_sees(hall, clock):
    ann, bo, cy = hall.ambush("turnip", "shield", "candle")
    ann.play("strike")
    clock.move(9)
    bo.play("pass")
    clock.move(9)

    assert [pace(one)["waiting_for"] for one in (ann, bo, cy)] == [None, None, 2]
    for seat in (1, 2):
        refused(ann.post("/votes", kind="bot", seat=seat), *IN_TIME)
    clock.move(2)
    assert pace(ann)["waiting_for"] == 2
    ok(ann.post("/votes", kind="bot", seat=2))


def test_a_stand_ins_moves_are_marked_and_its_seat_is_taken_back_by_choice(hall, clock):
    ann, bo = slow_march(hall)
    ann.play("step")
    clock.move(days=4)
    ok(bo.post("/votes", kind="bot", seat=0))
    until(lambda: bo.look()["actions"] or bo.look()["over"], "the stand-in's turn")

    mine, *bots = (entry for entry in ann.entries() if entry["by"] == 0 and "move" in entry)
    assert "stand_in" not in mine
    assert {entry["stand_in"] for entry in bots} == {True}
    before, since = ann.page("/log").text.split("Since your last move")
    assert "Stand-in" not in before
    assert since.count("Stand-in bot:") == since.count("Ann") > 0
    ok(ann.page())
    assert pace(bo)["stand_ins"] == [True, False]


def test_the_owner_takes_over_from_a_stand_in_with_a_fresh_clock(hall, clock):
    ann, bo = hall.ambush("turnip", "candle", always_ask=False)
    refused(bo.post("/votes", kind="skip", seat=0, turn=0), 422, "no rule for skipping")
    clock.move(11)
    ok(bo.post("/votes", kind="bot", seat=0))
    until(lambda: "rest" in bo.look()["actions"], "the bot's turn")
    assert "A bot stands in for you" in hall.get("/tables", headers=ann.headers).text

    ok(ann.post("/return"))
    bo.play("rest")

    assert ann.look()["actions"] == ["strike", "rest"]
    refused(bo.post("/votes", kind="bot", seat=0), *IN_TIME)


def test_a_resigned_player_is_not_shown_as_waiting(hall):
    ann = hall.table("bluff", "me", "open", "open")
    ann.friend(), ann.friend()

    ok(ann.post("/resign"))

    (row,) = hall.get("/api/tables", headers=ann.headers).json()
    assert (row["status"], row["resigned"], row["deadline"]) == ("over", True, None)
    assert "You resigned" in hall.get("/tables", headers=ann.headers).text
    assert "You resigned" in ann.page().text
