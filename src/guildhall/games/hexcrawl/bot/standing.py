"""How a campaign stands, as named features for a learned evaluation.

Work and time are measured against the spread of luck over the days that are left, and work that
parties can share is divided among them. No feature names a card.
"""

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, rest, size
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.bot import aims, battle, errands, features, routes, values
from guildhall.games.hexcrawl.rules import coals, goals, information, steps, support
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

_CARGO: Final = (
    "time",
    "to find",
    "to bring",
    "walk out",
    "walk back",
    "longest way",
    "unheard",
    "fuel short",
)
_PEACE: Final = (
    "time",
    "to settle",
    "to find",
    "unheard",
    "walk",
    "apart",
    "in hand",
    "reputation",
    "luck",
    "schisms",
    "speaker",
    "gathered",
)
_HALL: Final = ("days", "gold short", "walk")
_BEACONS: Final = (
    "time",
    "walk",
    "fetching",
    "to light",
    "idle",
    "goods short",
    "gold short",
    "kits",
)
_BEAST: Final = ("time", "alive", "health", "health per step", "pieces", "walk", "might")
_KEEPERS: Final = ("odds", "odds at the door", "at the door", "wariness")
_PARTY: Final = (
    "health",
    "stamina",
    "will",
    "wits",
    "luck",
    "skill",
    "combat",
    "gold",
    "goods",
    "items",
    "back ways",
    "spread",
    "hindered",
    "unbuilt",
)
FEATURES: Final = (
    "by hand",
    "left",
    "last days",
    "company",
    "other deeds",
    *[f"cargo: {name}" for name in _CARGO],
    *[f"disputes: {name}" for name in _PEACE],
    *[f"hall: {name}" for name in _HALL],
    *[f"beacons: {name}" for name in _BEACONS],
    *[f"beast: {name}" for name in _BEAST],
    *[f"keepers: {name}" for name in _KEEPERS],
    *[f"party: {name}" for name in _PARTY],
)


def measure(s: Position, seat: i64) -> list[float]:
    parties = [party for party in s.parties if not has(s.guild.away, party.owner)]
    players = goals.parties_in_play(s)
    days, share = _days_left(s), 1 / float(players)
    goal = s.calendar.goal.deeds
    todo = [errands.of(s, party) for party in parties]
    cargo = _cargo(s, parties, todo, days, share) if goal[t.DELIVERED] else [0.0] * len(_CARGO)
    peace = _peace(s, parties, todo, days, share) if goal[t.ACCORDS] else [0.0] * len(_PEACE)
    hall = _hall(s, parties) if s.left_to_do(t.HALLS) else [0.0] * len(_HALL)
    beacons = _beacons(s, seat, parties, days) if goal[t.LIT] else [0.0] * len(_BEACONS)
    beast = _beast(s, parties, days, share) if goal[t.SLAIN] else [0.0] * len(_BEAST)
    other = 4.0 * float(s.left_to_do(t.CLEARED)) + 1.2 * float(s.left_to_do(t.EXPLORED))
    other = (other + 12.0 * float(s.left_to_do(t.COLLAPSED))) * share
    work = other + 4 * cargo[1] + cargo[2] + 4 * peace[1] + 3 * peace[2] + 2 * hall[0]
    work += 5 * beacons[3] + 0.12 * beast[2]
    spread = math.sqrt(days + 1.5)
    measures = [1.0, 1 - share, other, *cargo, *peace, *hall, *beacons, *beast]
    measures += _keepers(s, parties, todo, share)
    measures += _parties(s, parties, players, work)
    by_hand = max(-20.0, min(20.0, 1.2 * (days - work) / spread))
    left = days / float(max(i64(1), s.calendar.last_day))
    return [by_hand, left, *[number / spread for number in measures]]


def _days_left(s: Position) -> float:
    moved = s.turn.destination == s.party.where or s.step == steps.BUILDING_PARTY
    to_move = -float(moved)
    for seat in range(s.seat, s.tables.players):
        to_move += float(not has(s.guild.away, seat))
    return float(s.calendar.last_day - s.calendar.day) + to_move / float(goals.parties_in_play(s))


