"""`check_game` catches a game that leaks, and passes one that does not."""

import pytest

import guildhall
from guildhall import CHANCE
from guildhall.kit import Event
from guildhall.testing import check_game
from tests.toy import STAND, Bluff, BluffState


def check(state_class, seed, monkeypatch):
    monkeypatch.setattr(Bluff, "new_state", lambda game: state_class(game))
    return check_game(guildhall.load(Bluff, players=3), seed)


class NoRedeal(BluffState):
    def redeal(self, seat, rng):
        pass


class RedealsOnlyTheNext(BluffState):
    def redeal(self, seat, rng):
        last = (seat + 2) % 3
        kept, self.hands[last] = self.hands[last], 0
        super().redeal(seat, rng)
        self.hands[last] = kept


class TellsTheDeal(BluffState):
    def play(self, action):
        if self.acting == CHANCE:
            self.tell(self.news(action, self.hands.index(0)))
        super().play(action)

    def news(self, card, seat):
        return Event(f"A {card} is dealt.")


class TellsItInData(TellsTheDeal):
    def news(self, card, seat):
        return Event("A card is dealt.", data={"card": card})


class TellsOnlyTheHolder(TellsTheDeal):
    def news(self, card, seat):
        return Event(f"You get a {card}.", only_for=seat)


class TellsLater(BluffState):
    def play(self, action):
        if self.acting != CHANCE and self.done == 1:
            self.tell(Event(f"The third seat has a {self.hands[2]}."))
        super().play(action)


class TellsDiscardsThatNoViewShows(BluffState):
    def play(self, action):
        if self.acting != CHANCE and action != STAND:
            self.tell(Event(f"A {self.hands[self.done]} is thrown away."))
        super().play(action)

    def view(self, seat):
        return {"card": super().view(seat)["card"], "done": self.done}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("leaky", "words"),
    [
        (NoRedeal, "`redeal` keeps a secret"),
        (RedealsOnlyTheNext, "`redeal` keeps a secret|a bot could peek"),
        (TellsTheDeal, "The public log tells a secret. At move 1 everyone hears 'A . is dealt.'"),
        (TellsItInData, "The public log tells a secret"),
        (TellsLater, "The public log tells a secret.*The third seat has"),
    ],
)
def test_a_leak_is_caught(leaky, words, seed, monkeypatch):
    with pytest.raises(AssertionError, match=words):
        check(leaky, seed, monkeypatch)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("sound", [TellsOnlyTheHolder, TellsDiscardsThatNoViewShows])
def test_a_log_may_tell_what_is_no_secret(sound, seed, monkeypatch):
    assert check(sound, seed, monkeypatch).is_over()
