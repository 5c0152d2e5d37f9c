"""The numbers of the playout policy, which training turns. Most are in HQ points."""

from typing import Final

from guildhall.core.learning import Dial

DIALS: Final = {
    # What an attack or a hold brings.
    "wound to an HQ": Dial(1.3, 0.15, least=0.1),
    "wound to an Object": Dial(1.1, 0.3, least=0.1),
    "kill": Dial(0.45, 0.15, least=0),
    "graze": Dial(0.5, 0.15),
    "striking first": Dial(0.45, 0.15, least=0),
    "striking later": Dial(0.15, 0.12, least=0),
    "a second killer": Dial(0.55, 0.25, least=0, most=1),
    "net": Dial(0.45, 0.15, least=0),
    "takeover": Dial(1.05, 0.25, least=0),
    "holding a friend": Dial(0.75, 0.25),
    "facing an empty hex": Dial(0.05, 0.04),
    "guarding the HQ": Dial(-0.07, 0.08),
    "HQ behind the target": Dial(0.95, 0.15),
    # What a link brings.
    "link to a friend": Dial(0.35, 0.1),
    "link to an attacker": Dial(0.35, 0.1),
    "link to an enemy": Dial(0.3, 0.15),
    "link to an empty hex": Dial(0.09, 0.05),
    "power": Dial(0.85, 0.4, least=0),
    # What a hex brings.
    "beside the own HQ": Dial(0.45, 0.15),
    "screening the HQ": Dial(0.85, 0.2),
    "in line with the HQ": Dial(0.1, 0.1),
    "in the Motherland": Dial(0.4, 0.2),
    "in a friend's link": Dial(0.15, 0.1),
    "open side": Dial(0.04, 0.04),
    "open side of an HQ": Dial(0.4, 0.1),
    "open side of an Object": Dial(0.3, 0.1),
    "fire on an HQ": Dial(1.2, 0.2, least=0),
    "fire on an Object": Dial(0.75, 0.25, least=0),
    "dying": Dial(0.25, 0.15),
    "dying first": Dial(0.45, 0.12, least=0, most=1),
    "dying later": Dial(0.9, 0.12, least=0, most=1),
    "shielding": Dial(0.25, 0.15),
    "idle": Dial(0.5, 0.25),
    # What is worth playing, and keeping.
    "least for a free action": Dial(0.2, 0.12, least=0.01),
    "least for an instant": Dial(0.4, 0.2, least=0.01),
    "least for the Steel Net": Dial(2.0, 0.5, least=0.01),
    "least for a Dance": Dial(0.2, 0.5),
    "least for a Battle": Dial(0.6, 0.4),
    "least to fill the board": Dial(0.5, 0.7),
    "least to keep a Battle": Dial(-1.0, 0.8),
    "a unit in the hand": Dial(0.4, 0.3),
    "its worth": Dial(0.45, 0.2),
    "its best place": Dial(0.6, 0.2),
    "a Battle in the hand": Dial(0.5, 0.3),
    "a tile to go with it": Dial(0.3, 0.2),
    "healing": Dial(0.8, 0.2, least=0),
    "push": Dial(0.6, 0.2, least=0),
    # Never 0, or no game would show an evaluation what a kept tile is worth.
    "keeping an instant": Dial(0.2, 0.15, least=0.1, most=0.9),
}

# These pay only in later turns.
_LASTING: Final = (
    *("kill", "graze", "facing an empty hex", "link to a friend", "link to an empty hex"),
    *("beside the own HQ", "open side", "open side of an HQ", "dying", "idle"),
    *("striking later", "in line with the HQ", "open side of an Object"),
    *("least for a free action", "least for an instant"),
)


def for_the_last_turns(dials: dict[str, float]) -> dict[str, float]:
    return dials | {name: 0.2 * dials[name] for name in _LASTING} | {"dying later": 1.0}


class Dials:
    def __init__(self, dials: dict[str, float]) -> None:
        self.hq_wound = dials["wound to an HQ"]
        self.object_wound = dials["wound to an Object"]
        self.kill = dials["kill"]
        self.graze = dials["graze"]
        self.first = dials["striking first"]
        self.later = dials["striking later"]
        self.overkill = dials["a second killer"]
        self.net = dials["net"]
        self.takeover = dials["takeover"]
        self.holding = dials["holding a friend"]
        self.facing_empty = dials["facing an empty hex"]
        self.guarding = dials["guarding the HQ"]
        self.behind = dials["HQ behind the target"]
        self.link = dials["link to a friend"]
        self.link_in_use = dials["link to an attacker"]
        self.hindrance = dials["link to an enemy"]
        self.spare_link = dials["link to an empty hex"]
        self.power = dials["power"]
        self.beside_hq = dials["beside the own HQ"]
        self.screening = dials["screening the HQ"]
        self.lane = dials["in line with the HQ"]
        self.motherland = dials["in the Motherland"]
        self.linked = dials["in a friend's link"]
        self.open_side = dials["open side"]
        self.open_hq = dials["open side of an HQ"]
        self.open_object = dials["open side of an Object"]
        self.fire = dials["fire on an HQ"]
        self.object_fire = dials["fire on an Object"]
        self.dying = dials["dying"]
        self.dying_first = dials["dying first"]
        self.dying_later = dials["dying later"]
        self.shielding = dials["shielding"]
        self.idle = dials["idle"]
        self.least_free = dials["least for a free action"]
        self.least_instant = dials["least for an instant"]
        self.least_steel_net = dials["least for the Steel Net"]
        self.least_dance = dials["least for a Dance"]
        self.least_battle = dials["least for a Battle"]
        self.least_fill = dials["least to fill the board"]
        self.least_kept_battle = dials["least to keep a Battle"]
        self.unit_in_hand = dials["a unit in the hand"]
        self.own_worth = dials["its worth"]
        self.place = dials["its best place"]
        self.battle_in_hand = dials["a Battle in the hand"]
        self.battle_with_tile = dials["a tile to go with it"]
        self.healing = dials["healing"]
        self.push = dials["push"]
        self.keeping = dials["keeping an instant"]
