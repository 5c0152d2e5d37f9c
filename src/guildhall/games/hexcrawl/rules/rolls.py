"""What each roll's total comes to. The phases play by these, and `odds` asks them."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, rest
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.rules import support
from guildhall.games.hexcrawl.rules.limits import (
    AMBUSH_MISS,
    FATAL_ROLL,
    MOST_LOOT_DICE,
    SPOILS_BASE,
)
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import AVOIDING, PARLEYING, PLEA_ROLL, PLEADING, TALK_ROLL
from guildhall.games.hexcrawl.rules.tables import (
    COMBAT,
    FORAGING,
    GUARD,
    LOOTING,
    MARCHING,
    PERSUADING,
    SCOUTING,
    SOFTER_BLOWS,
    STUDYING,
    WATCH,
    Dispute,
    Foe,
    clamp,
)


def forage_result(s: Position, total: i64) -> i64:
    return total + s.bonus(FORAGING) + s.calendar.weather.forage - s.terrain(s.party.where).forage


def finds_food(s: Position, total: i64) -> bool:
    return forage_result(s, total) >= s.tables.forage_needs


def word_of(s: Position, where: i64) -> i64:
    """What a rumour that was spread adds to scouting the hex."""
    sites = s.sites.spread
    while sites:
        if s.sites.at[lowest(sites)] == where:
            return s.tables.house.spread_scouting
        sites = rest(sites)
    return 0


def scouting_margin(s: Position, where: i64, total: i64) -> i64:
    total += s.bonus(SCOUTING) + word_of(s, where)
    return total + s.calendar.weather.scouting - s.terrain(where).scouting


def scouting_bonus(s: Position, margin: i64) -> i64:
    """What is kept of a margin, to steer the encounter by."""
    return min(margin, s.tables.house.steering)


def lure_margin(s: Position, total: i64) -> i64:
    """A scouting roll on the party's own hex, minus the distance."""
    return scouting_margin(s, s.party.where, total) - distance(s.party.where, s.crisis.where)


def is_quiet(s: Position, total: i64) -> bool:
    """Whether a camp meets nothing."""
    return total > s.tables.house.camp_risk


def is_scouted(margin: i64) -> bool:
    return margin >= 0


def is_ambushed(s: Position, margin: i64) -> bool:
    miss = s.calendar.weather.ambush - s.bonus(WATCH) - margin
    return not is_scouted(margin) and miss >= AMBUSH_MISS and s.turn.pace == MARCHING


def combat_dice(s: Position, margin: i64) -> i64:
    """Two dice, with one more for a party that scouted and one fewer in an ambush."""
    return 3 if is_scouted(margin) else 1 if is_ambushed(s, margin) else 2


def is_forewarned(s: Position) -> bool:
    """Whether the party counts as scouted, though it may not be."""
    studied = s.turn.pace == STUDYING and (s.meeting.at_site or s.meeting.with_crisis)
    return studied or s.meeting.back_way


def is_surprised(s: Position) -> bool:
    """Whether the fight in hand is an ambush."""
    return s.meeting.surprised or (is_ambushed(s, s.turn.margin) and not is_forewarned(s))


def dice_now(s: Position) -> i64:
    """For the round in hand."""
    scouted = is_scouted(s.turn.margin) or is_forewarned(s)
    return 2 + i64(scouted) - i64(is_surprised(s)) + i64(s.meeting.dared)


def word_in_combat(s: Position) -> i64:
    site = s.world.site(s.party.where) if s.sites.spread else i64(-1)
    return s.tables.house.spread_combat if site >= 0 and has(s.sites.spread, site) else i64(0)


def wariness_at(s: Position, site: i64) -> i64:
    """Word of several parties gets about, and the scenario's keepers and disputes expect them."""
    wary = site >= 0 and has(s.tables.keepers | s.tables.disputes, site)
    return s.calendar.goal.wariness if wary else i64(0)


def wariness(s: Position) -> i64:
    """Of the encounter in hand. Nobody expects a party by the back way."""
    if not s.meeting.at_site or s.meeting.back_way:
        return 0
    return wariness_at(s, s.world.site(s.party.where))


def combat_bonus(s: Position) -> i64:
    return s.bonus(COMBAT) + support.now(s) + word_in_combat(s) - wariness(s)


def strike(bonus: i64, foe: Foe, total: i64) -> i64:
    """Above 0, the wounds that the foe takes."""
    return total + bonus - foe.impact


def combat_result(s: Position, foe: Foe, total: i64) -> i64:
    return strike(combat_bonus(s), foe, total)


def wounds_taken(s: Position, result: i64) -> i64:
    return max(0, -result - s.bonus(GUARD))


def foe_health(s: Position) -> i64:
    """Of the encounter's foe, though the fight may not have begun."""
    ahead = s.step in (AVOIDING, PARLEYING, TALK_ROLL)
    return s.meeting.foe().health if ahead else s.meeting.foe_health


def blow(s: Position, foe: Foe) -> i64:
    """What a foe deals by being left standing. Guard does not stop it."""
    return max(i64(0), foe.blow - s.party.knack[SOFTER_BLOWS])


def harm(s: Position, foe: Foe, result: i64, foe_health: i64) -> i64:
    """All the Health that a round costs."""
    if s.meeting.shielded or result >= foe_health:
        return 0
    return wounds_taken(s, result) + blow(s, foe)


def persuasion_bonus(s: Position) -> i64:
    own = s.party.reputation + s.party.knack[PERSUADING]
    return own + support.now(s) - wariness(s) + s.meeting.urged + s.meeting.stake


def persuasion_margin(s: Position, difficulty: i64, total: i64) -> i64:
    return total + persuasion_bonus(s) - difficulty


def dispute_here(s: Position) -> Dispute:
    dispute = s.tables.sites[s.world.site(s.party.where)].dispute
    assert dispute is not None
    return dispute


def difficulty_now(s: Position) -> i64:
    """Of the side, or the stranger, that is to be persuaded."""
    if s.step == PLEA_ROLL or s.step == PLEADING:
        return dispute_here(s).difficulties[s.meeting.pleas_left % 2]
    return s.meeting.parley().difficulty


def dice_earned(margins: i64) -> i64:
    """By one piece of Information, from the margins with both sides."""
    return 2 if margins >= 5 else 1 if margins >= 1 else 0


def verdict(s: Position, total: i64) -> i64:
    """1 for accord, 0 for an impasse and -1 for a schism."""
    house = s.tables.house
    return 1 if total >= house.accord_roll else 0 if total >= house.impasse_roll else -1


def spoils_result(s: Position, foe: Foe, total: i64) -> i64:
    return total + SPOILS_BASE + foe.loot + s.bonus(LOOTING)


def loot_dice(s: Position, foe: Foe, total: i64) -> i64:
    return clamp(spoils_result(s, foe, total), 0, MOST_LOOT_DICE)


def is_fatal(total: i64) -> bool:
    """1 to 3 on 1d6 for wounds, and 2 or 3 on 2d6 for exhaustion."""
    return total <= FATAL_ROLL
