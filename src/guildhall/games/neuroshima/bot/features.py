"""The features of a position, each with the weight that it has before any training.

Each is a seat's own less its rivals'. They describe effects, and no tile by name.
What `lead.py` says of nets, Roots and Objects' wounds has no feature to correct it: in self-play
they go with an army and a stage of the game, and so were fitted with the wrong sign.
"""

from collections.abc import Mapping
from typing import Final

from mypy_extensions import i64

from guildhall.games.neuroshima.bot.worth import TRAITS
from guildhall.games.neuroshima.rules.tiles import GIFTS, LONG_LINK, RELAY

STARTS: Final[dict[str, float]] = {}


def _one(name: str, weight: float = 0.0) -> i64:
    STARTS[name] = weight
    return len(STARTS) - 1


def _two(name: str, to_move: float = 0.0, waiting: float = 0.0) -> i64:
    """For the side whose turn is to come, and one place further for the others."""
    _one(f"{name}, to move", to_move)
    return _one(f"{name}, waiting", waiting) - 1


def _battle(when: str, weight: float) -> i64:
    """What the next battle would change in HQ points, and one place further in units."""
    _one(f"battle's wounds, {when}", weight)
    return _one(f"battle's losses, {when}", weight) - 1


# In log-odds.
DECIDED: Final[i64] = _one("decided", 1.0)
LEFT: Final[i64] = _one("left")
RIVALS: Final[i64] = _one("rivals", -1.0)
FATAL_AT_ONCE: Final[i64] = _one("an HQ falls if a Battle is drawn", 1.0)
FATAL: Final[i64] = _one("an HQ falls in the next battle")
FINAL_LEAD: Final[i64] = _one("ahead after the deciding battle", 2.0)
LAST_ROUND_LEAD: Final[i64] = _one("ahead after a battle in the last round")
LAST_TURN_LEAD: Final[i64] = _one("ahead after the last turn's answer", 1.5)
LAST_TURNS_LEAD: Final[i64] = _one("ahead after the last round's answers", 1.0)

# The rest are in HQ points, which count for more as the end comes near.
HEALTH: Final[i64] = _one("lead in health", 1.0)
EARLY_HEALTH: Final[i64] = _one("lead in health, early")
LATE_HEALTH: Final[i64] = _one("lead in health, in the last round")
MATERIAL: Final[i64] = _one("lead in units", 1.0)
PERIL: Final[i64] = _one("HQ near its fall", -0.2)
ARMIES: Final[i64] = _one("armies on the side")
TURN: Final[i64] = _one("the turn", 0.5)
EARLY_TURN: Final[i64] = _one("the turn, early")
CROWDED_TURN: Final[i64] = _one("the turn, with a board to fill")
LAST_TURN: Final[i64] = _one("the last turn", 0.5)

AT_ONCE: Final[i64] = _battle("its winner moves and can start it", 0.9)
WINNER_FIRST: Final[i64] = _battle("its winner moves and cannot", 0.55)
LOSER_FIRST: Final[i64] = _battle("its loser moves", 0.35)
THEN_FOUGHT: Final[i64] = _battle("its loser moves, and then it can be started", 0.2)
THEN_UNDONE: Final[i64] = _battle("its loser moves, with instants", 0.0)
LAST_ROUND: Final[i64] = _battle("in the last round", 0.3)
CROWDED_WINNER: Final[i64] = _battle("its winner moves, on a crowded board", 0.0)
CROWDED_LOSER: Final[i64] = _battle("its loser moves, on a crowded board", 0.0)
UNANSWERED: Final[i64] = _one("battle's gain beyond its loser's answer")
UNANSWERED_THEN_FOUGHT: Final[i64] = _one("the same, if it can then be started")

# What the next hand could do: its tiles, each times the most that it could gain.
BEST_ANSWER: Final[i64] = _two("best answer", 0.3, 0.1)
LATE_ANSWER: Final[i64] = _two("best answer, in the last round")
KILLS: Final[i64] = _two("answers that kill")
ASSAULTS: Final[i64] = _two("answers that strike an HQ")
BARRAGES: Final[i64] = _two("answers that shoot at an HQ")
NESTS: Final[i64] = _two("answers that shoot at an HQ in safety")
NETTINGS: Final[i64] = _two("answers that net")
TAKEOVERS: Final[i64] = _two("answers that take over")
SCREENS: Final[i64] = _two("answers that screen the HQ")
SNIPINGS: Final[i64] = _two("answers that wound at once")
ACTIONS: Final[i64] = _two("answers by an Action")
PUSHES: Final[i64] = _two("answers that push")
DODGES: Final[i64] = _two("answers that move a unit")
ESCAPES: Final[i64] = _two("answers that move the HQ away")

