"""Small positions, reached by legal moves from a pack made for the test."""

import re

import guildhall
from guildhall.core.pack import build_pack
from guildhall.core.record import Entry
from guildhall.games.gamma_guild.game import GammaGuild

TYPES = {"s": "strength", "a": "agility", "i": "intelligence"}


def quest(level=None, lead=None, trait=""):
    return {"level": level, "lead": lead, "trait": trait}


def contents(quests=(), members="s1 s1 s1 s1 s1", perks=("lower_quest 1",)):
    """Quests are Q0, Q1…, padded with ones that are too hard to complete by accident.

    Members are named by type and level: s4, a1, then a1b, a1c for more of the same.
    """
    quests = [*quests, *[quest(30)] * (12 - len(quests))]
    names = []
    for code in members.split():
        names.append(next(n for n in (code, *(code + c for c in "bcdefghijklm")) if n not in names))
    return {
        "quests": [{"name": f"Q{number}", **row} for number, row in enumerate(quests)],
        "perks": [{"name": f"P{number}", "effect": effect} for number, effect in enumerate(perks)],
        "members": [
            {"name": name, "type": TYPES[name[0]], "level": int(name[1]), "perk": "P0"}
            for name in names
        ],
    }


class Position:
    """Quests fill the grid from the bottom left, row by row. Members are drawn in order."""

    def __init__(self, *quests, members, perk="lower_quest 1", **options):
        cards = contents(quests, f"s9 {members}", [perk])
        cards["members"] += [
            {"name": f"x{n}", "type": "strength", "level": 1, "perk": "P0"}
            for n in range(options.pop("spare", 8))
        ]
        game = guildhall.load(GammaGuild, pack=build_pack(GammaGuild, cards), **options)
        self.state = game.new_state()
        self.log, self.entries = [], []
        self._deal()

    def play(self, *moves):
        """A move is notation, or `s4>A` for sending, or `perk` for the first perk held."""
        for move in moves:
            if move == "perk":
                move = f"use P0 ({self.view['perks'][0]['name']})"
            self._apply(self.state.from_text(re.sub(r"(\w+)>(\w+)", r"send \1 to \2", move)))
            self._deal()
        return self

    def finish_day(self):
        """Send the rest of the hand to column D, and end the day."""
        return self.play(*(f"{name}>D" for name in self.names("hand")), "end day")

    def refusal(self, move):
        before = self.view
        try:
            self.play(move)
        except guildhall.IllegalAction as error:
            reason = str(error)
        else:
            raise AssertionError(f"{move} was accepted.")
        assert self.view == before
        return reason

    @property
    def view(self):
        return self.state.view(0)

    @property
    def completed(self):
        return self.view["completed"]

    def quest(self, column):
        return self.view["columns"]["ABCD".index(column)]["quest"]

    def levels(self):
        return [self.quest(column)["level"] for column in "ABCD"]

    def names(self, pile):
        return [card["name"] for card in self.view[pile]]

    def _apply(self, action):
        by = "chance" if self.state.actor() == guildhall.CHANCE else 0
        entry = Entry(by=by, move=self.state.to_text(action))
        self.log += [event.text for event in self.state.apply_and_tell(action)]
        self.entries.append(entry)

    def _deal(self):
        while self.state.actor() == guildhall.CHANCE:
            slot = self.state.chance_key().position
            self._apply(self.state.legal_actions()[0] if slot is None else slot)
