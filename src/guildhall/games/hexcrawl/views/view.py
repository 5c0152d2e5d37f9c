"""What a seat may know. `shapes` says what it holds."""

from functools import lru_cache

from guildhall.core.bits import has, members, size
from guildhall.core.packed.axial import beside, patch_of
from guildhall.games.hexcrawl.pack.effects import (
    BONUSES,
    CAMPAIGN_DEEDS,
    DEEDS,
    PACES,
    POOLS,
    TRAITS,
    VARIANTS,
)
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import (
    actions,
    coals,
    flow,
    information,
    odds,
    rolls,
    steps,
    support,
    towns,
)
from guildhall.games.hexcrawl.rules.campaign import NEVER
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.provisioning import closed_loop, most_lots, open_pairs, owed
from guildhall.games.hexcrawl.rules.tables import Calling
from guildhall.games.hexcrawl.rules.world import HOME, Place
from guildhall.games.hexcrawl.text.bearings import coordinates, pair
from guildhall.games.hexcrawl.text.rolls import modifiers, shown
from guildhall.games.hexcrawl.views import campaign, choices, shapes

STEP_NAMES = (
    "play or pass",
    "selecting",
    "building a party",
    "planning",
    "provisioning",
    "counting",
    "sharing",
    "abilities",
    "paying",
    "working",
    "steering",
    "avoiding",
    "fighting",
    "grouping",
    "mourning",
    "faltering",
)
CAMPAIGN_STEP_NAMES = (
    "choosing a knack",
    "pacing",
    "hurrying",
    "approaching",
    "parleying",
    "disputing",
    "pleading",
    "offering",
    "pricing",
)
_NAMES = (*STEP_NAMES, *CAMPAIGN_STEP_NAMES)


def view(lore: Lore, s: Position, seat: int | None, over: bool) -> shapes.View:
    tables = s.tables
    deeds = CAMPAIGN_DEEDS if tables.campaign else DEEDS
    return {
        "viewer": seat,
        "day": s.calendar.day,
        "last_day": s.calendar.last_day or None,
        "weather": s.calendar.weather.row if s.calendar.day else None,
        "goal": dict(zip(deeds, s.calendar.goal.deeds, strict=False)),
        "deeds": dict(zip(deeds, s.deeds, strict=False)),
        "seats": [
            {
                "away": has(s.guild.away, other),
                "guildhall": has(s.guild.hall_owners, other),
                "rumours": size(s.sites.rumours[other]),
                "passed": has(s.guild.passed, other),
                "trusting": has(s.commons.trusting, other),
                "takings": s.commons.takings[other],
            }
            for other in range(tables.players)
        ],
        "parties": [_party(lore, s, party, seat) for party in s.parties],
        "map": [[*pair(patch_of(key)), patch.letters] for key, patch in s.world.patches.items()],
        "places": _places(s),
        "sites": _sites(s, seat),
        "turn": None if over or not s.calendar.day else _turn(lore, s, seat),
        "campaign": campaign.view(lore, s) if tables.campaign else None,
    }


def _party(lore: Lore, s: Position, party: Party, viewer: int | None) -> shapes.Party:
    pieces, tomorrow = members(information.held_by(s, party)), s.calendar.day + 1
    return {
        "number": party.number,
        "name": lore.party(party),
        "owner": party.owner,
        "at": pair(party.where),
        "lost": party.lost,
        "pp": party.pp,
        "pools": dict(zip(POOLS, party.pools, strict=True)),
        "most": dict(zip(POOLS, party.most, strict=True)),
        "bonus": dict(zip(BONUSES, party.bonus, strict=True)),
        "goods": list(party.goods),
        "members": [
            {
                "name": lore.character(member),
                "class": member.calling.row,
                "skills": [*_skill_rows(member.calling, member.skills)],
                "pp": member.pp,
                "faltering": slot == party.faltering,
            }
            for slot, member in enumerate(party.members)
        ],
        "reputation": party.reputation,
        "knack": party.knack_of if any(party.knack) else None,
        "items": [item.row for item in party.items],
        "information": len(pieces),
        "pieces": pieces if party.owner == viewer else None,
        "must_camp": party.must_camp,
        "poisoned": party.poisoned,
        "pursuer": party.pursuer.row if party.pursuer else None,
        "unburied": party.unburied if s.tables.campaign else 0,
        "burning": coals.burning_on(s, party, tomorrow) if s.tables.coal >= 0 else 0,
        "welcome": towns.welcome_from(party, HOME),
    }


