"""Small positions, made from cards written for the test.

Seat 0 has the family A1 to A5 and moves first, seat 1 has B1 to B5, and so on.
"""

import itertools

import pytest

import guildhall
from guildhall.core.events import heard_by
from guildhall.core.pack import build_pack
from guildhall.games.gloom.game import Gloom

_numbers = itertools.count(1)


def _card(sheet, **cells):
    return {"sheet": sheet, "name": f"Card {next(_numbers)}", **cells}


def modifier(top=None, middle=None, bottom=None, **cells):
    return _card("modifiers", top=top, middle=middle, bottom=bottom, **cells)


def death(top=None, middle=None, bottom=None, **cells):
    return _card("deaths", top=top, middle=middle, bottom=bottom, **cells)


def event(effect, **cells):
    return _card("events", effect=effect, **cells)


def response(answers, effect="cancel", **cells):
    return event(effect, answers=answers, **cells)


def buried(points=-10):
    """The stack of someone who died at this self-worth."""
    return [modifier(points), death()]


FILLER = event("draw 1", name="Filler", copies=50)
SPARES = (FILLER, modifier(-5, name="Spare", copies=5), death(name="Spare death", copies=16))


def contents(*cards):
    sheets = {
        "families": [{"name": family} for family in "ABCD"],
        "characters": [{"name": f"{f}{n}", "family": f} for f in "ABCD" for n in range(1, 6)],
        "icons": [{"name": "raven", "symbol": "crow"}, {"name": "coin", "symbol": "coins"}],
    }
    for card in {card["name"]: card for card in cards}.values():
        cells = {column: cell for column, cell in card.items() if column != "sheet"}
        sheets.setdefault(card["sheet"], []).append(cells)
    return sheets


def load(*cards, **settings):
    return guildhall.load("gloom", pack=build_pack(Gloom, contents(*cards)), **settings)


class Position:
    """Hands are padded to five with filler. Keywords give stacks, lowest card first."""

    def __init__(self, *hands, rest=SPARES, settings=None, **stacks):
        hands = [*hands, *[[]] * (2 - len(hands))]
        named = [card for cards in (*hands, *stacks.values()) for card in cards]
        self.game = load(*named, *rest, players=len(hands), first=1, **settings or {})
        self.state, self.events = self.game.new_state(), []
        for family in "ABC"[: len(hands)]:
            self._apply(f"family {family}")
        for hand in hands:
            for card in [*hand, *[FILLER] * (5 - len(hand))]:
                self._apply(f"draw {card['name']}")
        for character, cards in stacks.items():
            for card in cards:
                self._lay(card, character)

    def _apply(self, text):
        self.events += self.state.apply_and_tell(self.state.from_text(text))

    def _lay(self, card, character):
        number, piles = self.game.catalogue.card_number[card["name"]], self.state.position.piles
        piles.deck[number] -= 1
        piles.deck_size -= 1
        self.state.position.tableau.lay(number, self.game.catalogue.character_number[character])

    def do(self, *moves):
        """Makes moves in notation. A draw is filler, and a random card the first that is not."""
        for text in moves:
            self._apply(text)
            while self.state.actor() == guildhall.CHANCE:
                draws = self.moves
                self._apply(min(draws, key=lambda t: (t != "draw Filler", t.endswith("Filler"))))
        return self

    def offer(self, card, on=None):
        """Plays a card and leaves it open to responses."""
        return self.do(move(card, on))

    def let_it_happen(self):
        while self.state.actor_is_secret():
            self.do("pass")
        return self

    def play(self, card, on=None):
        return self.offer(card, on).let_it_happen()

    def end_turn(self):
        turn = self.state.turn_number()
        while self.state.turn_number() == turn and not self.state.is_over():
            self.do("pass")
        return self

    def refusal(self, card, on=None):
        box, catalogue = self.game.box, self.game.catalogue
        target = box.nobody if on is None else catalogue.character_number[on]
        with pytest.raises(guildhall.IllegalAction) as refused:
            self.state.apply(box.play_action(catalogue.card_number[card["name"]], target))
        assert move(card, on) not in self.moves
        return str(refused.value)

    @property
    def moves(self):
        return [self.state.to_text(action) for action in self.state.legal_actions()]

    @property
    def view(self):
        return self.state.view(None)

    @property
    def asked(self):
        """Who must act, and in which phase."""
        return self.state.actor(), self.view["phase"]

    def __getitem__(self, name):
        return next(c for p in self.view["players"] for c in p["characters"] if c["name"] == name)

    def hand(self, seat):
        return self.state.view(seat)["hand"]

    def player(self, seat):
        return self.view["players"][seat]

    def prompt(self, seat):
        return self.game.scene(self.state.view(seat), "board")["prompt"]

    def why_not(self, text):
        with pytest.raises(guildhall.IllegalAction) as refused:
            self.state.apply(self.state.from_text(text))
        return str(refused.value)

    @property
    def log(self):
        """What a spectator has heard."""
        return [line["text"] for line in heard_by(self.events, None)]

    def worth(self, name):
        return self[name]["worth"]

    def held(self, seat):
        return self.view["players"][seat]["cards_held"]

    def hand_size(self, seat):
        return self.view["players"][seat]["hand_size"]

    def discarded(self, card):
        return card["name"] in self.view["discards"]


def move(card, on=None):
    return f"play {card['name']}" + (f" on {on}" if on else "")
