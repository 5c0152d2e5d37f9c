"""Whether a pack's members can complete a quest at all."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from guildhall.games.gamma_guild.pack.effects import TRAITS
from guildhall.games.gamma_guild.rules import terms as t

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.pack.sheets import MemberRow, QuestRow


def can_complete(quest: QuestRow, deck: list[MemberRow]) -> bool:
    """Whether some group meets the quest when it is the only one face up, with a strict lead."""
    trait, values = next(((e.name, e.values) for e in TRAITS.parse(quest.trait)), ("", ()))
    amount = values[-1] if values else 0
    level = (quest.level or 0) + (amount if trait == "level_per_face_up" else 0)
    deck = [member for member in deck if _may_go(member, trait, amount)]
    if trait == "same_level" and max(Counter(m.level for m in deck).values(), default=0) < amount:
        return False
    # For each type and number of members, the totals that they can make, one bit each.
    totals = {name: [1] for name in t.TYPE_NAMES}
    for member in deck:
        weakened = trait.startswith("weaken") and member.type == values[0]
        worth = max(0, member.level - amount) if weakened else member.level
        sums = totals[member.type]
        sums[:] = [a | b << worth for a, b in zip([*sums, 0], [0, *sums], strict=True)]
    lead = quest.lead or t.TYPE_NAMES[0]
    others = [sums for name, sums in totals.items() if name != lead]
    fewest = amount if trait == "min_members" else 1
    most = amount if trait == "max_members" else len(deck)
    each = 1 if trait == "one_of_each" else 0
    for leaders in range(each, len(totals[lead])):
        rivals = leaders if quest.lead else len(deck) + 1
        for second in range(each, min(rivals, len(others[0]))):
            for third in range(each, min(rivals, len(others[1]))):
                sums = [totals[lead][leaders], others[0][second], others[1][third]]
                if fewest <= leaders + second + third <= most and _reach(sums, level, trait):
                    return True
    return False


def _may_go(member: MemberRow, trait: str, value: int | str) -> bool:
    if trait == "ban_type":
        return member.type != value
    if trait == "member_max_level":
        return member.level <= int(value)
    return trait != "member_min_level" or member.level >= int(value)


def _reach(sums: list[int], level: int, trait: str) -> bool:
    if trait != "exact_total":
        return sum(bits.bit_length() - 1 for bits in sums) >= level
    a, b, c = ([total for total in range(level + 1) if bits >> total & 1] for bits in sums)
    return any(level - x - y in c for x in a for y in b)
