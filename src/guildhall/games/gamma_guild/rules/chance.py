"""What chance decides: which quest turns up, and which guild card is drawn."""

from mypy_extensions import i64

from guildhall.core import arrays, bits
from guildhall.core.chance import ChanceKey
from guildhall.core.rng import Rng
from guildhall.games.gamma_guild.rules import days, quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position


def weights(position: Position) -> list[tuple[int, int]]:
    if position.turning_up != t.NONE:
        return arrays.weights(position.unseen)
    return [(card, 1) for card in position.guild.cards_at(t.DECK)]


def allows(position: Position, card: i64) -> bool:
    if position.turning_up != t.NONE:
        return card < len(position.unseen) and position.unseen[card] == 1
    return card < len(position.guild.where) and position.guild.where[card] == t.DECK


def roll(position: Position, rng: Rng) -> i64:
    if position.turning_up != t.NONE:
        return arrays.draw(position.unseen, arrays.total(position.unseen), rng)
    return bits.nth(position.guild.piles[t.DECK], rng.below(position.guild.counts[t.DECK]))


def key(position: Position) -> ChanceKey:
    if position.turning_up == t.NONE:
        return ChanceKey(f"guild deck, shuffle {position.shuffles}", deck=True)
    slot = position.columns[position.turning_up].row * t.COLUMNS + position.turning_up
    return ChanceKey("quest deck", deck=True, position=slot)


def deal(position: Position, card: i64) -> None:
    if position.turning_up != t.NONE:
        quests.turn_up(position, card)
    elif position.awaits_first_perk:
        days.draw_first_perk(position, card)
    else:
        days.draw(position, card)
    days.advance(position)
