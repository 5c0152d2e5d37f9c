"""A count of the pieces, which the contract suite holds constant."""

from guildhall.core import arrays
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position


def pieces(position: Position) -> dict[str, int]:
    guild = position.guild
    cards = range(len(guild.where))
    found = [[card for card in cards if guild.where[card] == place] for place in range(t.PILES)]
    return {
        "guild cards": arrays.total(guild.counts),
        "miscounted places": sum(
            here != guild.cards_at(place) or len(here) != guild.counts[place]
            for place, here in enumerate(found)
        ),
        "miscounted levels": sum(
            guild.sums[place] != sum(guild.levels[card] for card in found[place])
            for place in range(t.COLUMNS)
        ),
        "quests": arrays.total(position.unseen) + position.completed + position.face_up(),
    }
