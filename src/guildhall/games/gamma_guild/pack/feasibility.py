"""Whether a pack's members can complete a quest at all."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from guildhall.games.gamma_guild.pack.compile import compile_quest
from guildhall.games.gamma_guild.pack.sheets import MemberRow, QuestRow
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import Quest, Traits

# What some members of one type can bring: for their number, and how many of them are of the level
# that is being matched, the totals that they can make, one bit each.
Groups = dict[tuple[int, int], int]


def can_complete(row: QuestRow, deck: list[MemberRow]) -> bool:
    """Whether some group meets the quest when it is the only one face up, with a strict lead."""
    quest = compile_quest(row)
    own = quest.traits
    members = [(t.TYPE_NAMES.index(member.type), member.level) for member in deck]
    members = [member for member in members if own.bars(*member) == t.ALLOWED]

    def is_met(matched: int, equals: int) -> bool:
        groups = [_groups(own, members, type, matched) for type in range(t.TYPES)]
        return any(_reach(quest, totals) for totals in _parties(quest, groups, equals))

    if not is_met(matched=0, equals=0):
        return False
    common = Counter(level for _, level in members)
    to_match = (level for level in common if common[level] >= own.same_level)
    return not own.same_level or any(is_met(level, own.same_level) for level in to_match)


def _groups(own: Traits, members: list[tuple[int, int]], type: int, matched: int) -> Groups:
    groups: Groups = {(0, 0): 1}
    for level in [level for its_type, level in members if its_type == type]:
        for (size, equals), totals in list(groups.items()):
            if size < own.max_members:
                larger = size + 1, min(equals + (level == matched), own.same_level)
                groups[larger] = groups.get(larger, 0) | totals << own.worth(type, level)
    return groups


def _parties(quest: Quest, groups: list[Groups], fewest_equals: int) -> Iterator[list[int]]:
    """Each type's totals, for every party that has the right members. The largest come first."""
    own = quest.traits
    by_size: list[dict[int, list[tuple[int, int]]]] = [{} for _ in groups]
    for sized, one in zip(by_size, groups, strict=True):
        for (size, equals), totals in sorted(one.items(), reverse=True):
            sized.setdefault(size, []).append((equals, totals))
    for sizes in product(*by_size):
        leads = quest.lead == t.NONE or sorted(sizes)[-2] < sizes[quest.lead]
        enough = own.min_members <= sum(sizes) <= own.max_members
        if leads and enough and (all(sizes) or not own.one_of_each):
            for party in product(*(sized[n] for sized, n in zip(by_size, sizes, strict=True))):
                if sum(equals for equals, _ in party) >= fewest_equals:
                    yield [totals for _, totals in party]


def _reach(quest: Quest, sums: list[int]) -> bool:
    level = quest.level + quest.traits.level_per_face_up
    if not quest.traits.exact_total:
        return sum(totals.bit_length() - 1 for totals in sums) >= level
    possible = 1
    for totals in sums:
        possible = _added(possible, totals & (1 << level + 1) - 1)
    return possible >> level & 1 == 1


def _added(these: int, those: int) -> int:
    """Every sum of one of these totals and one of those."""
    sums = 0
    for total in range(those.bit_length()):
        if those >> total & 1:
            sums |= these << total
    return sums
