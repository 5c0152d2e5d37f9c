"""The numbers of `observation`, written straight from the position."""

from mypy_extensions import i64

from guildhall.core.observer import Observation
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules import traits
from guildhall.games.gamma_guild.rules.position import Position


def write(position: Position, out: Observation) -> None:
    setup, guild = position.setup, position.guild
    out.share(position.day, setup.days)
    out.share(position.completed, t.QUESTS)
    out.share(position.lowered_today, 10)
    out.one_hot(position.asking, t.ASK_TYPE + 1)
    for unseen in position.unseen:
        out.flag(unseen != 0)
    for place in range(i64(t.COLUMNS)):
        _quest(position, place, out)
        out.share(position.columns[place].row, t.ROWS)
    for card in range(len(guild.where)):
        out.one_hot(guild.where[card], t.PILES)
        out.one_hot(guild.types[card], t.TYPES)
        out.share(guild.levels[card], 12)
        out.flag(position.perk == card)
        out.flag(position.member == card)


def _quest(position: Position, place: i64, out: Observation) -> None:
    column = position.columns[place]
    out.one_hot(column.card, len(position.unseen))
    if not column.is_open():
        out.reserve(5)
        return
    out.share(traits.level(position, place), 30)
    out.share(traits.total(position, place), 30)
    out.share(position.day - column.turned_up_on, 30)
    out.flag(column.silenced)
    out.flag(column.lead_waived)
