"""Games as learners play them, one at a time or in rows. It is compiled, and knows no NumPy."""

from collections.abc import Callable
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.observer import Observation
from guildhall.core.rng import Rng
from guildhall.core.scores import scores
from guildhall.core.state import CHANCE, GAME_OVER, State

_MOST_DEALS: Final = 1000


@mypyc_attr(serializable=True)
class Episode:
    """Chance and the bots move by themselves, so the state waits for a learner or is over."""

    def __init__(
        self, state: State, rng: Rng, limit: i64, by_scores: bool, bots: dict[int, Any]
    ) -> None:
        self.state = state
        self.refusal = ""  # Why an illegal action ended the episode.
        self._rng = rng
        self._steps_left = limit  # Below 0 if there is no limit.
        self._by_scores = by_scores
        self._bots = bots
        self._paid: list[float] = [0.0] * state.game.players
        self._run_on()

    def terminated(self) -> bool:
        return self.state.acting == GAME_OVER or self.refusal != ""

    def truncated(self) -> bool:
        return self._steps_left == 0 and not self.terminated()

    def step(self, action: Any) -> None:
        """A learner's move. An illegal one loses the game."""
        try:
            self.state.apply(action)
        except IllegalAction as error:
            self.refusal = str(error)
        else:
            self._steps_left -= 1
            self._run_on()

    def step_legally(self, action: i64) -> None:
        self.state.play(action)
        self._steps_left -= 1
        self._run_on()

    def rewards(self) -> list[float]:
        """What each seat has earned since this was last called."""
        before, self._paid = self._paid, self._earned()
        return [self._paid[seat] - before[seat] for seat in range(len(before))]

    def may_reward(self) -> bool:
        return self._by_scores or self.terminated()

    def _earned(self) -> list[float]:
        state, game = self.state, self.state.game
        points = scores(state) if self._by_scores else state.returns()
        sign = -1.0 if self._by_scores and game.low_score_wins else 1.0
        earned = [0.0 + sign * float(each) for each in points]
        if self.refusal:
            for seat in range(len(earned)):
                if game.cooperative or seat == state.acting:
                    earned[seat] -= 1
        return earned

    def _run_on(self) -> None:
        state = self.state
        while True:
            if state.acting == CHANCE:
                state.play(state.roll(self._rng))
            elif len(self._bots) > 0 and state.acting in self._bots:
                state.apply(self._bots[state.acting].choose(state))
            else:
                return


class Rows:
    """Episodes side by side. One that ends is replaced at once."""

    def __init__(self, size: int, players: i64, begin: Callable[[int], Episode]) -> None:
        self._players = players
        self._begin = begin
        self.episodes = [self._fresh(row) for row in range(size)]
        self.ended: dict[int, Episode] = {}  # By row, in the last step.
        self.rewards = Observation()
        self.observations = Observation()
        self.masks = Observation()

    def first_illegal(self, actions: list[int]) -> i64:
        """Its row, or -1."""
        for row in range(len(actions)):
            state, action = self.episodes[row].state, actions[row]
            if not (0 <= action < int(state.action_count) and state.allows(action)):
                return row
        return -1

    def step(self, actions: list[int], all_legal: bool) -> None:
        self.ended = {}
        self.rewards.clear()
        for row in range(len(actions)):
            episode = self.episodes[row]
            if all_legal:
                episode.step_legally(actions[row])
            else:
                episode.step(actions[row])
            if episode.may_reward():
                for reward in episode.rewards():
                    self.rewards.add(reward)
            else:
                self.rewards.reserve(self._players)
            if episode.terminated() or episode.truncated():
                self.ended[row] = episode
                self.episodes[row] = self._fresh(row)

    def look(self) -> list[int]:
        """Writes the observations and the masks, and returns the seats that they are for."""
        self.observations.clear()
        self.masks.clear()
        for episode in self.episodes:
            state = episode.state
            state.write_observation(state.acting, self.observations)
            first = self.masks.reserve(state.action_count)
            for action in state.moves():
                self.masks.put(first + action, 1.0)
        return [episode.state.acting for episode in self.episodes]

    def _fresh(self, row: int) -> Episode:
        for _ in range(_MOST_DEALS):
            episode = self._begin(row)
            if not episode.terminated():
                return episode
        raise GuildhallError(f"{_MOST_DEALS} games in a row ended before the learner could move.")
