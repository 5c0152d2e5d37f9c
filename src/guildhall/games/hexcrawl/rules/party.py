"""A party: its characters, their shared pools, and what they carry."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules.limits import ITEM_SLOTS, MOST_PP, MOST_REPUTATION, MOST_STOCK
from guildhall.games.hexcrawl.rules.tables import (
    BONUSES,
    KNACKS,
    POOLS,
    VEHICLE,
    WILL,
    Calling,
    Foe,
    Item,
    clamp,
)
from guildhall.games.hexcrawl.rules.world import HOME

_NO_KNACK: Final = zeros(KNACKS)
_NO_COALS: Final = zeros(0)


@mypyc_attr(serializable=True)
class Character:
    """Clones share characters, so a change makes a new one."""

    def __init__(self, calling: Calling, number: i64, skills: i64 = 0, pp: i64 = 0) -> None:
        self.calling = calling
        self.number = number  # Picks the name.
        self.skills = skills  # One bit for each of the class's skills.
        self.pp = pp  # This character's share of a Market Collapse.

    def spent(self) -> i64:
        """The PP that its skills cost."""
        price: i64 = 0
        for index in range(len(self.calling.skills)):
            if has(self.skills, index):
                price += self.calling.skills[index].pp
        return price


@mypyc_attr(serializable=True)
class Party:
    def __init__(
        self,
        owner: i64,
        goods: vec[i64],
        pools: vec[i64],
        most: vec[i64],
        bonus: vec[i64],
        members: list[Character],
        ledger: dict[int, vec[i64]],
        items: list[Item],
        welcomes: dict[int, int],
    ) -> None:
        self.owner = owner
        self.goods = goods
        self.pools = pools
        # Clones share these six, so they are replaced and never edited.
        self.most = most
        self.bonus = bonus
        self.members = members
        self.ledger = ledger  # Under the first rules, as `ledgers` keeps it.
        self.items = items
        self.welcomes = welcomes  # By hex, the day from which a town will welcome it again.
        self.number: i64 = 0
        self.ready_made: i64 = -1
        self.where: i64 = HOME
        self.pp: i64 = 0
        self.lost = False
        self.shaken = False  # A loss has brought Will to 0, and nobody has faltered for it yet.
        self.faltering: i64 = -1  # The character whose skills have stopped.
        self.reputation: i64 = 0
        self.knack_of: i64 = -1  # A class.
        self.knack = _NO_KNACK  # What it gives, while one of that class lives.
        self.crosses: i64 = 0  # The terrains that its vehicle opens.
        self.swift: i64 = 0  # Those through which it hurries for nothing.
        self.must_camp = False
        self.poisoned = False
        self.pursuer: Foe | None = None  # With the health that it has left.
        self.unburied: i64 = 0  # PP that a burial would give back.
        self.coals = _NO_COALS  # For each fresh coal, the day from which it burns Oil.

    def copy(self) -> "Party":
        twin = Party(
            self.owner,
            self.goods[:],
            self.pools[:],
            self.most,
            self.bonus,
            self.members,
            self.ledger,
            self.items,
            self.welcomes,
        )
        twin.number, twin.ready_made, twin.where = self.number, self.ready_made, self.where
        twin.pp, twin.lost = self.pp, self.lost
        twin.shaken, twin.faltering = self.shaken, self.faltering
        twin.reputation, twin.knack_of, twin.knack = self.reputation, self.knack_of, self.knack
        twin.crosses, twin.swift, twin.must_camp = self.crosses, self.swift, self.must_camp
        twin.poisoned, twin.pursuer = self.poisoned, self.pursuer
        twin.unburied, twin.coals = self.unburied, self.coals
        return twin

    def earn(self, pp: i64) -> None:
        self.pp = clamp(self.pp + pp, 0, MOST_PP)

    def repute(self, change: i64, most: i64 = MOST_REPUTATION) -> i64:
        """Gain Reputation up to so much, or lose it. Returns the real change."""
        before = self.reputation
        self.reputation = clamp(before + change, 0, max(before, most))
        return self.reputation - before

    def take_knack(self, calling: i64) -> None:
        self.knack_of = calling
        self._add_up()

    def carries(self, row: i64) -> bool:
        return any(item.row == row for item in self.items)

    def has_room_for(self, item: Item) -> bool:
        alike: i64 = 0
        for held in self.items:
            alike += i64((held.kind == VEHICLE) == (item.kind == VEHICLE))
        return alike < (1 if item.kind == VEHICLE else ITEM_SLOTS)

    def pack(self, item: Item) -> None:
        self.items = [*self.items, item]
        self._add_up()

    def unpack(self, row: i64) -> None:
        place = [item.row for item in self.items].index(row)
        self.items = self.items[:place] + self.items[place + 1 :]
        self._add_up()

    def stock(self, good: i64, change: i64) -> i64:
        """Gain or lose goods, as far as possible. Returns the real change."""
        before = self.goods[good]
        self.goods[good] = clamp(before + change, 0, MOST_STOCK)
        return self.goods[good] - before

    def adjust(self, pool: i64, change: i64) -> i64:
        """Move a pool, between 0 and its maximum. Returns the real change."""
        before = self.pools[pool]
        after = clamp(before + change, 0, self.most[pool])
        self.pools[pool] = after
        if pool == WILL and after != before:
            self.shaken = after == 0
            if self.faltering >= 0:
                self.falter(-1)
        return after - before

    def falter(self, slot: i64) -> None:
        self.faltering = slot
        self.shaken = False
        self._add_up()

    def join(self, character: Character) -> None:
        self.members = [*self.members, character]
        self._add_up()
        for pool in range(POOLS):
            self.adjust(pool, character.calling.pools[pool])

    def replace(self, slot: i64, skills: i64, pp: i64) -> None:
        old = self.members[slot]
        self.members = self.members.copy()
        self.members[slot] = Character(old.calling, old.number, skills, pp)
        self._add_up()

    def remove(self, slot: i64) -> None:
        self.members = self.members.copy()
        self.members.pop(slot)
        if self.faltering >= slot:
            self.faltering = -1 if self.faltering == slot else self.faltering - 1
        self._add_up()
        for pool in range(POOLS):
            self.pools[pool] = clamp(self.pools[pool], 0, self.most[pool])

    def _add_up(self) -> None:
        most, bonus = zeros(POOLS), zeros(BONUSES)
        self.knack, self.crosses, self.swift = _NO_KNACK, 0, 0
        for item in self.items:
            self.crosses |= item.crosses
            self.swift |= item.swift
            for kind in range(BONUSES):
                bonus[kind] += item.bonus[kind]
        for slot in range(len(self.members)):
            member = self.members[slot]
            if member.calling.row == self.knack_of:
                self.knack = member.calling.knack
            for pool in range(POOLS):
                most[pool] += member.calling.pools[pool]
            skills = member.calling.skills
            for index in range(len(skills)):
                if has(member.skills, index) and slot != self.faltering:
                    for kind in range(BONUSES):
                        bonus[kind] += skills[index].bonus[kind]
        self.most, self.bonus = most, bonus


def empty_party(owner: i64, goods: vec[i64]) -> Party:
    return Party(owner, goods[:], zeros(POOLS), zeros(POOLS), zeros(BONUSES), [], {}, [], {})
