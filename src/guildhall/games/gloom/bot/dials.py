"""What things are worth to a bot, in points. Training turns these numbers."""

from typing import Final

from guildhall.core.learning import Dial

DIALS: Final = {
    "misery": Dial(
        0.53, 0.1
    ),  # A point on the living, who may yet be cheered up or outlive the game.
    "misery early": Dial(0.02, 0.04),  # Added to that for each death that the game still needs.
    "keen": Dial(0.0, 0.12),  # How much more the seat's own living count than a rival's.
    "armed": Dial(0.0, 0.15),  # How much more again, while it holds a death.
    "depth": Dial(-0.05, 0.15),  # One deep misery needs fewer deaths than two shallow ones.
    "joy": Dial(0.33, 0.2),
    "ripe": Dial(3.98, 3),  # A character on whom a death is legal.
    "icon": Dial(1.78, 2),
    "promise": Dial(1.36, 1.5),  # A living character, for each death that the game still needs.
    "life": Dial(-1.31, 3),  # A living character, however near the end is.
    "lag": Dial(
        0.44, 0.1, 0
    ),  # The discount for each member by which a family trails the smallest.
    "brink": Dial(18.47, 8),  # Being ahead, if one death would end the game.
    "doubt": Dial(
        8.63, 4, 0
    ),  # How much less a lead means for each death that the game still needs.
    "hand size": Dial(2.9, 2),
    "cannot die": Dial(-10.26, 4),
    "inconsolable": Dial(4.93, 4),
    "no events": Dial(-3.48, 3),
    "late death": Dial(8.29, 4),
    "card": Dial(2.22, 1.5),  # A card more in hand.
    "own turn": Dial(0.35, 0.3),  # The share of that which counts when the hand will be refilled.
    "action": Dial(18.11, 3),
    "first": Dial(0.0, 3),  # Added to a death as the first action, since it cannot be the second.
    # How much better than a fresh draw a card in hand is.
    "strength": Dial(-0.12, 0.1),  # For each point by which a modifier beats a usual one.
    "cheer": Dial(-1.6, 2),  # A positive modifier.
    "death": Dial(2.82, 2.5),
    "spare death": Dial(-5.84, 2),  # For each other death in the hand.
    "response": Dial(6.86, 4),
    "event": Dial(4.59, 3),
    "toll": Dial(-3.0, 2),  # For each discard that playing a modifier costs.
    "skip": Dial(-5.0, 3),  # A draw to be skipped.
    "sift": Dial(2.0, 2),  # The chance to discard whatever one likes.
    "saved": Dial(0.9, 0.2),  # The share of an action that a play saved for later is worth.
    "fitting": Dial(0.85, 0.2),  # The same, of a limited free play for which a card is in hand.
}


class Dials:
    def __init__(self, values: dict[str, float]) -> None:
        self.misery = values["misery"]
        self.misery_early = values["misery early"]
        self.keen = values["keen"]
        self.armed = values["armed"]
        self.depth = values["depth"]
        self.joy = values["joy"]
        self.ripe = values["ripe"]
        self.icon = values["icon"]
        self.promise = values["promise"]
        self.life = values["life"]
        self.lag = values["lag"]
        self.brink = values["brink"]
        self.doubt = values["doubt"]
        self.hand_size = values["hand size"]
        self.cannot_die = values["cannot die"]
        self.inconsolable = values["inconsolable"]
        self.no_events = values["no events"]
        self.late_death = values["late death"]
        self.card = values["card"]
        self.own_turn = values["own turn"]
        self.action = values["action"]
        self.first = values["first"]
        self.strength = values["strength"]
        self.cheer = values["cheer"]
        self.death = values["death"]
        self.spare_death = values["spare death"]
        self.response = values["response"]
        self.event = values["event"]
        self.toll = values["toll"]
        self.skip = values["skip"]
        self.sift = values["sift"]
        self.saved = values["saved"]
        self.fitting = values["fitting"]