# Attacks.
NEXT_HARM: Final[i64] = _two("harm to HQs in the battle after")
THWARTED_HARM: Final[i64] = _two("harm to HQs that is forestalled")
DEEDS: Final[i64] = _two("kills, holds and help")
HQ_HARM: Final[i64] = _two("harm to HQs")
LASTING_HARM: Final[i64] = _two("harm to HQs by survivors", 0.25, 0.2)
OBJECT_HARM: Final[i64] = _two("harm to HQs by Objects")
TOP_HARM: Final[i64] = _two("harm by the best attacker")
ANSWERED_HARM: Final[i64] = _two("harm that a free action can stop", -0.1, -0.45)
DODGED_HARM: Final[i64] = _two("harm to units with a free move", 0.25, 0.05)
AIMS: Final[i64] = _one("survivors' shots towards an HQ", 0.1)

# HQs.
DOORS: Final[i64] = _two("empty hexes beside the HQ")
OBJECT_DOORS: Final[i64] = _two("empty hexes beside Objects")
LANES: Final[i64] = _two("empty hexes with a shot at the HQ", -0.05, -0.1)
HQ_SIDES: Final[i64] = _one("hexes beside the HQ")
HQ_NETTED: Final[i64] = _one("netted HQ")
GARRISON: Final[i64] = _one("survivors beside the own HQ")
SIEGE: Final[i64] = _one("survivors beside a rival's HQ")
OBJECT_WOUNDS: Final[i64] = _one("wounds of the weakest Object")
SPREAD_WOUNDS: Final[i64] = _one("wounds of the other Objects", -0.3)
HEALABLE: Final[i64] = _one("wounds of Objects that Healing reaches", 0.1)
OBJECTS_HIT: Final[i64] = _two("harm to Objects")
VENOM: Final[i64] = _one("venom on the HQ")

# Units.
CAPTURED: Final[i64] = _two("captured units")
STAYS_CAPTURED: Final[i64] = _one("captured survivors")
MOVERS: Final[i64] = _two("units with a free move")
SNARES: Final[i64] = _two("empty hexes in nets")
LURES: Final[i64] = _two("empty hexes in takeovers")
COVER: Final[i64] = _two("empty hexes under attack")
LINKS: Final[i64] = _one("survivors' links in use", 0.1)
SPARE_LINKS: Final[i64] = _one("survivors' links to empty hexes", 0.03)
SOCKETS: Final[i64] = _two("units to come that will find power", 0.5, 0.4)
MINES: Final[i64] = _one("Mines")
HOLES: Final[i64] = _one("Holes")

# Beside the board.
GAMBLES: Final[i64] = _one("Gambles")
POOL: Final[i64] = _one("units in the pool")
GRAVES: Final[i64] = _one("hexes for Revival")
TERROR: Final[i64] = _one("under Terror", -0.9)
STOCK: Final[i64] = _one("tiles unplayed", 0.22)
UNITS_TO_COME: Final[i64] = _two("units in the next hand")
BATTLE_TO_COME: Final[i64] = _two("Battle in the next hand")
KEPT: Final[i64] = _one("tiles kept", -0.15)
TO_PLAY: Final[i64] = _one("tiles yet to be played in this turn", 0.35)

# Survivors by what is printed on them, and then HQs, which tell the armies apart.
WITH_TRAIT: Final[i64] = len(STARTS)
WITH_GIFT: Final[i64] = WITH_TRAIT + len(TRAITS)
WITH_POWER: Final[i64] = WITH_GIFT + GIFTS
_ABILITIES: Final = GIFTS + LONG_LINK + 1
HQ_WITH_GIFT: Final[i64] = WITH_GIFT + _ABILITIES
HQ_WITH_POWER: Final[i64] = WITH_POWER + _ABILITIES
COUNT: Final[i64] = HQ_WITH_GIFT + _ABILITIES


def feature_names(gifts: Mapping[str, int], powers: Mapping[str, int]) -> tuple[str, ...]:
    """The arguments give the pack's word for each gift and power."""
    powers = {**powers, "in": RELAY, "long_link": LONG_LINK}
    words = sorted(gifts, key=gifts.__getitem__) + sorted(powers, key=powers.__getitem__)
    units = [f"survivors with {word}" for word in [*TRAITS, *words]]
    return (*STARTS, *units, *[f"HQ with {word}" for word in words])
