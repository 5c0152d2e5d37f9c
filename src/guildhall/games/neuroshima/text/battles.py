"""Sentences for a battle. An event with a `board` begins a frame of playback."""

from typing import Any

from guildhall.core.bits import has, members
from guildhall.core.events import Event
from guildhall.core.sentences import sentence
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import battle_state, blows, facts, markers, modes, tiles
from guildhall.games.neuroshima.rules.actions import SHOT
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles
from guildhall.games.neuroshima.rules.initiative import hastened
from guildhall.games.neuroshima.rules.links import haste, helpers, hinderers
from guildhall.games.neuroshima.rules.wounds import NOBODY, life
from guildhall.games.neuroshima.text.words import (
    COMPASS,
    HEXES,
    OUTRIGHT,
    brief,
    briefly,
    in_gambles,
    in_wounds,
    titled,
    unit,
)

# In the order of the causes in rules/position.py.
_BATTLES = (
    "Battle",
    "Battle: the board is full",
    "Battle: the board is still full",
    "The Final Battle",
    "The tie-break battle",
    "Battle",
)
_VERBS = {
    tiles.MELEE: "strikes",
    blows.SHOTGUN: "fires its shotgun at",
    blows.ROCKET: "steers its rocket into",
    blows.DEMOLITION: "demolishes",
}
_SUFFERS = {
    battle_state.VENOM: "{} takes {} from venom.",
    battle_state.HOLE: "{} takes {} from the Hole.",
    battle_state.STRAIN: "{} breaks free, and takes {}.",
}
PRINTED, DEACTIVATED, ZOMBIE = range(3)


def snapshot(board: Board) -> dict[str, Any]:
    """The board in few bytes. A row is a cell, owner, tile, facing, wounds and form."""
    rows = []
    for cell in members(board.occupied | board.founded):
        if has(board.founded, cell):
            floor = board.foundations[cell]
            rows.append([cell, floor.owner, floor.index, 0, 0, PRINTED])
        if has(board.occupied, cell):
            tile = board.tiles[cell]
            form = ZOMBIE if tile.zombie else DEACTIVATED if tile.deactivated else PRINTED
            rows.append(
                [cell, tile.owner, tile.index, board.facing[cell], board.wounds[cell], form]
            )
    shown = [[m.kind, m.owner, m.cell] for m in board.markers if m.kind < markers.GRAVE]
    return {"board": rows, "markers": shown} if shown else {"board": rows}


def _say(text: str, kind: str = "reason", seat: int | None = None, **data: Any) -> Event:
    return Event(text, kind, seat, data=data)


def worded(board: Board, fact: facts.Fact) -> list[Event] | None:
    match fact:
        case facts.Phase(number, due):
            return _phase(board, number, due)
        case facts.Casualties(dead, wounded):
            return _casualties(board, dead, wounded)
        case facts.Dismissed(phase, cells):
            unpaid = " is not paid, and is discarded."
            return [
                _say(f"Before Initiative {phase}", "phase", **snapshot(board), acting=[]),
                *(_say(unit(board, cell) + unpaid, "fall", at=cell) for cell in members(cells)),
            ]
    event = _attack(board, fact) or _order(board, fact) or _consequence(board, fact)
    return [event] if event else None


def _phase(board: Board, number: int, due: int) -> list[Event]:
    acting = members(due & ~blows.cannot_attack(board))
    events = [_say(f"Initiative {number}", "phase", **snapshot(board), acting=acting, phase=number)]
    for cell in members(due):
        if has(board.netted, cell):
            reason = "is netted and cannot attack"
            if board.tiles[cell].has(tiles.NEEDS_POWER) and not helpers(board, cell, tiles.POWER):
                reason = "has no power and cannot attack"
        elif cell not in acting:
            reason = "is paralyzed and cannot attack"
        else:
            reason = _timing(board, cell, number)
        events += [_say(unit(board, cell) + f" {reason}.")] if reason else []
    return events


def _timing(board: Board, cell: int, number: int) -> str:
    change = haste(board, cell)
    if number not in [hastened(printed, change) for printed in board.tiles[cell].initiative]:
        return (
            f"has an extra attack from {briefly(board, helpers(board, cell, tiles.EXTRA_ATTACK))}"
        )
    faster = briefly(board, helpers(board, cell, tiles.INITIATIVE))
    slower = briefly(board, hinderers(board, cell, tiles.SLOW))
    causes = [f"sped up by {faster}"] * bool(faster) + [f"slowed by {slower}"] * bool(slower)
    return f"is {' and '.join(causes)}" if causes else ""


def _casualties(board: Board, dead: int, wounded: int) -> list[Event]:
    events = [_say(unit(board, cell) + " is destroyed.", "fall", at=cell) for cell in members(dead)]
    for cell in members(wounded):
        if not has(board.hqs, cell):
            events.append(_say(unit(board, cell) + " survives by its Toughness."))
        elif board.lineup.mode != modes.SCORE:
            left = count(life(board, cell), "hit point")
            events.append(_say(unit(board, cell) + f" has {left} left."))
    return events


