"""A quick guess at how a fight will go. `rules/forecast` is exact, and too slow for playouts."""

import math

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules import crisis, information, rolls, support
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position


def dealt(edge: float) -> float:
    """The mean wounds of a round whose mean result is `edge`."""
    return (math.sqrt(edge * edge + 5.5) + edge) / 2


def taken(party: Party, edge: float) -> float:
    """Likewise for the party, without the blow."""
    return dealt(-edge - float(party.bonus[t.GUARD])) * (0.6 if edge > 0 else 1.0)


def blow(party: Party, foe: t.Foe) -> float:
    return float(max(i64(0), foe.blow - party.knack[t.SOFTER_BLOWS]))


def winning(
    party: Party, foe: t.Foe, health: i64, edge: float, rounds: i64, dares: i64, life: i64 = -1
) -> float:
    """In so many rounds at most, stopping short of 0 Health."""
    life = party.pools[t.HEALTH] if life < 0 else life
    lasts = (float(life) - 0.5) / (blow(party, foe) + taken(party, edge) + 0.01)
    fought = min(float(rounds), max(1.0, lasts + 0.5))
    daring = min(fought, float(dares))
    wounds = daring * dealt(edge + 3.5) + (fought - daring) * dealt(edge)
    lead = (wounds - float(health) + 0.5) / (2.8 * math.sqrt(max(1.0, fought)))
    return 0.5 + 0.5 * math.tanh(0.85 * lead)


def edge_now(s: Position, dice: i64) -> float:
    return 3.5 * float(dice) + float(rolls.combat_result(s, s.meeting.foe(), 0))


def against_keeper(
    s: Position, party: Party, site: i64, scouted: float, stamina: i64, life: i64 = -1
) -> float:
    """That the party clears a site today, arriving with so much Stamina."""
    word = s.tables.house.spread_combat if has(s.sites.spread, site) else i64(0)
    aid = support.to(s, party, s.sites.at[site]) + word - rolls.wariness_at(s, site)
    lift = 3.5 * scouted + float(aid)
    if has(s.sites.rumours[party.owner], site):
        true = 1.0 if has(s.sites.entered, site) else 0.85
        lift = max(lift, true * 3.5 + (1 - true) * lift)  # The back way, unless the tale is wrong.
    return lifted(s, party, site, lift, stamina, life)


def lifted(
    s: Position, party: Party, site: i64, lift: float, stamina: i64, life: i64 = -1
) -> float:
    """Likewise, with so much added to two dice and the party's own bonus."""
    foe = s.tables.sites[site].encounter.foe
    if foe is None:
        return 1.0
    bonus = s.bonus(t.COMBAT) if party is s.party else party.bonus[t.COMBAT]
    edge = 7 + lift + float(bonus - foe.impact) - 0.8  # Variants cost about this.
    health = foe.health
    for item in party.items:
        health -= item.wounds
    return winning(party, foe, health, edge, max(i64(1), stamina), party.pools[t.WILL] - 1, life)


def against_beast(s: Position, party: Party, bonus: i64) -> float:
    """The wounds that a party would deal the crisis in one fight, scouted."""
    impact = crisis.impact_against(s, information.held_by(s, party))
    edge = 10.5 + float(party.bonus[t.COMBAT] + bonus - impact)
    harm = blow(party, crisis.beast_of(s).foe) + taken(party, edge + 2) + 0.01
    rounds = min(float(party.pools[t.STAMINA]), float(party.pools[t.HEALTH] - 1) / harm)
    daring = min(rounds, float(party.pools[t.WILL]))
    return max(0.0, daring * dealt(edge + 3.5) + (rounds - daring) * dealt(edge))
