"""What things are worth to a bot, in points. Training turns these numbers."""

from typing import Final

from guildhall.core.learning import Dial

DIALS: Final = {
    # The table.
    "misery": Dial(0.47, 0.1),  # A point on the living, who may yet be cheered up.
    "misery early": Dial(0.04, 0.04),  # Added to that for each death that the game still needs.
    "armed": Dial(-0.12, 0.15),  # How much more the seat's own count while it holds a death.
    "depth": Dial(0.23, 0.15),  # One deep misery needs fewer deaths than two shallow ones.
    "joy": Dial(0.36, 0.2),
    "ripe": Dial(15.3, 3),  # A character on whom a death is legal.
    "icon": Dial(9.0, 2),
    "promise": Dial(10.5, 1.5),  # A living character, for each death that the game still needs.
    "life": Dial(-10.5, 3),  # A living character, however near the end is.
    "lag": Dial(0.54, 0.1, 0),  # The discount for each member that a family has over the smallest.
    "brink": Dial(17.9, 8),  # Being ahead, if one death would end the game.
    "verge": Dial(8.0, 5),  # The same, if two would.
    "doubt": Dial(30.9, 4, 0),  # How much less a lead means for each death still needed.
    # Lasting effects.
    "hand size": Dial(6.4, 2),
    "cannot die": Dial(-16.7, 4),
    "inconsolable": Dial(5.9, 4),
    "no events": Dial(-4.3, 3),
    "late death": Dial(10.5, 4),
    "toll": Dial(-3.0, 2, most=0),  # For each discard that playing a modifier costs.
    # The next death.
    "aim": Dial(0.58, 0.1),  # For each point by which the seat's next grave gets deeper.
    "aim unarmed": Dial(0.24, 0.1),  # The same, while it holds no death.
    "spoil": Dial(0.43, 0.1),  # For each point by which a rival's gets shallower.
    "first": Dial(23.3, 3),  # Added to a death as the first action, since it cannot be the second.
    "spite": Dial(-25.9, 4),  # Added to a death in a rival's family.
    "haste": Dial(-9.5, 4),  # Added to one in its own, by how far ahead its dead are.
    "last death": Dial(0.16, 0.12),  # For each point of misery that its only death buries.
    # Cards and plays to come.
    "card": Dial(2.6, 1.5),  # A card more in hand.
    "own turn": Dial(0.62, 0.3),  # The share of that which counts when the hand will be refilled.
    "needed card": Dial(13.3, 3),  # Added for a card without which a play would be lost.
    "spare card": Dial(2.8, 2),  # Added for those, and for the one after.
    "whole hand": Dial(22.3, 6),  # The further cost of losing every card before a play.
    "skip": Dial(-16.4, 3),  # A draw to be skipped.
    "sift": Dial(4.8, 2),  # The chance to discard whatever one likes.
    "redraw": Dial(1.8, 3),  # Discarding the hand as the second action.
    "digging": Dial(0.28, 0.08),  # Added for each point of misery that lacks a death.
    "action": Dial(28.5, 3),
    "unseen play": Dial(0.8, 0.15),  # The share of an action that a rival's free play is worth.
    "saved": Dial(0.92, 0.2),  # The same, of a play saved for later.
    "fitting": Dial(0.61, 0.2),  # The same, of a limited free play for which a card is in hand.
    "sudden": Dial(3.0, 4),  # Added to a free play while a death is in hand.
    "patience": Dial(15.7, 4),  # Taken off in the first action, which could prepare that death.
    "answer": Dial(25.7, 4),  # Added to a response, which takes no action.
    # How much better than a fresh draw a card in hand is.
    "cheer": Dial(0.45, 2),  # A positive modifier.
    "cheer strength": Dial(0.13, 0.15),  # For each point by which it beats a usual one.
    "picky": Dial(-8.8, 2),  # A modifier that minds icons.
    "death": Dial(5.0, 2.5),
    "spare death": Dial(-8.8, 2),  # For each other death in the hand.
    "event": Dial(10.1, 3),
    "response": Dial(10.4, 4),
    "dull": Dial(-4.3, 3),  # Added if it answers events, which are few.
    # In choosing a discard, the share of its best play that a card is worth.
    "of use": Dial(0.47, 0.15),
    "of use later": Dial(0.61, 0.1),  # If the seat will draw first.
    "event use": Dial(1.19, 0.3),  # A factor for an event.
    "spare use": Dial(0.64, 0.25),  # A factor for one of several deaths.
}


class Dials:
    def __init__(self, values: dict[str, float]) -> None:
        self.misery = values["misery"]
        self.misery_early = values["misery early"]
        self.armed = values["armed"]
        self.depth = values["depth"]
        self.joy = values["joy"]
        self.ripe = values["ripe"]
        self.icon = values["icon"]
        self.promise = values["promise"]
        self.life = values["life"]
        self.lag = values["lag"]
        self.brink = values["brink"]
        self.verge = values["verge"]
        self.doubt = values["doubt"]
        self.hand_size = values["hand size"]
        self.cannot_die = values["cannot die"]
        self.inconsolable = values["inconsolable"]
        self.no_events = values["no events"]
        self.late_death = values["late death"]
        self.toll = values["toll"]
        self.aim = values["aim"]
        self.aim_unarmed = values["aim unarmed"]
        self.spoil = values["spoil"]
        self.first = values["first"]
        self.spite = values["spite"]
        self.haste = values["haste"]
        self.last_death = values["last death"]
        self.card = values["card"]
        self.own_turn = values["own turn"]
        self.needed_card = values["needed card"]
        self.spare_card = values["spare card"]
        self.whole_hand = values["whole hand"]
        self.skip = values["skip"]
        self.sift = values["sift"]
        self.redraw = values["redraw"]
        self.digging = values["digging"]
        self.action = values["action"]
        self.unseen_play = values["unseen play"]
        self.saved = values["saved"]
        self.fitting = values["fitting"]
        self.sudden = values["sudden"]
        self.patience = values["patience"]
        self.answer = values["answer"]
        self.cheer = values["cheer"]
        self.cheer_strength = values["cheer strength"]
        self.picky = values["picky"]
        self.death = values["death"]
        self.spare_death = values["spare death"]
        self.event = values["event"]
        self.response = values["response"]
        self.dull = values["dull"]
        self.of_use = values["of use"]
        self.of_use_later = values["of use later"]
        self.event_use = values["event use"]
        self.spare_use = values["spare use"]
