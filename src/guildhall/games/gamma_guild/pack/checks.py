"""The checks that span a pack's cells and sheets."""

from collections import Counter
from collections.abc import Iterator

from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Pack
from guildhall.games.gamma_guild.pack.effects import TRAITS
from guildhall.games.gamma_guild.pack.feasibility import can_complete
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow
from guildhall.games.gamma_guild.rules import terms as t

FEWEST_GUILD_CARDS = 5  # The starting perk, and one day's members.
MOST_GUILD_CARDS = 60  # A pile is a native int with a bit for each card.

_SETS_REQUIREMENT = ("min_members", "one_of_each", "same_level", "level_per_face_up")
_NEEDS_LEVEL = ("exact_total", "grows_daily")


def problems(pack: Pack) -> Iterator[Problem]:
    quests, members = pack.rows(QuestRow), pack.rows(MemberRow)
    if len(quests) < t.QUESTS:
        yield Problem(f"The grid takes 12 quests, and the sheet has {len(quests)}.", "quests")
    size = sum(member.copies for member in members)
    if not FEWEST_GUILD_CARDS <= size <= MOST_GUILD_CARDS:
        limits = f"{FEWEST_GUILD_CARDS} to {MOST_GUILD_CARDS}"
        yield Problem(f"The guild deck takes {limits} cards, and there are {size}.", "members")
    yield from _member_problems(pack)
    deck = [member for member in members for _ in range(member.copies)]
    for row, quest in enumerate(quests):
        if faults := list(_trait_problems(quest, row)):
            yield from faults
        elif size <= MOST_GUILD_CARDS and not can_complete(quest, deck):
            message = f"No group of members can complete {quest.name} without a perk."
            yield Problem(message, "quests", row, warning=True)


def _trait_problems(quest: QuestRow, row: int) -> Iterator[Problem]:
    traits = TRAITS.parse(quest.trait)
    names = {trait.name for trait in traits}
    if quest.level is None and names.isdisjoint(_SETS_REQUIREMENT):
        wanted = ", ".join(_SETS_REQUIREMENT)
        message = f"A quest with no level needs one of these traits: {wanted}."
        yield Problem(message, "quests", row, "level")
    elif quest.level is None and "level_per_face_up" not in names:
        for name in sorted(names.intersection(_NEEDS_LEVEL)):
            yield Problem(f"A quest with {name} needs a level.", "quests", row, "level")
    kinds = Counter(
        " ".join([trait.name, *(value for value in trait.values if isinstance(value, str))])
        for trait in traits
    )
    for kind in (kind for kind in kinds if kinds[kind] > 1):
        yield Problem(f"This quest has {kind} twice. Keep one.", "quests", row, "trait")


def _member_problems(pack: Pack) -> Iterator[Problem]:
    perks = [perk.name.casefold() for perk in pack.rows(PerkRow)]
    names = {member.name.casefold() for member in pack.rows(MemberRow)}
    for row, member in enumerate(pack.rows(MemberRow)):
        if member.perk.casefold() not in perks:
            guess = suggest(member.perk, (perk.name for perk in pack.rows(PerkRow)))
            message = f"There is no perk {member.perk!r}. {guess}"
            yield Problem(message, "members", row, "perk")
        for copy in range(2, member.copies + 1):
            if f"{member.name} {copy}".casefold() in names:
                message = f"Copy {copy} is called '{member.name} {copy}', as another member is."
                yield Problem(message, "members", row, "name")
