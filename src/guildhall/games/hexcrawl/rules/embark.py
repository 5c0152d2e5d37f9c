"""The Embark Phase: scouting, moving, and what a party does as it arrives."""

from guildhall.games.hexcrawl.rules import (
    barter,
    buildings,
    facts,
    information,
    odds,
    rolls,
    rumours,
    towns,
)
from guildhall.games.hexcrawl.rules.actions import MOVE_ON, WORK
from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ARRIVING,
    ENDING_TURN,
    MEETING,
    SETTLING,
    TALE_ROLL,
    WORKING,
)
from guildhall.games.hexcrawl.rules.tables import BUILDING, Item
from guildhall.games.hexcrawl.rules.world import Place


def read_scouting(s: Position) -> None:
    rolled = rolls.scouting_margin(s, s.turn.destination, s.dice.total())
    s.turn.margin = rolls.scouting_bonus(s, rolled)
    if s.heard():
        start, end, margin = s.party.where, s.turn.destination, s.turn.margin
        land, ambushed = s.world.terrain(end), rolls.is_ambushed(s, margin)
        s.report(facts.Scouted(odds.thrown(s), start, end, land, margin, ambushed))
    s.party.where = s.turn.destination
    s.step = ARRIVING
    explore(s, s.turn.destination)


def arrive(s: Position) -> None:
    place = s.world.place(s.party.where)
    if place is not None and place.gear:
        _salvage(s, place)
    s.step = SETTLING
    if not s.tables.campaign:
        return
    towns.arrive(s)
    if s.goal_reached():
        s.step = ENDING_TURN
    elif rumours.enter(s):
        s.throw(1, TALE_ROLL)


def _salvage(s: Position, place: Place) -> None:
    party = s.party
    for good in range(len(place.gear)):
        party.stock(good, place.gear[good])
    if s.heard() and (any(place.gear) or not place.items):
        s.report(facts.Salvaged(place.gear))
    left: list[Item] = []
    for item in place.items:
        kept = party.has_room_for(item)
        if kept:
            party.pack(item)
        else:
            left.append(item)
        if s.heard():
            s.report(facts.FoundItem(item.row, kept))
    information.hand_to(s, information.held_at(s, party.where), party)
    emptied = s.world.alter(party.where)
    emptied.gear, emptied.items = [0] * len(place.gear) if left else [], left


def settle(s: Position) -> None:
    s.step = WORKING if len(working_moves(s)) > 1 else MEETING


def working_moves(s: Position) -> list[int]:
    """Building, which ends the step, and in a campaign the town's activities and trade."""
    moves: list[int] = [MOVE_ON]
    if not s.turn.is_camped() or s.turn.pace == BUILDING:
        for kind in range(3):
            if buildings.can_work(s, kind):
                moves.append(WORK + kind)
    if s.tables.campaign:
        towns.add_activities(s, moves)
        buildings.add_stores(s, moves)
        barter.add_offers(s, moves)
    return moves
