"""A pickled state spares a long game its replay. One that cannot be used is simply ignored."""

import hashlib
import io
import logging
import pickle
import sys
import zlib
from functools import cache
from pathlib import Path

import guildhall.core
from guildhall.core.chance import Dealer
from guildhall.core.game import Game
from guildhall.core.state import COMPILED, State


def build_of(game: Game) -> str:
    """Names the code that a snapshot fits, since an upgrade may change a state's fields."""
    return _build_of(type(game).__module__)


@cache
def _build_of(module: str) -> str:
    home = Path(sys.modules[module].__file__ or "")
    sources = sorted(home.parent.rglob("*.py")) if home.name == "game.py" else [home]
    sources += sorted(Path(guildhall.core.__file__).parent.glob("*.py"))
    code = b"".join(path.read_bytes() for path in sources if path.is_file())
    return hashlib.sha256(f"{COMPILED} {sys.version_info[:2]}".encode() + code).hexdigest()[:16]


class _Pickler(pickle.Pickler):
    def persistent_id(self, thing: object) -> str | None:
        return "game" if isinstance(thing, Game) else None  # All its tables share one.


class _Unpickler(pickle.Unpickler):
    game: Game

    def persistent_load(self, _: object) -> Game:
        return self.game


def freeze(state: State, dealer: Dealer) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(state)
    pickle.dump(dealer, buffer)
    return zlib.compress(buffer.getvalue(), 1)


def thaw(data: bytes, game: Game) -> tuple[State, Dealer] | None:
    try:
        buffer = io.BytesIO(zlib.decompress(data))  # Its checksum finds damage.
        reader = _Unpickler(buffer)
        reader.game = game
        return reader.load(), pickle.load(buffer)
    except Exception as error:
        logging.getLogger(__name__).warning("Ignoring a snapshot: %s", type(error).__name__)
        return None
