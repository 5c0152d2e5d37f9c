"""Where a shot goes: down its line, and on through the friends that relay it."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, members, rest, without
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.battle_state import UNSTOPPABLE, WHOLE, Battle
from guildhall.games.neuroshima.rules.blows import GAUSS_SHOT, hit, reflects, separate, side_hit
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import CELLS, OFF_BOARD, line, nearest
from guildhall.games.neuroshima.rules.tiles import RELAY

_MOST_COPIES: Final = 100  # More than any unit survives, even past every Medic.


def relays_of(board: Board, seat: i64) -> i64:
    """A side's units that take shots in. A netted one lets them pass over."""
    relays = board.having(RELAY)
    return relays & board.friends(seat) & ~board.netted if relays else i64(0)


def _catcher(board: Board, relays: i64, origin: i64, direction: i64) -> i64:
    """The first relay in a line that turns an `in` side to the shot."""
    relays &= line(origin, direction)
    while relays:
        relay = nearest(origin, direction, relays)
        if has(board.tiles[relay].ins, side_hit(board, relay, direction)):
            return relay
        relays = without(relays, relay)
    return OFF_BOARD


def in_line(board: Board, seat: i64, relays: i64, origin: i64, direction: i64) -> i64:
    """The enemies that a shot passes before it leaves the board or is taken in."""
    enemies = line(origin, direction) & board.enemies(seat)
    relay = _catcher(board, relays, origin, direction)
    return enemies if relay == OFF_BOARD else enemies & ~line(relay, direction)


def shoot(board: Board, battle: Battle, direction: i64, weapon: i64, printed: i64) -> None:
    cell = battle.striker
    seat = board.side(cell)
    relays = relays_of(board, seat)
    targets = in_line(board, seat, relays, cell, direction)
    _fly(board, battle, cell, direction, targets & battle.aimed or targets, weapon, printed, WHOLE)
    if relays:
        first = _next_relay(board, seat, relays, cell, direction, weapon)
        if first != OFF_BOARD:
            _pass_on(board, battle, relays, first, weapon, printed)


def _fly(
    board: Board,
    battle: Battle,
    origin: i64,
    direction: i64,
    targets: i64,
    weapon: i64,
    printed: i64,
    part: i64,
) -> None:
    while targets:
        target = nearest(origin, direction, targets)
        hit(board, battle, origin, target, direction, weapon, printed, part)
        if _stops(board, target, direction, weapon):
            return
        targets = without(targets, target)


def _stops(board: Board, enemy: i64, direction: i64, weapon: i64) -> bool:
    """Only a Gauss shot goes through an enemy, and Reflection ends even that."""
    if weapon != GAUSS_SHOT:
        return True
    return board.lineup.rulings.reflection_reaches_one_hex and reflects(board, enemy, direction)


def _next_relay(
    board: Board, seat: i64, relays: i64, origin: i64, direction: i64, weapon: i64
) -> i64:
    enemies = in_line(board, seat, relays, origin, direction)
    while enemies:
        if _stops(board, lowest(enemies), direction, weapon):
            return OFF_BOARD
        enemies = rest(enemies)
    return _catcher(board, relays, origin, direction)


def exits(board: Board, relay: i64) -> list[int]:
    """The directions in which a relay sends shots on."""
    return [(side + board.facing[relay]) % 6 for side in members(board.tiles[relay].outs)]


def _pass_on(
    board: Board, battle: Battle, relays: i64, first: i64, weapon: i64, printed: i64
) -> None:
    """Follow the copies wave by wave. One that has met more relays than there are is in a loop."""
    seat = board.side(battle.striker)
    arrivals, wave = zeros(CELLS), zeros(CELLS)
    wave[first] = 1
    flying = visited = bit(first)
    endless: i64 = 0
    waves: i64 = 0
    while flying & ~endless:
        if waves >= len(members(visited)):
            endless |= flying
        waves += 1
        following = zeros(CELLS)
        senders, flying = members(flying), 0
        for relay in senders:
            arrivals[relay] += wave[relay]
            for direction in exits(board, relay):
                onward = _next_relay(board, seat, relays, relay, direction, weapon)
                if onward != OFF_BOARD:
                    following[onward] = min(following[onward] + wave[relay], _MOST_COPIES)
                    flying |= bit(onward)
        wave = following
        visited |= flying
    for relay in members(visited):
        loops = has(endless, relay)
        if board.heard is not None:
            board.report(facts.Relayed(battle.striker, relay, loops))
        for direction in exits(board, relay):
            targets = in_line(board, seat, relays, relay, direction)
            for _ in range(1 if loops else min(arrivals[relay], _MOST_COPIES)):
                part = UNSTOPPABLE if loops else separate(battle)
                _fly(board, battle, relay, direction, targets, weapon, printed, part)