def _walk(s: Position, party: Party, errand: errands.Errand) -> float:
    if errand.where == 0:
        return 4.0
    wait = s.sites.wakes[errand.site] - s.calendar.day if errand.site >= 0 else i64(0)
    return float(max(distance(party.where, errand.where), wait if wait < 9 else i64(0)))


def _cargo(
    s: Position, parties: list[Party], todo: list[errands.Errand], days: float, share: float
) -> list[float]:
    to_find, out, back, longest, unheard, dry = errands.cargo_to_find(s), 0.0, 0.0, 0.0, 0.0, 0.0
    for index in range(len(parties)):
        party, errand = parties[index], todo[index]
        way = float(distance(party.where, HOME))
        if party.goods[s.tables.cargo]:
            back += way
            if s.tables.coal >= 0:
                burning = coals.burning_on(
                    s, party, s.calendar.day + distance(party.where, HOME) - 1
                )
                dry += float(max(i64(0), burning - party.goods[s.tables.oil]))
        elif to_find:
            way = _walk(s, party, errand) + float(distance(errand.where or HOME, HOME))
            out += way
            unheard += float(size(errands.cargo_sites(s, routes.known_sites(s, party.owner))) < 2)
        else:
            continue
        longest = max(longest, way)
    finding, bringing = float(to_find) * share, float(s.left_to_do(t.DELIVERED)) * share
    return [
        days,
        finding,
        bringing,
        out * share,
        back * share,
        longest,
        unheard * share,
        dry * share,
    ]


def _peace(
    s: Position, parties: list[Party], todo: list[errands.Errand], days: float, share: float
) -> list[float]:
    left, sites = float(s.left_to_do(t.ACCORDS)), errands.chosen_disputes(s)
    if left == 0:
        return [days] + [0.0] * (len(_PEACE) - 1)
    hiding, in_hand, apart = i64(0), 0.0, 0.0
    while sites:
        site = lowest(sites)
        sites = rest(sites)
        pieces, most = errands.pieces_for(s, site), i64(0)
        hiding |= errands.sources_of(s, pieces)
        for party in parties:
            held = size(information.held_by(s, party) & pieces)
            most = max(most, held)
            apart += float(held * distance(party.where, s.sites.at[site]))
        in_hand += float(most == 2)
    known, walk, renown, luck = i64(0), 0.0, 0.0, 0.0
    speaker, gathered = i64(0), i64(0)
    for index in range(len(parties)):
        party = parties[index]
        known |= routes.known_sites(s, party.owner)
        walk += _walk(s, party, todo[index]) * share
        speaker, site = max(speaker, errands.eloquence(party)), todo[index].site
        if site >= 0 and has(s.tables.disputes, site) and todo[index].kind != aims.INQUIRE:
            gathered = max(gathered, support.to(s, party, s.sites.at[site]))
        renown += float(party.reputation + party.knack[t.PERSUADING]) * share
        luck += float(min(party.pools[t.LUCK_POOL], i64(5))) * share
    to_find, unheard = float(size(hiding)) * share, float(size(hiding & ~known)) * share
    schisms = float(size(s.sites.schisms)) * left
    return [
        days,
        left,
        to_find,
        unheard,
        walk,
        apart * share,
        in_hand,
        renown * left,
        luck * left,
        schisms,
        float(speaker) * math.sqrt(left) / 10,
        float(gathered) / 3,
    ]


def _hall(s: Position, parties: list[Party]) -> list[float]:
    place = s.world.place(HOME)
    begun = place is not None and place.building == t.GUILDHALL
    days = place.work_left if place is not None and begun else s.tables.buildings[t.GUILDHALL].days
    short, walk = i64(30), i64(6)
    for party in parties:
        short = min(short, max(i64(0), errands.gold_short(s, party, t.GUILDHALL)))
        walk = min(walk, distance(party.where, HOME))
    return [float(days), float(short) / 10, float(walk)]


