"""Bytes that are the same for two values only if a template would draw them alike."""

import hashlib
import itertools
import marshal
import weakref
from enum import Enum
from types import FunctionType, MethodType, ModuleType
from typing import Any, Final

from markupsafe import Markup

from guildhall.core.game import Game
from guildhall.core.pack import OwnFace, Pack, Row
from guildhall.core.sentences import Sentence

_CONTAINERS: Final = frozenset({list, tuple, dict})
_PLAIN: Final = _CONTAINERS | {str, int, bool, float, type(None)}
_LASTING: Final = (Game, Pack, Row, ModuleType, type, Enum)
_WITHOUT_SHARING: Final = 2  # Later versions of marshal's format depend on reference counts.

_dumps: Final = marshal.dumps
_serials: Final = itertools.count()
_known: Final[dict[int, tuple[bytes, Any]]] = {}


class Changeable(Exception):
    """The value may be different the next time that it is looked at."""


def fingerprint(value: Any) -> bytes:
    kind = type(value)
    if kind not in _PLAIN:
        return _of_object(value)
    try:
        return _dumps(value, _WITHOUT_SHARING)
    except ValueError:  # There is an object in it.
        if kind is dict:
            return b"K" + fingerprint_all((*value, *value.values()))
        return (b"L" if kind is list else b"U") + fingerprint_all(tuple(value))


def fingerprint_all(values: tuple[Any, ...]) -> bytes:
    """Several at once, which is quicker."""
    row = [value if type(value) in _PLAIN else _of_object(value) for value in values]
    try:
        return _dumps(row, _WITHOUT_SHARING)
    except ValueError:
        apart = [(fingerprint(one),) if type(one) in _CONTAINERS else one for one in row]
        return b"R" + _dumps(apart, _WITHOUT_SHARING)


def _of_object(thing: Any) -> bytes:
    if known := _known.get(id(thing)):
        return known[0]
    kind = type(thing)
    if kind is Sentence:
        return b"W" + fingerprint(thing.parts)
    if kind is Markup:
        return b"M" + fingerprint(str(thing))
    if kind is OwnFace:
        return b"O" + fingerprint(vars(thing))
    if kind is MethodType:
        return b"B" + _of_object(thing.__self__) + _of_object(thing.__func__)
    if kind in (set, frozenset, range):
        return b"I" + _of_object(kind) + fingerprint(list(thing))
    if isinstance(thing, tuple) and hasattr(kind, "_fields"):
        return b"T" + _of_object(kind) + fingerprint(tuple(thing))
    if _lasts(thing):
        return _remember(thing, b"#%d;" % next(_serials))
    if (params := getattr(kind, "__dataclass_params__", None)) and params.frozen:
        fields = fingerprint_all(
            (kind, *[getattr(thing, name) for name in kind.__dataclass_fields__])
        )
        return _remember(thing, b"D" + hashlib.blake2b(fields, digest_size=16).digest())
    raise Changeable


def _lasts(thing: Any) -> bool:
    if type(thing) is FunctionType:
        return "<locals>" not in thing.__qualname__
    return isinstance(thing, _LASTING) or getattr(type(thing), "never_changes", False)


def _remember(thing: Any, name: bytes) -> bytes:
    """Until the thing is gone, and its `id` may be another's."""
    place = id(thing)
    if type(thing).__weakrefoffset__:
        _known[place] = name, weakref.ref(thing, lambda _: _known.pop(place, None))
    return name
