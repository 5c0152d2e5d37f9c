"""What each roll's total comes to. The phases play by these, and `odds` asks them."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules.limits import (
    AMBUSH_MISS,
    FATAL_ROLL,
    MOST_LOOT_DICE,
    SPOILS_BASE,
)
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import (
    COMBAT,
    FORAGING,
    GUARD,
    LOOTING,
    SCOUTING,
    WATCH,
    Foe,
    clamp,
)


def forage_result(s: Position, total: i64) -> i64:
    return total + s.bonus(FORAGING) + s.calendar.weather.forage - s.terrain(s.party.where).forage


def finds_food(s: Position, total: i64) -> bool:
    return forage_result(s, total) >= s.tables.forage_needs


def scouting_margin(s: Position, where: i64, total: i64) -> i64:
    return total + s.bonus(SCOUTING) + s.calendar.weather.scouting - s.terrain(where).scouting


def is_scouted(margin: i64) -> bool:
    return margin >= 0


def is_ambushed(s: Position, margin: i64) -> bool:
    miss = s.calendar.weather.ambush - s.bonus(WATCH) - margin
    return not is_scouted(margin) and miss >= AMBUSH_MISS


def combat_dice(s: Position, margin: i64) -> i64:
    """Two dice, with one more for a party that scouted and one fewer in an ambush."""
    return 3 if is_scouted(margin) else 1 if is_ambushed(s, margin) else 2


def strike(bonus: i64, foe: Foe, total: i64) -> i64:
    """Above 0, the wounds that the foe takes."""
    return total + bonus - foe.impact


def combat_result(s: Position, foe: Foe, total: i64) -> i64:
    return strike(s.bonus(COMBAT), foe, total)


def wounds_taken(s: Position, result: i64) -> i64:
    return max(0, -result - s.bonus(GUARD))


def spoils_result(s: Position, foe: Foe, total: i64) -> i64:
    return total + SPOILS_BASE + foe.loot + s.bonus(LOOTING)


def loot_dice(s: Position, foe: Foe, total: i64) -> i64:
    return clamp(spoils_result(s, foe, total), 0, MOST_LOOT_DICE)


def is_fatal(total: i64) -> bool:
    """1 to 3 on 1d6 for wounds, and 2 or 3 on 2d6 for exhaustion."""
    return total <= FATAL_ROLL
