"""What can be measured in one game. Reports, comparisons and targets all use these names."""

from guildhall.core.game import Game
from guildhall.lab.batches import Result

WIN_RATE, DRAWS, UNFINISHED, LENGTH = "win rate", "draws", "unfinished", "length"


def seat_name(seat: int) -> str:
    return f"seat {seat + 1}"


def seat_measures(game: Game, result: Result) -> dict[str, float]:
    if game.cooperative:
        return {WIN_RATE: result.won(0)}
    return {seat_name(seat): result.won(seat) for seat in range(game.players)}


def order_measures(result: Result) -> dict[str, float]:
    seats = sorted(range(len(result.returns)), key=result.place)
    return {order_name(place): result.won(seat) for place, seat in enumerate(seats)}


def order_name(place: int) -> str:
    return f"{place + 1}{('st', 'nd', 'rd', 'th')[min(place, 3)]} to act"


def side_measures(result: Result) -> dict[str, float]:
    """Whether each side won. One that met itself says nothing, and is left out."""
    sides = list(result.sides)
    return {s: result.won(seat) for seat, s in enumerate(sides) if s and sides.count(s) == 1}


def measures(game: Game, result: Result) -> dict[str, float]:
    """All but the length are yes or no."""
    ending = {DRAWS: result.drawn(), UNFINISHED: not result.finished, LENGTH: result.decisions}
    order = {} if game.cooperative else order_measures(result)
    return seat_measures(game, result) | order | side_measures(result) | ending


def title(measure: str) -> str:
    """As in "the win rate of seat 1"."""
    titles = {
        WIN_RATE: "the win rate",
        DRAWS: "the share of draws",
        UNFINISHED: "the share of unfinished games",
        LENGTH: "the length in decisions",
    }
    return titles.get(measure, f"the win rate of {measure}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