def _beacons(s: Position, seat: i64, parties: list[Party], days: float) -> list[float]:
    if s.left_to_do(t.LIT) == 0:
        return [days] + [0.0] * (len(_BEACONS) - 1)
    kits = float(len([party for party in parties if routes.has_kit(s, party)]))
    return [days, *features.of_beacons(s, seat, parties), kits / float(max(1, len(parties)))]


def _beast(s: Position, parties: list[Party], days: float, share: float) -> list[float]:
    beast, where = s.tables.beast, s.crisis.where
    if beast is None or s.left_to_do(t.SLAIN) == 0:
        return [days] + [0.0] * (len(_BEAST) - 1)
    health = (
        s.crisis.health if where else beast.foe.health + beast.growth * goals.parties_in_play(s)
    )
    strides = float(distance(where, HOME)) if where else float(beast.distance + 2)
    pieces, walk = 0.0, 0.0
    for piece in beast.pieces:
        pieces += float(information.is_found(s, piece))
    for party in parties:
        walk += float(distance(party.where, where)) * share / strides if where and strides else 0.0
    each, might = float(health) * share, 0.0
    if where:
        for party in parties:
            wounds = battle.against_beast(s, party, support.to(s, party, where))
            might += wounds / float(distance(party.where, where) + 2)
    return [
        days,
        1.0,
        each,
        each / (strides + 0.5),
        pieces * each / 30,
        walk,
        min(might, float(health)) * share / 5,
    ]


def _keepers(
    s: Position, parties: list[Party], todo: list[errands.Errand], share: float
) -> list[float]:
    """How each party would fare today against the keeper that it is making for."""
    odds, at_the_door, doors, wary = 0.0, 0.0, 0.0, 0.0
    for index in range(len(parties)):
        party, site = parties[index], todo[index].site
        if site >= 0 and has(s.tables.keepers, site) and s.sites.wakes[site] <= s.calendar.day + 1:
            chance = battle.against_keeper(s, party, site, 0.8, party.pools[t.STAMINA])
            near = float(distance(party.where, s.sites.at[site]) <= 1)
            odds += chance - 0.5
            at_the_door += near * chance
            doors += near
            back_way = has(s.sites.rumours[party.owner], site)
            wary += 0.0 if back_way else float(s.calendar.goal.wariness)
    return [odds * share, at_the_door * share, doors * share, wary * share / 3]


def _parties(s: Position, parties: list[Party], players: i64, work: float) -> list[float]:
    """The average party. What lasts counts for more while there is more to do."""
    sums, lasting = [0.0] * len(_PARTY), math.sqrt(work) / 3
    for party in parties:
        worth = 0.0
        for good in range(len(party.goods)):
            plain = good != s.tables.gold and good != s.tables.cargo
            worth += float(min(party.goods[good], i64(12)) * s.tables.worth[good]) if plain else 0.0
        held = s.sites.rumours[party.owner] & s.tables.quest_sites
        hindered = party.lost or party.must_camp or party.poisoned or party.pursuer is not None
        own = [
            values.level(t.HEALTH, party.pools[t.HEALTH]) / values.DAY + 2,
            values.level(t.STAMINA, party.pools[t.STAMINA]) / values.DAY + 2,
            math.sqrt(float(party.pools[t.WILL])) - 2,
            math.sqrt(float(party.pools[t.WITS])) - 2,
            math.sqrt(float(party.pools[t.LUCK_POOL])) * lasting,
            (features.skill_of(s, party) / 100 - 7) * lasting,
            (math.sqrt(float(party.bonus[t.COMBAT])) - 2.5) * lasting,
            math.sqrt(float(min(party.goods[s.tables.gold], i64(100)))) * lasting,
            math.sqrt(worth / 10) * lasting,
            float(sum([item.price for item in party.items])) / 10 * lasting,
            float(min(size(held), i64(3))),
            float(size(s.sites.spread & s.tables.quest_sites)),
            float(hindered),
        ]
        for index in range(len(own)):
            sums[index] += own[index] / float(len(parties))
    sums[-1] = float(max(i64(0), players - len(parties))) / float(players)
    return sums
