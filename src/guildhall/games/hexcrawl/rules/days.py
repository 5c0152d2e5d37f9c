"""Days and turns, and Step 1 of the Prepare Phase: who plays, passes, is away or is skipped."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.core.errors import IllegalAction
from guildhall.core.sentences import who
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import ENDED, PLAY_OR_PASS, SETTING_UP, WEATHER_ROLL
from guildhall.games.hexcrawl.text import camp as story


def dawn(s: Position) -> None:
    if s.day == s.tables.last_day and s.day > 0:
        finish(s)
        return
    s.day += 1
    s.day_used = False
    s.throw(2, WEATHER_ROLL)


def read_weather(s: Position) -> None:
    s.weather = s.tables.seasons[s.season()][s.dice_total()]
    if s.log is not None:
        story.dawned(s)
    _next_turn(s, 0)


def end_turn(s: Position) -> None:
    s.active, s.payer, s.destination = -1, -1, 0
    s.cautious = s.wandering = s.market_left = False
    s.boost = s.tables.no_boost
    if s.goal_reached():
        finish(s)
    else:
        _next_turn(s, s.seat + 1)


def finish(s: Position) -> None:
    s.step = ENDED
    if s.log is not None:
        story.ended(s)


def _next_turn(s: Position, first: i64) -> None:
    seat = _present_from(s, first)
    if seat < 0 and s.day_used:
        dawn(s)
        return
    if seat < 0:  # Nobody has played today, so the day goes round again, or waits.
        seat = _present_from(s, 0)
    s.seat = seat if seat >= 0 else 0
    s.turn += 1
    s.step = PLAY_OR_PASS


def _present_from(s: Position, seat: i64) -> i64:
    while seat < s.tables.players:
        if not has(s.away, seat):
            return seat
        seat += 1
    return -1


def take_seat(s: Position) -> None:
    """To play or pass is to be present, even for a seat that the game was waiting on."""
    s.away &= ~bit(s.seat)
    s.day_used = True


def table_event(s: Position, event: str, seat: i64) -> None:
    in_turn = s.step != SETTING_UP and s.step != WEATHER_ROLL
    waiting = in_turn and s.step == PLAY_OR_PASS and has(s.away, s.seat)
    theirs = in_turn and not waiting and s.seat == seat
    if event in ("join", "return"):
        if not has(s.away, seat):
            raise IllegalAction(f"{who(seat)} is already playing.")
        s.away &= ~bit(seat)
    elif event == "leave":
        if has(s.away, seat):
            raise IllegalAction(f"{who(seat)} is already away.")
        s.away |= bit(seat)
    elif not theirs or s.cautious:
        raise IllegalAction(f"Skip ’em: the game is not waiting for {who(seat)}.")
    story.table_event(s, event, seat)
    if waiting:
        _next_turn(s, 0)
    elif theirs and event in ("leave", "skip"):
        s.cautious = True
