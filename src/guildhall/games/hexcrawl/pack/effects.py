"""The effects that the pack's cells may hold, with their rules text."""

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count, signed

# In the order of their numbers in rules/tables.py.
POOLS = ("health", "stamina", "will", "luck", "wits")
BONUSES = ("combat", "forage", "scouting", "loot", "watch", "rest", "guard")
BUILDINGS = ("beacon", "trading post", "guildhall")
DEEDS = ("light", "clear", "explore", "collapse", "guildhall")

_BONUS_TEXT = {
    "combat": "{} in combat",
    "forage": "{} to forage",
    "scouting": "{} to scout",
    "loot": "{} to the count of loot dice",
    "watch": "{} against ambush",
    "rest": "{} Health from a night’s rest",
    "guard": "{} armour against each round’s wounds",
}


def slug(name: str) -> str:
    """A name as one word, for effects and notation: Lamp Oil is `lamp-oil`."""
    return "-".join(name.casefold().split())


def bonus_text(kind: str, amount: int) -> str:
    return _BONUS_TEXT[kind].format(signed(amount))


def _good(word: str) -> str:
    return word.replace("-", " ").title()


def _pool(name: str, least: int) -> Term:
    return Term(name, lambda n: f"{signed(n)} {name.title()}.", (Amount(least, 20),))


def _passive(kind: str) -> Term:
    return Term(kind, lambda n: f"{bonus_text(kind, n)}.", (Amount(1, 10),))


_GOOD, _LOT = Word(label="good"), Amount(1, 9999)
_GAIN = Term("gain", lambda good, n: f"+{n} {_good(good)}.", (_GOOD, _LOT))
_RUMOUR = Term("rumour", "Hear a rumour.")
_ABILITIES = [
    *(_pool(name, 1) for name in POOLS),
    _GAIN,
    _RUMOUR,
    Term("shake_off", "Shake off Lost and plan afresh."),
    Term("look", "See what lies in the destination."),
    Term("boost", lambda kind, n: f"{bonus_text(kind, n)} today.", (Word(BONUSES), Amount(1, 10))),
]

HAPPENING = Vocabulary(
    "effect",
    [
        *(_pool(name, -20) for name in POOLS),
        _GAIN,
        Term("lose", lambda good, n: f"−{n} {_good(good)}.", (_GOOD, _LOT)),
        Term("lost", "The party is Lost."),
        _RUMOUR,
        Term("pp", "+{} PP.", (Amount(1, 20),)),
    ],
    most=4,
)
SKILL = Vocabulary("skill effect", [*map(_passive, BONUSES), *_ABILITIES], most=3)
USE = Vocabulary("use", _ABILITIES, most=3)
COST = Vocabulary("cost", [Term("pay", lambda g, n: f"{n} {_good(g)}.", (_GOOD, _LOT))], most=4)

_SOME = (Amount(1, 60),)
GOAL = Vocabulary(
    "goal",
    [
        Term("light", lambda n: f"Light {count(n, 'Beacon')} at the old fire sites.", _SOME),
        Term("clear", lambda n: f"Clear {count(n, 'site')}.", _SOME),
        Term("explore", lambda n: f"Explore {count(n, 'hex', 'hexes')}.", (Amount(1, 9999),)),
        Term("collapse", lambda n: f"Collapse {count(n, 'market')}.", _SOME),
        Term("guildhall", lambda n: f"Build {count(n, 'Guildhall')}.", _SOME),
    ],
    most=3,
)
