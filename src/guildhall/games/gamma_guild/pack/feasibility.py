"""Whether a pack's members can complete a quest at all."""

from collections import Counter
from itertools import product

from guildhall.games.gamma_guild.pack.compile import compile_quest
from guildhall.games.gamma_guild.pack.sheets import MemberRow, QuestRow
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Quest

# What some members can bring. A key is their number, and how many are of the level that is being
# matched, each counted only as far as matters. A value is the totals they can make, one bit each.
Groups = dict[tuple[int, int], int]


def can_complete(row: QuestRow, deck: list[MemberRow]) -> bool:
    """Whether some group meets the quest when it is the only one face up, with a strict lead."""
    quest = compile_quest(row)
    own = quest.traits
    members = [(t.TYPE_NAMES.index(member.type), member.level) for member in deck]
    members = [member for member in members if own.bars(*member) == t.ALLOWED]
    common = Counter(level for _, level in members)
    to_match = [level for level in common if common[level] >= own.same_level]
    return any(
        _Search(quest, members, level).succeeds() for level in (to_match if own.same_level else [0])
    )


class _Search:
    def __init__(self, quest: Quest, members: list[tuple[int, int]], matched: int) -> None:
        self.quest, self.own = quest, quest.traits
        self.level = quest.level + self.own.level_per_face_up
        self.by_type = [self._of_type(members, type, matched) for type in range(t.TYPES)]

    def succeeds(self) -> bool:
        if self.quest.lead == t.NONE:
            return self._meets(*self.by_type)
        lead = self.by_type[self.quest.lead]
        rivals = [groups for groups in self.by_type if groups is not lead]
        return any(
            self._meets(_sized(lead, size, size), *(_sized(one, 0, size - 1) for one in rivals))
            for size in sorted({size for size, _ in lead}, reverse=True)
        )

    def _of_type(self, members: list[tuple[int, int]], type: int, matched: int) -> Groups:
        groups: Groups = {(0, 0): 1}
        for level in [level for its_type, level in members if its_type == type]:
            for (size, equals), totals in list(groups.items()):
                raised = self._that_count(totals << self.own.worth(type, level))
                if raised and size < self.own.max_members:
                    larger = size + 1, min(equals + (level == matched), self.own.same_level)
                    groups[larger] = groups.get(larger, 0) | raised
        return _sized(groups, 1, len(members)) if self.own.one_of_each else groups

    def _meets(self, *parts: Groups) -> bool:
        own, party = self.own, {(0, 0): 1}
        enough = own.max_members if own.caps_members else own.min_members
        for part in parts:
            party = self._joined(party, self._joined({(0, 0): 1}, part, enough), enough)
        return any(
            size >= own.min_members and equals == own.same_level and totals >> self.level
            for (size, equals), totals in party.items()
        )

    def _joined(self, these: Groups, those: Groups, enough: int) -> Groups:
        joined: Groups = {}
        for ((size, equals), totals), (key, added) in product(these.items(), those.items()):
            if size + key[0] <= self.own.max_members:
                both = min(size + key[0], enough), min(equals + key[1], self.own.same_level)
                joined[both] = joined.get(both, 0) | self._sums(totals, added)
        return joined

    def _sums(self, these: int, those: int) -> int:
        sums = 0
        while these:
            total = these.bit_length() - 1
            sums |= those << total
            these ^= 1 << total
        return self._that_count(sums)

    def _that_count(self, totals: int) -> int:
        """Of an exact total, those not too high. Otherwise the highest is as good as any."""
        if self.own.exact_total:
            return totals & (1 << self.level + 1) - 1
        return 1 << totals.bit_length() - 1


def _sized(groups: Groups, least: int, most: int) -> Groups:
    return {key: totals for key, totals in groups.items() if least <= key[0] <= most}
