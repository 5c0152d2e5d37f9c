"""Importing this registers every game with OpenSpiel, as `guildhall_gamma_guild` and so on."""

# ruff: noqa: E402
# mypy: allow-subclassing-any
from __future__ import annotations

from guildhall.adapters._extras import require

require("pyspiel", "openspiel")

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar
from urllib.request import url2pathname

import numpy as np
import pyspiel

from guildhall.adapters._numbers import observation, observation_size
from guildhall.adapters._recall import Recall
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Option, Several
from guildhall.core.ranges import read_seat
from guildhall.core.rng import Rng
from guildhall.core.state import GAME_OVER, State
from guildhall.loading import load
from guildhall.registry import game_types

__all__ = ["register"]

_Type = pyspiel.GameType
_LONGEST = 2**30  # OpenSpiel holds lengths in 32 bits, and adds two of them.
_MISREAD = re.compile(r"[,=()|\n]|^([-+.\d]+|[Tt]rue|[Ff]alse)$")  # As syntax, or as no string.


class SpielGame(pyspiel.Game):
    kind: ClassVar[type[Game]]
    game_type: ClassVar[Any]

    def __init__(self, params: dict[str, Any] | None = None, loaded: Game | None = None) -> None:
        params = {name: _writable(name, value) for name, value in (params or {}).items()}
        defaults = self.game_type.parameter_specification
        # A default from the standard pack, such as an army, may not exist in another pack.
        given = {name: value for name, value in params.items() if value != defaults.get(name)}
        self.game = game = loaded or _load(self.kind, given)
        if game.max_length is None:
            raise GuildhallError("OpenSpiel needs a game that ends. Choose a mode that does.")
        game_type = _game_type(self.kind, defaults, game.players)
        zero_sum = game_type.utility == _Type.Utility.ZERO_SUM
        info = pyspiel.GameInfo(
            num_distinct_actions=game.action_count,
            max_chance_outcomes=game.action_count,
            num_players=game.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=min(game.max_length, _LONGEST),
        )
        super().__init__(game_type, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickle keeps only the C++ half of a game."""
        return type(self), (self.get_parameters(), self.game)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self.game.new_state())

    def wrap(self, state: State) -> SpielState:
        """A copy of one of this game's states for OpenSpiel's algorithms, with no past."""
        return SpielState(self, state.clone())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes `params` alone for its default.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise GuildhallError(f"The observer takes no parameters, but was given {params}.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise GuildhallError("An observation is one seat's view, public and private together.")
        return _Observer(self.game, kind.perfect_recall)


class SpielState(pyspiel.State):
    def __init__(self, game: SpielGame, state: State) -> None:
        super().__init__(game)
        self.recall = Recall(state)

    @property
    def game_state(self) -> State:
        """Guildhall's own state, as its bots take it. Make moves through OpenSpiel only."""
        return self.recall.state

    def current_player(self) -> int:
        actor = self.recall.state.actor()  # CHANCE is -1 in both libraries.
        return int(pyspiel.PlayerId.TERMINAL) if actor == GAME_OVER else actor

    def is_terminal(self) -> bool:
        return self.recall.state.is_over()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.recall.state.chance_outcomes()

    def returns(self) -> list[float]:
        return [float(result) for result in self.recall.state.returns()]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        twin: SpielState = self.get_game().new_initial_state()
        twin.recall = self.recall.resample(player, Rng(int(sampler() * 2**53)))
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        return self.recall.state.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.recall.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        state = self.recall.state  # Notation is relative, so only a legal action has any.
        legal = player == state.actor() and action in state.legal_actions()
        return state.to_text(action) if legal else f"action {action}"

    def __str__(self) -> str:
        game = self.recall.state.game
        return "\n".join(map(self.recall.view, range(game.players if game.has_secrets else 1)))


class _Observer:
    def __init__(self, game: Game, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = np.zeros(0 if perfect_recall else observation_size(game), np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if not self._perfect_recall:
            self.tensor[:] = observation(state.game_state, read_seat(state.game_state.game, player))

    def string_from(self, state: SpielState, player: int) -> str:
        recall = state.recall
        return recall.information(player) if self._perfect_recall else recall.view(player)


def _game_type(kind: type[Game], parameters: dict[str, Any], players: int) -> Any:
    if kind.cooperative:
        utility = _Type.Utility.IDENTICAL
    elif kind.max_players == 2 or (players == 2 and kind.zero_sum_duel):
        utility = _Type.Utility.ZERO_SUM
    else:
        utility = _Type.Utility.GENERAL_SUM
    return _Type(
        short_name=f"guildhall_{kind.id.replace('-', '_')}",
        long_name=f"Guildhall {kind.title}",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        # True of any game as a bound, and OpenSpiel's ISMCTS accepts nothing else.
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=kind.max_players,
        min_num_players=kind.min_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


def register(kind: type[Game]) -> str:
    """Make a game known to `pyspiel.load_game`, and return its name there."""
    options = {option.name: _default(option) for option in kind.options_for(load(kind).pack)}
    parameters = {"players": kind.min_players, "pack": "", "revision": kind.latest_revision}
    game_type = _game_type(kind, parameters | options, kind.min_players)
    name: str = game_type.short_name
    # A pickled game finds its class by this name in this module.
    made = type(name, (SpielGame,), {"kind": kind, "game_type": game_type, "__module__": __name__})
    globals()[name] = made
    pyspiel.register_game(game_type, made)
    return name


def _default(option: Option) -> int | str:
    """A game string has commas between its parameters, so a list takes `+`."""
    return "+".join(option.default) if isinstance(option, Several) else option.default


def _writable(name: str, value: Any) -> Any:
    """A parameter that reads back from a game string, which has no way to quote."""
    if not isinstance(value, str):
        return value
    if name != "pack":
        return value.replace(",", "+")
    return Path(value).absolute().as_uri() if _MISREAD.search(value) else value


def _load(kind: type[Game], params: dict[str, Any]) -> Game:
    lists = {o.name for o in kind.options_for(load(kind).pack) if isinstance(o, Several)}
    settings = {k: v.replace("+", ",") if k in lists else v for k, v in params.items()}
    if settings.get("pack", "").startswith("file://"):
        settings["pack"] = url2pathname(settings["pack"].removeprefix("file://"))
    return load(kind, **settings)


for _kind in game_types():
    register(_kind)
