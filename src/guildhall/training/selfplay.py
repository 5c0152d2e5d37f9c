"""Quick games between judges."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from guildhall.bots.levels import think
from guildhall.core.game import Game
from guildhall.core.judge import Judge
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, State

Player = Callable[[State, Rng], int]


def searching(judge: Judge, level: str, iterations: int = 0) -> Player:
    """A bot of the level, which keeps to its plan for as long as that is legal."""
    return _Searcher(judge, level, iterations).choose


@dataclass
class _Searcher:
    judge: Judge
    level: str
    iterations: int
    plan: list[int] = field(default_factory=list)
    seat: int = CHANCE

    def choose(self, state: State, rng: Rng) -> int:
        if not (self.plan and state.actor() == self.seat and state.allows(self.plan[0])):
            self.seat = state.actor()
            world = state.resample(self.seat, rng)
            self.plan = think(self.level, self.judge, world, rng, self.iterations, 0)
        return self.plan.pop(0)


def straying(player: Player, judge: Judge, share: float) -> Player:
    """A search judges moves that the policy would never make, so the games must hold some."""

    def choose(state: State, rng: Rng) -> int:
        if rng.random() < share:
            return rng.choice(judge.sensible_moves(state))
        return player(state, rng)

    return choose


def steps(state: State, players: Sequence[Player], luck: int) -> Iterator[int]:
    """Plays the state to its end, giving each action just before it is played."""
    rng, shuffler = Rng(luck), _Shuffler(luck)
    while not state.is_over():
        seat = state.actor()
        action = shuffler.deal(state) if seat == CHANCE else players[seat](state, rng)
        yield action
        state.play(action)


def both_ways(game: Game, one: Player, other: Player, luck: int) -> Iterator[tuple[State, int]]:
    """A deal twice, with the sides changed. Each end comes with `one`'s seats, as bits."""
    everyone = (1 << game.players) - 1
    first = everyone if game.cooperative else everyone & int("01" * game.players, 2)
    for seats in (first, everyone & ~first):
        state = game.new_state()
        players = [one if seats >> seat & 1 else other for seat in range(game.players)]
        for _ in steps(state, players, luck):
            pass
        yield state, seats


class _Shuffler:
    """Gives the same deal whatever is played, as a `Dealer` does, but it is quick and no secret."""

    def __init__(self, luck: int) -> None:
        self._luck = luck
        self._decks: dict[str, list[int]] = {}
        self._laid: dict[str, list[int]] = {}
        self._dice: dict[str, Rng] = {}

    def deal(self, state: State) -> int:
        key = state.chance_key()
        if (rng := self._dice.get(key.name)) is None:
            rng = self._dice[key.name] = Rng(self._luck + (int.from_bytes(key.name.encode()) << 32))
        if not key.deck:
            return state.roll(rng)
        if (deck := self._decks.get(key.name)) is None:
            deck = [card for card, copies in state.chance_weights() for _ in range(copies)]
            rng.shuffle(deck)
            self._decks[key.name], self._laid[key.name] = deck, deck.copy()
        laid, place = self._laid[key.name], key.position
        if place is not None and place < len(laid) and state.allows(laid[place]):
            return laid[place]
        while deck:
            if state.allows(card := deck.pop()):
                return card
        return state.roll(rng)
