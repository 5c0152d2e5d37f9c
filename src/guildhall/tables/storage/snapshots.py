"""A pickled state spares a long game its replay. One that cannot be used is simply ignored."""

import hashlib
import io
import logging
import pickle
import sys
import zlib
from functools import cache
from pathlib import Path

from guildhall.core.chance import Dealer
from guildhall.core.game import Game
from guildhall.core.state import COMPILED, State

_SOURCES = (".py", ".json", ".toml", ".yaml", ".csv", ".txt")


def build_of(game: Game) -> str:
    """Names the code that a snapshot fits, since an upgrade may change a state's fields."""
    return _build_of(type(game).__mro__)


@cache
def _build_of(kinds: tuple[type, ...]) -> str:
    homes = sorted({kind.__module__.partition(".")[0] for kind in kinds} - {"builtins"})
    code = b"".join(path.read_bytes() for home in homes for path in _files_of(home))
    return hashlib.sha256(f"{COMPILED} {sys.version_info[:2]}".encode() + code).hexdigest()[:16]


def _files_of(home: str) -> list[Path]:
    """A whole package with its data, or a lone module with the modules beside it."""
    module = sys.modules[home]
    if hasattr(module, "__path__"):
        found = (path for folder in module.__path__ for path in Path(folder).rglob("*"))
        return sorted(path for path in found if path.suffix in _SOURCES and path.is_file())
    return sorted(Path(getattr(module, "__file__", None) or "").parent.glob("*.py"))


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