@lru_cache(maxsize=1024)
def _skill_rows(calling: Calling, learned: int) -> tuple[int, ...]:
    return tuple(skill.row for index, skill in enumerate(calling.skills) if has(learned, index))


@lru_cache(maxsize=2048)
def _shelf(latest: Place, explored: tuple[str, ...]) -> dict[str, str]:
    """Where `_places` keeps its work. Places change seldom, and a long game has hundreds."""
    return {}


def _places(s: Position) -> dict[str, str]:
    """Each explored hex that has a market, a building or gear, as `chart.Chart` reads it."""
    shelf = _shelf(s.world.latest, tuple(_explored(s)))
    if not shelf:
        places = s.world.places.items()
        shelf |= {coordinates(at): _place(p) for at, p in places if s.world.is_explored(at)}
    return shelf.copy()


def _explored(s: Position) -> list[str]:
    """Only a drawn map has places on hexes that are still to be explored."""
    return [patch.letters for patch in s.world.patches.values()] if s.tables.drawn_map else []


def _place(place: Place) -> str:
    words = (
        ["town"] * place.town
        + ["collapsed"] * place.collapsed
        + ["gear"] * (any(place.gear) or bool(place.items))
    )
    words += ["shut"] * place.shut + [f"pile{good}={n}" for good, n in enumerate(place.pile) if n]
    if place.market is not None:
        words += [f"market={place.market.row}", f"edition={place.market.edition}"]
        words += [f"table={place.market.table}"] * bool(place.market.table)
    if place.building >= 0:
        words += [f"building={place.building}", f"work_left={place.work_left}"]
    return " ".join(words + [f"owner={place.owner}"] * (place.owner >= 0))


def _sites(s: Position, seat: int | None) -> list[shapes.Site]:
    held, heard = (0, 0) if seat is None else (s.sites.rumours[seat], s.sites.heard[seat])
    return [
        {
            "site": site,
            "at": pair(where),
            "known": "rumour"
            if has(heard & s.sites.unknown, site)
            else "found"
            if s.world.is_explored(where)
            else "spread",
            "cleared": has(s.sites.cleared, site),
            "lit": has(s.sites.lit, site),
            "wakes": None if s.sites.wakes[site] == NEVER else s.sites.wakes[site],
            "held": has(held, site),
            "spread": has(s.sites.spread, site),
            "quest": has(s.tables.quest_sites, site),
            "dispute": campaign.dispute(s, site),
        }
        for site, where in enumerate(s.sites.at)
        if where and not has(s.sites.unknown & ~heard, site)
    ]


def _turn(lore: Lore, s: Position, viewer: int | None) -> shapes.Turn:
    step = _NAMES[s.step] if s.step < len(_NAMES) else "rolling"
    turn: shapes.Turn = {
        "seat": s.seat,
        "step": "luck" if s.interrupt == steps.LUCK else step,
        "party": s.party.number if s.turn.active >= 0 else None,
        "destination": pair(s.turn.destination) if s.turn.destination else None,
        "wandering": s.turn.wandering,
        "boost": dict(zip(BONUSES, s.turn.boost, strict=True)),
    }
    if s.step == steps.BUILDING_PARTY:
        turn["draft"], turn["recruiting"] = _party(lore, s, s.party, viewer), s.turn.payer >= 0
    if s.interrupt == steps.LUCK:
        turn["roll"] = {**shown(lore, odds.thrown(s)), "chance": odds.after_reroll(s)}
        turn["luck"] = _luck(s)
    if s.step == steps.PLAY_OR_PASS and s.seat == viewer and s.own_parties():
        playing = s.copy()
        flow.decide(playing, actions.PLAY)
        if playing.step == steps.PLANNING:
            turn["ahead"] = _ways(lore, playing)
    choosing = s.seat == viewer or not s.tables.campaign  # The odds are dear to work out.
    if choosing and s.turn.active >= 0 and s.step <= steps.PAYING:
        turn["forage"] = _odds(lore, odds.forage(s))
        turn["ways"] = _ways(lore, s)
        turn["pp_to_share"], turn["lots"] = s.visit.pp_to_share, s.visit.lots
        turn["trades"] = _trades(s)
    elif s.step == steps.COUNTING:
        turn["counted"] = s.visit.lots
    if choosing and s.step == steps.PACING:
        turn["ways"] = _ways(lore, s)
    if s.step == steps.SHARING:
        turn["loop"] = [
            {"pay": x.cost, "given": x.given, "receive": x.amount, "got": x.got, "lots": lots}
            for x, lots in closed_loop(s)
        ]
    if s.step == steps.STEERING:
        turn["entries"] = [x - actions.ENTRY + 1 for x in flow.moves(s) if x != actions.LAY_LOW]
        turn["die"], turn["margin"] = s.dice.total(), s.turn.margin
    met = s.meeting
    if met.encounter is not None:
        row, sheet = met.encounter.row, met.encounter.sheet
        turn["encounter"] = {
            "row": row,
            "site": met.at_site,
            "sheet": sheet,
            "loot_dice": met.loot_dice,
        }
        if met.encounter.foe is not None:
            turn["fight"] = _fight(lore, s)
    if s.tables.campaign:
        _add_campaign(lore, s, viewer, turn)
    return turn