def _order(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.BattleBegins(cause):
            return _say(_BATTLES[cause], "heading", **snapshot(board), battle=True)
        case facts.BattleEnds():
            return _say("The battle is over.", "battle-over", **snapshot(board))
        case facts.ContractPaid(phase, cell):
            text = sentence(
                "Before Initiative {}, the Contract of {} is paid: {}.",
                *(phase, unit(board, cell), in_gambles(board.tiles[cell].cost)),
            )
            return _say(text, "gambles", board.side(cell))
        case facts.Converts(cell, attack):
            change = "a shot into melee" if attack >= SHOT else "melee into a shot"
            text = unit(board, cell) + f" turns {change} to the {COMPASS[attack % 6]}."
            return _say(text, "reason", board.side(cell))
        case facts.Transforms(cell, direction):
            text = unit(board, cell) + f" makes its shot to the {COMPASS[direction]} a Gauss shot."
            return _say(text, "reason", board.side(cell))
        case facts.RocketMisses(cell):
            return _say(unit(board, cell) + " steers its rocket wide.", "reason", board.side(cell))
        case facts.Charges(origin, cell):
            text = unit(board, origin) + f" Charges onto {HEXES[cell]}."
            return _say(text, "move", board.side(origin), at=cell)
    return None


def _attack(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.Hit():
            return _hit(board, fact)
        case facts.Relayed(shooter, relay, endless):
            loop = ", in a loop without end" if endless else ""
            text = unit(board, relay) + f" relays the shot of {brief(board, shooter)}{loop}."
            return _say(text)
        case facts.Explodes(cell, trap):
            text = unit(board, cell) + (" is sprung, and explodes." if trap else " explodes.")
            return _say(text, "reason", board.side(cell))
        case facts.Fuse(cell, targets):
            return _say(unit(board, cell) + _fuse(board, cell, targets))
        case facts.Blasts(cell, target, wounds, explosives, reflected):
            if not wounds:
                fate = "reflects" if reflected else "is unharmed by"
                text = unit(board, target) + f" {fate} the blast."
            else:
                source = "The Explosives deal" if explosives else "The blast deals"
                text = sentence("{} {} to {}.", source, in_wounds(wounds), unit(board, target))
            return _say(text, "blow", source=cell, at=target, wounds=wounds)
        case facts.Suffers(cell, cause, wounds):
            text = sentence(_SUFFERS[cause], unit(board, cell), in_wounds(wounds))
            return _say(text, "blow", source=cell, at=cell, wounds=wounds)
    return None


def _fuse(board: Board, cell: int, targets: int) -> str:
    if targets:
        return " sets off its Explosives."
    cause = "is netted" if has(board.netted, cell) else "touches no enemy"
    if has(board.marked(markers.PARALYSIS), cell):
        cause = "is paralyzed"
    return f" {cause}, so it neither explodes nor attacks in this battle."


def _hit(board: Board, hit: facts.Hit) -> Event:
    if hit.spared and not hit.reflected:
        return _say(unit(board, hit.cell) + " cannot wound another HQ.")
    gift = tiles.MELEE if hit.weapon == tiles.MELEE else tiles.RANGED
    sums = f" + {hit.bonus} from {briefly(board, helpers(board, hit.cell, gift))}" * (hit.bonus > 0)
    sums += " − 1 for armor" if hit.armored else ""
    sums += f" + {hit.wasted} from Wastes" if hit.wasted else ""
    counted = sums and not hit.spared and hit.victim != NOBODY and hit.wounds < OUTRIGHT
    result = ": " + (in_wounds(hit.wounds) if hit.wounds else "no wound")
    if hit.reflected:
        other = f" onto {brief(board, hit.victim)}" if hit.victim not in (hit.cell, NOBODY) else ""
        result = f", but Reflection turns it back{other}{result}"
    text = sentence(
        "{} {} {}{}{}.",
        *(unit(board, hit.cell), _VERBS.get(hit.weapon, "shoots"), unit(board, hit.target)),
        *(result, f" ({hit.printed}{sums})" if counted else ""),
    )
    turned = hit.reflected and hit.victim != NOBODY
    source, victim = (hit.target, hit.victim) if turned else (hit.origin, hit.target)
    return _say(text, "blow", source=source, at=victim, wounds=hit.wounds)


def _consequence(board: Board, fact: facts.Fact) -> Event | None:
    match fact:
        case facts.Saves(medic, patient, attacker):
            attack = "the attack" + f" of {brief(board, attacker)}" * (attacker != patient)
            text = sentence(
                "{} cancels {} on {}, and is discarded.",
                *(unit(board, medic), attack, brief(board, patient)),
            )
            return _say(
                text, "medic", board.serves(medic), medic=medic, at=patient, source=attacker
            )
        case facts.Heals(cell, friend, wounds):
            text = unit(board, cell) + f" removes {in_wounds(wounds)} from {brief(board, friend)}."
            return _say(text, "heal", at=friend)
        case facts.Devours(cell, hq):
            text = unit(board, cell) + f" devours its kill, and {brief(board, hq)} regains 1 point."
            return _say(text, "heal", at=hq)
        case facts.Succumbs(cell):
            text = unit(board, cell) + " loses its borrowed Toughness and dies of its wounds."
            return _say(text, "fall", at=cell)
        case facts.Spared(tile, to_deck):
            place = "on top of its deck" if to_deck else "to the pool"
            return _say(titled(board.lineup, tile) + f" goes {place}.")
        case facts.Capital(cell, gained):
            return _capital(board, cell, gained)
    return None


def _capital(board: Board, cell: int, gained: int) -> Event:
    seat = board.side(cell)
    if gambles(board, seat) > board.lineup.armies[seat].gamble_limit:  # The calculator's "enough".
        gained = board.tiles[cell].capital
    gain = f"gains {in_gambles(gained)}" if gained else "is at the limit of Gambles"
    text = sentence("Capital: {} destroyed an enemy and {}.", unit(board, cell), gain)
    return _say(text, "gambles", seat)
