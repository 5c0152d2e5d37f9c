"""Bytes that are the same for two values only if a template would draw them alike."""

import hashlib
import io
import itertools
import marshal
import pickle
import weakref
from enum import Enum
from types import FunctionType, MethodType, ModuleType
from typing import Any

from markupsafe import Markup

from guildhall.core.game import Game
from guildhall.core.pack import Pack, Row
from guildhall.core.sentences import Sentence

_PLAIN = frozenset({str, int, bool, float, type(None), list, tuple, dict})
_LASTING = (Game, Pack, Row, ModuleType, type, Enum)
_WITHOUT_SHARING = 2  # Later versions of marshal's format depend on reference counts.

_serials = itertools.count()
_known: dict[int, tuple[bytes, weakref.ref[Any]]] = {}


class Changeable(Exception):
    """The value may be different the next time that it is looked at."""


def fingerprint(value: Any) -> bytes:
    if type(value) not in _PLAIN:
        return _of_object(value)
    try:
        return marshal.dumps(value, _WITHOUT_SHARING)
    except ValueError:  # There is an object in it.
        written = io.BytesIO()
        pickler = _Pickler(written)
        pickler.fast = True
        pickler.dump(value)
        return written.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        return NotImplemented if thing is bytes else (bytes, (_of_object(thing),))


def _of_object(thing: Any) -> bytes:
    if known := _known.get(id(thing)):
        return known[0]
    kind = type(thing)
    if kind is Sentence:
        return b"S" + fingerprint(thing.parts)
    if kind is Markup:
        return b"M" + fingerprint(str(thing))
    if kind is MethodType:
        return b"B" + _of_object(thing.__self__) + _of_object(thing.__func__)
    if kind in (set, frozenset, range):
        return b"I" + _of_object(kind) + fingerprint(list(thing))
    if isinstance(thing, tuple) and hasattr(kind, "_fields"):
        return b"T" + _of_object(kind) + fingerprint(tuple(thing))
    if _lasts(thing):
        return _remember(thing, b"#%d;" % next(_serials))
    if (params := getattr(kind, "__dataclass_params__", None)) and params.frozen:
        fields = fingerprint([kind, *(getattr(thing, name) for name in kind.__dataclass_fields__)])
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