def _add_campaign(lore: Lore, s: Position, viewer: int | None, turn: shapes.Turn) -> None:
    if s.turn.active >= 0:
        turn["support"] = support.now(s)
    if s.turn.active >= 0 and s.turn.destination == s.party.where and s.step > steps.PAYING:
        turn["pace"] = PACES[s.turn.pace]
    if s.step == steps.HURRYING:
        beyond = [beside(s.turn.destination, way) for way in range(6)]
        ways = [at if s.can_enter(at) and at != s.party.where else None for at in beyond]
        turn["beyond"] = [None if at is None else s.world.terrain(at) for at in ways]
    if s.step == steps.WORKING:
        turn["activities_left"] = s.visit.activities_left
    if s.step in (steps.PARLEYING, steps.PLEADING):
        turn["persuasion"] = _odds(lore, odds.persuading(s, rolls.difficulty_now(s)))
    if s.offer is not None:
        turn["offer"] = campaign.offer(s, viewer)
    if s.seat == viewer and s.step < steps.FIRST_AUTOMATIC and s.interrupt == steps.NOTHING:
        turn["choices"] = choices.of(lore, s)


def _odds(lore: Lore, of: odds.Odds) -> shapes.Odds:
    return {"modifiers": modifiers(lore, of.terms), "needs": of.needs, "chance": of.chance}


def _luck(s: Position) -> shapes.Luck:
    total, margin, wounds, loot_dice = s.dice.total(), 0, 0, 0
    if s.step == steps.SCOUTING_ROLL:
        margin = rolls.scouting_bonus(s, rolls.scouting_margin(s, s.turn.destination, total))
    elif s.step == steps.ENCOUNTER_ROLL:
        margin = s.turn.margin
    elif s.step == steps.COMBAT_ROLL:
        foe = s.meeting.foe()
        wounds = rolls.harm(s, foe, rolls.combat_result(s, foe, total), s.meeting.foe_health)
    elif s.step == steps.SPOILS_ROLL:
        loot_dice = rolls.loot_dice(s, s.meeting.foe(), total)
    return {
        "needs": odds.needed(s),
        "margin": margin,
        "ambushed": rolls.is_ambushed(s, margin),
        "wounds": wounds,
        "loot_dice": loot_dice,
    }


def _ways(lore: Lore, s: Position) -> list[shapes.Way | None]:
    return [_way(lore, s, beside(s.party.where, way)) for way in range(6)]


def _way(lore: Lore, s: Position, where: int) -> shapes.Way | None:
    if not s.can_enter(where):
        return None
    return {**_odds(lore, odds.scouting(s, where)), "ambush": odds.ambush(s, where)}


def _fight(lore: Lore, s: Position) -> shapes.Fight:
    foe, dice = s.meeting.foe(), rolls.dice_now(s)
    health = rolls.foe_health(s)
    return {
        "foe": foe.row,
        "health": health,
        "dice": dice,
        **_odds(lore, odds.wounding(s, foe, dice)),
        "finish": odds.finishing(s, foe, dice, health),
        "hurt": odds.being_hurt(s, foe, dice, health),
        "full_health": foe.health,
        "impact": foe.impact,
        "blow": rolls.blow(s, foe),
        "variant": TRAITS[foe.trait] if foe.trait >= 0 else VARIANTS.get(foe.variant),
        "rounds": s.meeting.rounds,
        "ambushed": rolls.is_surprised(s),
        "shielded": s.meeting.shielded,
    }


def _trades(s: Position) -> list[shapes.Trade]:
    market = s.world.market(s.party.where)
    return [
        {
            "pay": trade.price,
            "given": trade.given,
            "receive": trade.amount,
            "got": trade.got,
            "drunk": trade.drunk,
            "most": most_lots(s, trade, line),
            "pairs": open_pairs(s, line),
            "owed": owed(s, line),
        }
        for line, trade in enumerate(market.trades if market and not s.visit.over else [])
    ]
