"""Sentences for a turn."""

from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import count, listed
from guildhall.games.neuroshima.rules import facts, tiles
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.tiles import Tile
from guildhall.games.neuroshima.text.words import (
    HEXES,
    brief,
    in_gambles,
    in_wounds,
    pointing,
    unit,
)

_MARKED = (
    " gets a venom marker.",
    " is paralyzed.",
    " is caught in the Steel Net.",
    " is caught in the tentacles.",
)


def worded(board: Board, fact: facts.Fact) -> list[Event] | None:
    if isinstance(fact, facts.Draws):
        return _draws(board, fact)
    event = _hand(fact) or _placing(board, fact) or _moving(board, fact) or _effect(board, fact)
    return [event] if event else None


def _by(seat: int, deed: str, kind: str, card: str = "", **data: int) -> Event:
    return Event(who(seat) + " " + deed + ".", kind, seat, card, data)


def _draws(board: Board, fact: facts.Draws) -> list[Event]:
    drawn = _by(fact.tile.owner, f"draws {fact.tile.name}", "draw")
    if not fact.last:
        return [drawn]
    when = "the opponent's next turn"
    if board.lineup.seats > 2:
        when = f"this turn and {fact.turns_left} more"
    return [drawn, Event(f"That was the last tile. The Final Battle follows {when}.", "last-tile")]


def _discarding(discarded: list[Tile]) -> str:
    return f"discards {listed([tile.name for tile in discarded])} and " if discarded else ""


def _hand(fact: facts.Fact) -> Event | None:
    match fact:
        case facts.TurnBegins(number, seat):
            return Event(sentence("Turn {}: {}", number, who(seat)), "heading", seat)
        case facts.Gains(seat, gambles):
            return _by(seat, f"gains {in_gambles(gambles)}", "gambles")
        case facts.Discards(tile, gambles):
            gain = f" and gains {in_gambles(gambles)}" if gambles else ""
            return _by(tile.owner, f"discards {tile.name}{gain}", "discard")
        case facts.Plays(tile):
            return _by(tile.owner, f"plays {tile.name}", "play", tile.name)
        case facts.Redraws(seat, discarded):
            text = sentence("Unlucky Draw: {} {}draws again.", who(seat), _discarding(discarded))
            return Event(text, "redraw", seat)
        case facts.Dances(seat, discarded):
            return _by(seat, f"{_discarding(discarded)}Dances", "dance")
    return None


def _placing(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.Places(tile, cell):
            way = f", pointing {pointing(tile, board.facing[cell])}" if tile.facings > 1 else ""
            name = f"{tile.name} as a zombie" if tile.zombie else tile.name
            return _by(
                tile.owner, f"places {name} on {HEXES[cell]}{way}", "place", tile.name, at=cell
            )
        case facts.PlacedOnMine(tile, cell):
            deed = f"places {tile.name} on the Mine at {HEXES[cell]}. Both are destroyed"
            return _by(tile.owner, deed, "place", tile.name, at=cell)
        case facts.Displaces(tile, cell, tiles.REPLACEABLE):
            return _by(tile.owner, f"discards {brief(board, cell)} to make room", "discard")
        case facts.Displaces(tile, cell, power):
            price = f"pays {in_gambles(tile.cost)}: " if tile.cost else "gives the order: "
            verb = "boards" if power == tiles.BOARDING else "executes"
            return _by(tile.owner, f"{price}{tile.name} {verb} " + unit(board, cell), "gambles")
        case facts.Pays(cell, paid):
            return _pays(board.tiles[cell], paid)
        case facts.ShufflesBack(tile):
            deed = sentence("{} shuffles {} back into the deck.", who(tile.owner), tile.name)
            return Event("Reconnaissance: " + deed, "return", tile.owner)
        case facts.Sabotaged(tile):
            text = sentence("Sabotage: {} loses {} from the deck.", who(tile.owner), tile.name)
            return Event(text, "sabotage")
    return None


def _pays(tile: Tile, paid: bool) -> Event:
    if paid:
        deed = f"pays {in_gambles(tile.cost)} for the ability of {tile.name}"
        return _by(tile.owner, deed, "gambles")
    text = f"The ability of {tile.name} is not used."
    if tile.lasting:
        text = f"{tile.name} is not paid for, and gets a Deactivation marker."
    return Event(text, "gambles", tile.owner)


def _moving(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.Moves(origin, cell):
            return Event(
                unit(board, origin) + f" goes to {HEXES[cell]}.", "move", data={"at": cell}
            )
        case facts.Turns(seat, cell, facing):
            text = unit(board, cell) + f" turns to point {pointing(board.tiles[cell], facing)}."
            return Event(text, "move", seat, data={"at": cell})
        case facts.Pushes(pusher, victim):
            text = sentence("{} pushes {}.", unit(board, pusher), unit(board, victim))
            return Event(text, "push", board.side(pusher))
        case facts.Drags(hole, victim):
            text = sentence("{} drags in {}.", unit(board, hole), unit(board, victim))
            return Event(text, "push", board.foundations[hole].owner)
        case facts.Swaps(seat, first, second):
            text = unit(board, first) + f" and {brief(board, second)} swap places."
            return Event(text, "move", seat, data={"at": second})
        case facts.TripsMine(cell, killed):
            wounds = board.tiles[cell].exposure
            fate = f"takes {in_wounds(wounds)}" if wounds else "is unharmed"
            text = (
                unit(board, cell) + f" sets off the Mine and {'is destroyed' if killed else fate}."
            )
            return Event(text, "mine", data={"at": cell})
    return None


def _effect(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.Activates(cell, gambles):
            price = f" for {in_gambles(gambles)}" if gambles else ""
            return _by(board.side(cell), f"activates {brief(board, cell)}{price}", "implant")
        case facts.Clears(cell):
            return Event(f"The {board.foundations[cell].name} on {HEXES[cell]} is removed.", "mine")
        case facts.TakenOver(cell):
            text = sentence("{} now fights for {}.", unit(board, cell), who(board.side(cell)))
            return Event(text, "takeover")
        case facts.InstantHits(tile, cell, wounds):
            text = sentence("{} deals {} to {}.", tile.name, in_wounds(wounds), unit(board, cell))
            return Event(text, "blow", data={"at": cell})
        case facts.Marked(kind, cell):
            return Event(unit(board, cell) + _MARKED[kind], "marker", data={"at": cell})
        case facts.HqPays(cell):
            text = unit(board, cell) + f" pays {count(1, 'hit point')}."
            return Event(text, "blow", board.tiles[cell].owner, data={"at": cell})
    return None
