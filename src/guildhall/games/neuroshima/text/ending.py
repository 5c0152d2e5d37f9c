"""Sentences for scores and for the end."""

from guildhall.core.bits import lowest, members, several
from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import facts, modes
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.ending import one_side, points
from guildhall.games.neuroshima.text.words import players


def worded(board: Board, fact: facts.Fact, resigned: int) -> list[Event] | None:
    match fact:
        case facts.Scores(seat, gained):
            change = f"{'scores' if gained > 0 else 'loses'} {count(abs(gained), 'point')}"
            text = sentence("{} {}, and has {}.", who(seat), change, points(board, seat))
            return [Event(text, "score")]
        case facts.Out(seat):
            return [Event(who(seat) + " is out, and that army leaves the board.", "out")]
        case facts.Tied():
            tie = "The HQs are tied." if board.lineup.seats == 2 else "The lead is tied."
            return [Event(f"{tie} Each player has one more turn, and then one more battle.", "end")]
        case facts.GameEnds(leaders, contenders, deadlocked):
            stuck = [Event("The full board is deadlocked, so the game ends.", "end")] * deadlocked
            return [*stuck, Event(verdict(board, leaders, contenders, resigned), "end")]
    return None


def resignations(seats: int) -> str:
    return players(seats) + (" have resigned." if several(seats) else " has resigned.")


def verdict(board: Board, leaders: int, contenders: int, resigned: int = 0) -> str:
    fallen, lineup = board.reserves.fallen_hqs, board.lineup
    best, others = points(board, lowest(leaders)), contenders & ~leaders
    named = leaders & ~resigned  # A partner who resigned shares no win.
    if not one_side(board, leaders):
        if lineup.seats == 2:
            both = "are destroyed" if fallen else f"stand at {best}"
            return f"Both HQs {both}: a draw."
        if not leaders & ~fallen:
            return sentence("The last HQs fall in one battle: {} draw.", players(leaders))
        return sentence("{} draw, with {} each.", players(leaders), count(best, "point"))
    winners = players(named) + (" win" if several(named) else " wins")
    lost_an_hq = [seat for seat in members(others) if lineup.team(seat) & fallen]
    if lost_an_hq == members(others) and not leaders & fallen:
        last = lineup.mode == modes.DEATHMATCH
        return winners + (" with the last HQ standing." if last else " by destroying the enemy HQ.")
    if fallen and lineup.mode == modes.ONE_AGAINST_TWO:
        return winners + ", since both sides lost an HQ."
    second = max(points(board, seat) for seat in members(others))
    measure = "points" if lineup.mode == modes.SCORE else "HQ points"
    return winners + f" on {measure}, {best} to {second}."
