"""Days and turns, and Step 1 of the Prepare Phase: who plays, passes, is away or is skipped."""

from mypy_extensions import i64

from guildhall.core.bits import has, plus, without
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.limits import SEASON_DAYS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ENDED, PLAY_OR_PASS, SETTING_UP, WEATHER_ROLL
from guildhall.games.hexcrawl.rules.tables import Tables


def dawn(s: Position) -> None:
    if s.calendar.day == s.tables.last_day and s.calendar.day > 0:
        finish(s)
        return
    s.calendar.day += 1
    s.calendar.day_used = False
    s.throw(2, WEATHER_ROLL)


def season_on(tables: Tables, day: i64) -> i64:
    return (tables.first_season + (day - 1) // SEASON_DAYS) % len(tables.seasons)


def read_weather(s: Position) -> None:
    s.calendar.weather = s.tables.seasons[season_on(s.tables, s.calendar.day)][s.dice.total()]
    if s.heard():
        s.report(facts.Dawned(s.calendar.weather.row, s.dice.faces()))
    _next_turn(s, 0)


def end_turn(s: Position) -> None:
    s.turn.active, s.turn.payer, s.turn.destination = -1, -1, 0
    s.turn.cautious = s.turn.wandering = s.visit.over = False
    s.turn.boost = s.tables.no_boost
    if s.goal_reached():
        finish(s)
    else:
        _next_turn(s, s.seat + 1)


def finish(s: Position) -> None:
    s.step = ENDED
    if s.heard():
        s.report(facts.Ended(s.goal_reached(), s.tables.endless))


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
    s.calendar.day_used = True


def is_waiting(s: Position) -> bool:
    """Whether everyone is away."""
    return s.step == PLAY_OR_PASS and has(s.guild.away, s.seat)


def is_turn_of(s: Position, seat: i64) -> bool:
    in_turn = s.step != SETTING_UP and s.step != WEATHER_ROLL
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
    if waiting:
        _next_turn(s, 0)
    elif theirs and event in ("leave", "skip"):
        s.turn.cautious = True
