"""A party: its characters, their shared pools, and what they carry."""

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules.limits import MOST_STOCK
from guildhall.games.hexcrawl.rules.tables import BONUSES, POOLS, WILL, Calling, clamp
from guildhall.games.hexcrawl.rules.world import HOME


@mypyc_attr(serializable=True)
class Character:
    """Clones share characters, so a change makes a new one."""

    def __init__(self, calling: Calling, number: i64, skills: i64 = 0, pp: i64 = 0) -> None:
        self.calling = calling
        self.number = number  # Picks the name.
        self.skills = skills  # One bit for each of the class's skills.
        self.pp = pp  # This character's share of a Market Collapse.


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
    ) -> None:
        self.owner = owner
        self.goods = goods
        self.pools = pools
        # Clones share these four, so they are replaced and never edited.
        self.most = most
        self.bonus = bonus
        self.members = members
        self.ledger = ledger  # Lots of each trade made, by hex, where the market has a loop.
        self.number: i64 = 0
        self.ready_made: i64 = -1
        self.where: i64 = HOME
        self.pp: i64 = 0
        self.lost = False
        self.shaken = False  # A loss has brought Will to 0, and nobody has faltered for it yet.
        self.faltering: i64 = -1  # The character whose skills have stopped.

    def copy(self) -> "Party":
        twin = Party(
            self.owner,
            self.goods[:],
            self.pools[:],
            self.most,
            self.bonus,
            self.members,
            self.ledger,
        )
        twin.number, twin.ready_made, twin.where = self.number, self.ready_made, self.where
        twin.pp, twin.lost = self.pp, self.lost
        twin.shaken, twin.faltering = self.shaken, self.faltering
        return twin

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
        for slot in range(len(self.members)):
            member = self.members[slot]
            for pool in range(POOLS):
                most[pool] += member.calling.pools[pool]
            skills = member.calling.skills
            for index in range(len(skills)):
                if has(member.skills, index) and slot != self.faltering:
                    for kind in range(BONUSES):
                        bonus[kind] += skills[index].bonus[kind]
        self.most, self.bonus = most, bonus


def empty_party(owner: i64, goods: vec[i64]) -> Party:
    return Party(owner, goods[:], zeros(POOLS), zeros(POOLS), zeros(BONUSES), [], {})
