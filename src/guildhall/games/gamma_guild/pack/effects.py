"""The traits and perks that a pack may use, each with its rules text."""

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count, signed
from guildhall.games.gamma_guild.rules import terms as t

_TYPE = Word(t.TYPE_NAMES)


def _daily_members(amount: int) -> str:
    more = "more" if amount >= 0 else "fewer"
    return f"Draw {count(abs(amount), f'{more} member')} each day."


_TRAITS = {
    t.EXACT_TOTAL: Term(
        "exact_total",
        "The total must equal the level. If it is that high at dawn, its members are exhausted.",
    ),
    t.MAX_MEMBERS: Term(
        "max_members",
        lambda n: f"At most {count(n, 'member')}. If it is full at dawn, they are exhausted.",
        (Amount(1, 6),),
    ),
    t.MIN_MEMBERS: Term("min_members", "Needs at least {} members.", (Amount(2, 8),)),
    t.ONE_OF_EACH: Term("one_of_each", "Needs a member of each type."),
    t.SAME_LEVEL: Term("same_level", "Needs {} members of the same level.", (Amount(2, 6),)),
    t.LEVEL_PER_FACE_UP: Term(
        "level_per_face_up", "Add +{} to its level for each face-up quest.", (Amount(1, 5),)
    ),
    t.GROWS_DAILY: Term(
        "grows_daily",
        lambda n: f"Its level grows by {n} each dawn, up to +{n * t.MOST_GROWTH_DAYS}.",
        (Amount(1, 3),),
    ),
    t.BAN_TYPE: Term("ban_type", "No {} member may be sent here.", (_TYPE,)),
    t.MEMBER_MAX_LEVEL: Term(
        "member_max_level", "Only members of level {} or less may be sent here.", (Amount(1, 9),)
    ),
    t.MEMBER_MIN_LEVEL: Term(
        "member_min_level", "Only members of level {} or more may be sent here.", (Amount(1, 9),)
    ),
    t.WEAKEN_HERE: Term(
        "weaken_here", "Each {} member counts {} less here.", (_TYPE, Amount(1, 4))
    ),
    t.ADJACENT_LEVEL: Term(
        "adjacent_level",
        lambda n: f"Adjacent quests get {signed(n)} to their level.",
        (Amount(-5, 5),),
    ),
    t.ADJACENT_MIN_MEMBERS: Term(
        "adjacent_min_members", "Adjacent quests need at least {} members.", (Amount(2, 6),)
    ),
    t.OTHER_LEVELS: Term(
        "other_levels",
        lambda n: f"Every other quest gets {signed(n)} to its level.",
        (Amount(-5, 5),),
    ),
    t.WEAKEN_EVERYWHERE: Term(
        "weaken_everywhere", "Each {} member counts {} less on every quest.", (_TYPE, Amount(1, 4))
    ),
    t.BAN_PERKS: Term("ban_perks", "No perk may be aimed at any quest, or at a member on one."),
    t.DAILY_MEMBERS: Term("daily_members", _daily_members, (Amount(-3, 1),)),
}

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

TRAITS = Vocabulary("trait", list(_TRAITS.values()))
PERKS = Vocabulary("perk", list(_PERKS.values()))
CODES = {term.name: code for terms in (_TRAITS, _PERKS) for code, term in terms.items()}
