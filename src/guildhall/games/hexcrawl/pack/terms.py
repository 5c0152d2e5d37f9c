"""Effects as a pack writes them, turned into the numbers that the rules read."""

from typing import Any

from guildhall.core.effects import Effect as Written
from guildhall.core.effects import Vocabulary
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.lore import Lore, index_of
from guildhall.games.hexcrawl.rules import tables as t

_PLAIN = {
    "lost": t.GET_LOST,
    "rumour": t.HEAR_RUMOUR,
    "shake_off": t.SHAKE_OFF,
    "look": t.LOOK,
    "bury": t.BURY,
}
_COUNTED = {"pp": t.GAIN_PP, "reputation": t.REPUTATION, "loot": t.LOOT_DICE}


def read(lore: Lore, vocabulary: Vocabulary, cell: str) -> list[t.Effect]:
    return effects(lore, vocabulary.parse(cell))


def effects(lore: Lore, written: list[Written]) -> list[t.Effect]:
    return [t.Effect(*_numbers(lore, term.name, term.values)) for term in written]


def _numbers(lore: Lore, name: str, values: tuple[Any, ...]) -> tuple[int, int, int]:
    if name in _PLAIN:
        return _PLAIN[name], 0, 0
    if name == "lead":
        return t.HEAR_RUMOUR, t.LEAD, 0
    if name in _COUNTED:
        return _COUNTED[name], 0, values[0]
    if name in words.POOLS:
        return t.CHANGE_POOL, words.POOLS.index(name), values[0]
    if name == "boost":
        return t.BOOST, words.BONUSES.index(values[0]), values[1]
    if name == "info":
        return t.GAIN_INFORMATION, index_of(lore.information, values[0]), 1
    if name == "item":
        return t.GAIN_ITEM, index_of(lore.items, values[0]), 1
    sign = -1 if name == "lose" else 1
    return t.CHANGE_GOOD, index_of(lore.goods, values[0]), sign * values[1]
