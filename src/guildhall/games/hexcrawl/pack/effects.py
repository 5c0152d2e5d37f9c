"""The effects that the pack's cells may hold, with their rules text."""

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count, signed

# In the order of their numbers in rules/tables.py.
POOLS = ("health", "stamina", "will", "luck", "wits")
BONUSES = ("combat", "forage", "scouting", "loot", "watch", "rest", "guard")
BUILDINGS = ("beacon", "trading post", "guildhall")
DEEDS = ("light", "clear", "explore", "collapse", "guildhall")
CAMPAIGN_DEEDS = (*DEEDS, "accord", "slay", "deliver")
KNACKS = ("parry", "gather", "persuade", "haste")
TRAITS = ("savage", "mending", "dread", "venom", "pursuing")
CHORES = ("rest", "gather", "study", "build")
PACES = (*CHORES, "march", "hurry", "recall")
VARIANTS = {3: "fierce", 4: "hardy", 5: "lurking"}  # By the die. A 6 brings out the trait.

TRAIT_TEXT = {
    "savage": "Its blow is 1 higher.",
    "mending": "It heals 1 after each round.",
    "dread": "Meeting it costs 1 Will.",
    "venom": "Once it wounds the party, rest gives no Health until a town.",
    "pursuing": "After a retreat, it is the next turn’s encounter.",
}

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

_REPUTATION = Term("reputation", lambda n: f"{signed(n)} Reputation.", (Amount(-5, 5),))
_HAPPENINGS = [
    *(_pool(name, -20) for name in POOLS),
    _GAIN,
    Term("lose", lambda good, n: f"−{n} {_good(good)}.", (_GOOD, _LOT)),
    Term("lost", "The party is Lost."),
    _RUMOUR,
    Term("lead", "Hear a rumour of one of the scenario’s sites."),
    Term("pp", "+{} PP.", (Amount(1, 20),)),
    _REPUTATION,
    Term("info", lambda name: f"Information: {_good(name)}.", (Word(label="information"),)),
    Term("item", lambda name: f"Item: {_good(name)}.", (Word(label="item"),)),
]
_PAY = Term("pay", lambda good, n: f"{n} {_good(good)}.", (_GOOD, _LOT))
_TERRAIN = (Word(label="terrain"),)

HAPPENING = Vocabulary("effect", _HAPPENINGS, most=4)
CACHE = Vocabulary(
    "cache",
    [
        *_HAPPENINGS,
        Term("loot", lambda n: f"{count(n, 'loot die', 'loot dice')}.", (Amount(1, 10),)),
    ],
    most=4,
)
PASTIME = Vocabulary(
    "effect",
    [*_HAPPENINGS, Term("bury", "Regain two thirds of the PP of the party’s dead.")],
    most=4,
)
PRICE = Vocabulary(
    "price",
    [_PAY, *(Term(pool, f"{{}} {pool.title()}.", (Amount(1, 20),)) for pool in POOLS)],
    most=3,
)
KNACK = Vocabulary(
    "knack",
    [
        Term("parry", "Blows are {} lower.", (Amount(1, 5),)),
        Term("gather", "A camp gathers {} times as much.", (Amount(2, 5),)),
        Term("persuade", "+{} to persuade.", (Amount(1, 6),)),
        Term("haste", "Hurrying costs {} less Stamina.", (Amount(1, 5),)),
    ],
)
ITEM = Vocabulary(
    "item effect",
    [
        *map(_passive, BONUSES),
        Term(
            "strike", lambda n: f"Once: deal {count(n, 'wound')} before a round.", (Amount(1, 30),)
        ),
        Term("shield", "Once: take no wounds in a round."),
        Term("recall", "Once: go home in place of a pace."),
        Term("cross", lambda land: f"Vehicle: enter the {_good(land)}.", _TERRAIN),
        Term("swift", lambda land: f"Vehicle: hurry through the {_good(land)} free.", _TERRAIN),
    ],
    most=3,
)
SKILL = Vocabulary("skill effect", [*map(_passive, BONUSES), *_ABILITIES], most=3)
USE = Vocabulary("use", _ABILITIES, most=3)
COST = Vocabulary("cost", [_PAY], most=4)

_SOME = (Amount(1, 60),)
GOAL = Vocabulary(
    "goal",
    [
        Term("light", lambda n: f"Light {count(n, 'Beacon')} at the old fire sites.", _SOME),
        Term("clear", lambda n: f"Clear {count(n, 'site')}.", _SOME),
        Term("explore", lambda n: f"Explore {count(n, 'hex', 'hexes')}.", (Amount(1, 9999),)),
        Term("collapse", lambda n: f"Collapse {count(n, 'market')}.", _SOME),
        Term("guildhall", lambda n: f"Build {count(n, 'Guildhall')}.", _SOME),
        Term("accord", lambda n: f"Bring {count(n, 'dispute')} to accord.", _SOME),
        Term("slay", "Slay the beast.", (Amount(1, 1),)),
        Term("deliver", lambda good, n: f"Bring home {n} {_good(good)}.", (_GOOD, *_SOME)),
    ],
    most=3,
)
