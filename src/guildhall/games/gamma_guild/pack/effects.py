"""The traits and perks that a pack may use, each with its rules text."""

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count, signed
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.rulings import Rulings

MOST_TRAITS = 4

_TYPE = Word(t.TYPE_NAMES)
_NARROW_BAN = "No perk may be aimed at any quest, or at a member on one."


def _daily_members(amount: int) -> str:
    more = "more" if amount >= 0 else "fewer"
    return f"Draw {count(abs(amount), f'{more} member')} each day."


_TRAITS = [
    Term(
        "exact_total",
        "The total must equal the level. If it is that high at dawn, its members are exhausted.",
    ),
    Term(
        "max_members",
        lambda n: f"At most {count(n, 'member')}. If it is full at dawn, they are exhausted.",
        (Amount(1, 6),),
    ),
    Term("min_members", "Needs at least {} members.", (Amount(2, 8),)),
    Term("one_of_each", "Needs a member of each type."),
    Term("same_level", "Needs {} members of the same level.", (Amount(2, 6),)),
    Term("level_per_face_up", "Add +{} to its level for each face-up quest.", (Amount(1, 5),)),
    Term(
        "grows_daily",
        lambda n: f"Its level grows by {n} each dawn, up to +{n * t.MOST_GROWTH_DAYS}.",
        (Amount(1, 3),),
    ),
    Term("ban_type", "No {} member may be sent here.", (_TYPE,)),
    Term("member_max_level", "Only members of level {} or less may be sent here.", (Amount(1, 9),)),
    Term("member_min_level", "Only members of level {} or more may be sent here.", (Amount(1, 9),)),
    Term("weaken_here", "Each {} member counts {} less here.", (_TYPE, Amount(1, 4))),
    Term(
        "adjacent_level",
        lambda n: f"Adjacent quests get {signed(n)} to their level.",
        (Amount(-5, 5),),
    ),
    Term("adjacent_min_members", "Adjacent quests need at least {} members.", (Amount(2, 6),)),
    Term(
        "other_levels",
        lambda n: f"Every other quest gets {signed(n)} to its level.",
        (Amount(-5, 5),),
    ),
    Term(
        "weaken_everywhere", "Each {} member counts {} less on every quest.", (_TYPE, Amount(1, 4))
    ),
    Term(
        "ban_perks",
        "No perk may be aimed at any quest or a member on one, or change a level or type in hand.",
    ),
    Term("daily_members", _daily_members, (Amount(-3, 1),)),
]

_PERKS = {
    t.LOWER_QUEST: Term("lower_quest", "Lower a quest's level by {}.", (Amount(1, 9),)),
    t.LOWER_ALL: Term("lower_all", "Lower every quest's level by {} today.", (Amount(1, 5),)),
    t.SILENCE_TRAIT: Term("silence_trait", "Ignore a quest's trait today."),
    t.WAIVE_LEAD: Term("waive_lead", "A quest no longer needs its lead type."),
    t.BOOST_MEMBER: Term(
        "boost_member", "A member in hand gets +{} to its level.", (Amount(1, 9),)
    ),
    t.BOOST_HAND: Term(
        "boost_hand", "Every member in hand gets +{} to its level.", (Amount(1, 4),)
    ),
    t.CHANGE_TYPE: Term("change_type", "Change the type of a member in hand or on a quest."),
    t.MOVE_MEMBER: Term("move_member", "Move an assigned member to another place."),
    t.RECALL_MEMBER: Term("recall_member", "Take an assigned member back into your hand."),
    t.WAKE_MEMBER: Term("wake_member", "Take an exhausted member into your hand."),
    t.REPLACE_MEMBER: Term("replace_member", "Exhaust a member in hand and draw another."),
    # A perk costs three members, so one that drew three could make a day last for ever.
    t.DRAW_MEMBERS: Term(
        "draw_members", lambda n: f"Draw {count(n, 'more member')}.", (Amount(1, 2),)
    ),
}

TRAITS = Vocabulary("trait", _TRAITS, most=MOST_TRAITS)
PERKS = Vocabulary("perk", list(_PERKS.values()))
PERK_CODES = {term.name: code for code, term in _PERKS.items()}


def trait_texts(cell: str, rulings: Rulings) -> list[tuple[str, str]]:
    """Each trait's name, and its text as these rulings read it."""
    reworded = {} if rulings.ban_covers_hand else {"ban_perks": _NARROW_BAN}
    return [(trait.name, reworded.get(trait.name, trait.text())) for trait in TRAITS.parse(cell)]
