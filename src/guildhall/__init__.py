"""Guildhall: play, study and design tabletop games."""

from guildhall import _build

_build.choose_build()  # Before the first import of a module that may be compiled.

from guildhall.bots import make_bot
from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.game import Game
from guildhall.core.playout import playout
from guildhall.core.rng import Rng
from guildhall.core.scores import scores
from guildhall.core.state import CHANCE, COMPILED, GAME_OVER, State
from guildhall.loading import load

__all__ = [
    "CHANCE",
    "COMPILED",
    "GAME_OVER",
    "Game",
    "GuildhallError",
    "IllegalAction",
    "Rng",
    "State",
    "load",
    "make_bot",
    "playout",
    "scores",
]
