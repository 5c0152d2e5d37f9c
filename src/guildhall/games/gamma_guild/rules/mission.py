"""The guild perk mission."""

from mypy_extensions import i64

from guildhall.games.gamma_guild.rules import facts
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position


def is_complete(position: Position) -> bool:
    return position.guild.counts[t.MISSION] >= position.setup.mission_size


def refuses_keep(position: Position, card: i64) -> i64:
    return t.ALLOWED if position.guild.where[card] == t.MISSION else t.NOT_ON_MISSION


def keep(position: Position, card: i64) -> None:
    """One card becomes a perk, and the others are exhausted."""
    if position.facts is not None:
        position.facts.append(facts.PerkKept(card))
    position.guild.put(card, t.HELD_AS_PERK)
    position.guild.put_all(t.MISSION, t.EXHAUSTED)
    position.asking = t.ASK_MOVE
