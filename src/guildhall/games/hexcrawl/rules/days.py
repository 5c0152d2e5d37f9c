"""Days and turns, and Step 1 of the Prepare Phase: who plays, passes, is away or is skipped."""

from mypy_extensions import i64

from guildhall.core.bits import has, plus, without
from guildhall.games.hexcrawl.rules import barter, coals, crisis, facts, goals, stall
from guildhall.games.hexcrawl.rules.limits import SEASON_DAYS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ENDED,
    ENDING_TURN,
    PLAY_OR_PASS,
    PROWLING_ROLL,
    STRANGER_ROLL,
    WEATHER_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import MARCHING, Tables


def dawn(s: Position) -> None:
    if s.calendar.day == s.calendar.last_day and s.calendar.day > 0:
        finish(s)
        return
    if s.calendar.day > 0:
        goals.spend_day(s)
    s.calendar.day += 1
    s.calendar.day_used = False
    s.throw(2, WEATHER_ROLL)


def season_on(tables: Tables, day: i64) -> i64:
    return (tables.first_season + (day - 1) // SEASON_DAYS) % len(tables.seasons)


def read_weather(s: Position) -> None:
    s.calendar.weather = s.tables.seasons[season_on(s.tables, s.calendar.day)][s.dice.total()]
    if s.heard():
        s.report(facts.Dawned(s.calendar.weather.row, s.dice.faces()))
    if s.tables.rulings.goal_follows_parties:
        goals.resize(s, True)
    if not s.tables.campaign:
        open_day(s)
        return
    if s.tables.coal >= 0:
        coals.tend(s)
    if stall.oldest_fair_lot(s) is None:
        crisis.stir(s)
    else:
        s.throw(1, STRANGER_ROLL)


def open_day(s: Position) -> None:
    """Those who passed yesterday have been spared this dawn too."""
    s.guild.passed = 0
    if s.calendar.doom:
        finish(s)
    else:
        _next_turn(s, 0)


def sit_out(s: Position) -> None:
    s.guild.passed = plus(s.guild.passed, s.seat)
    s.step = ENDING_TURN


def end_turn(s: Position) -> None:
    s.turn.active, s.turn.payer, s.turn.destination = -1, -1, 0
    s.turn.cautious = s.turn.wandering = s.visit.over = False
    s.turn.boost = s.tables.no_boost
    s.turn.pace, s.turn.uses, s.turn.offers, s.turn.tellings = MARCHING, 0, 0, 0
    s.turn.changed_trust = False
    if s.commons.asks:
        barter.lapse(s)
    if s.goal_reached() or s.calendar.doom:
        finish(s)
    else:
        _next_turn(s, s.seat + 1)


def finish(s: Position) -> None:
    s.step = ENDED
    if s.heard():
        s.report(facts.Ended(s.goal_reached(), s.tables.endless, s.calendar.doom))


def result(s: Position) -> int:
    """All win or lose together, and the endless mode ends in a draw."""
    return 0 if s.tables.endless else 1 if s.goal_reached() else -1


def _next_turn(s: Position, first: i64) -> None:
    seat = _present_from(s, first)
    if seat < 0 and s.calendar.day_used:
        dawn(s)
        return
    if seat < 0:  # Nobody has played today, so the day goes round again, or waits.
        seat = _present_from(s, 0)
    s.seat = seat if seat >= 0 else 0
    s.calendar.turns += 1
    s.step = PLAY_OR_PASS


def _present_from(s: Position, seat: i64) -> i64:
    while seat < s.tables.players:
        if not has(s.guild.away, seat):
            return seat
        seat += 1
    return -1


def take_seat(s: Position) -> None:
    """To play or pass is to be present, even for a seat that the game was waiting on."""
    s.guild.away = without(s.guild.away, s.seat)
    s.guild.passed = without(s.guild.passed, s.seat)
    s.calendar.day_used = True


def is_waiting(s: Position) -> bool:
    """Whether everyone is away."""
    return s.step == PLAY_OR_PASS and has(s.guild.away, s.seat)


def is_turn_of(s: Position, seat: i64) -> bool:
    at_dawn = WEATHER_ROLL <= s.step <= PROWLING_ROLL
    in_turn = s.calendar.day > 0 and not at_dawn
    return in_turn and not is_waiting(s) and s.seat == seat


def allows_event(s: Position, event: str, seat: i64) -> bool:
    if event == "skip":
        return is_turn_of(s, seat) and not s.turn.cautious
    return has(s.guild.away, seat) != (event == "leave")


def table_event(s: Position, event: str, seat: i64) -> None:
    waiting, theirs = is_waiting(s), is_turn_of(s, seat)
    if event == "leave":
        s.guild.away = plus(s.guild.away, seat)
    elif event != "skip":
        s.guild.away = without(s.guild.away, seat)
    s.report(facts.TableEvent(event, seat))
    unplayed = s.calendar.day == 1 and not s.calendar.day_used and s.step == PLAY_OR_PASS
    if unplayed and s.tables.rulings.goal_follows_parties:
        goals.resize(s, False)  # A table empties its open seats just after the first dawn.
    if waiting:
        _next_turn(s, 0)
    elif theirs and event in ("leave", "skip"):
        s.turn.cautious = True
