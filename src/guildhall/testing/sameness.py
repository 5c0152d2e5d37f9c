"""Compares states field by field, hidden fields included."""

from typing import Any

_PLAIN = (int, float, str, bytes, type(None), set, frozenset)


def same(a: Any, b: Any) -> bool:
    if a is b:  # Shared tables are not walked.
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, _PLAIN):
        return bool(a == b)
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(value, b[key]) for key, value in a.items())
    if hasattr(a, "__len__"):
        return len(a) == len(b) and all(map(same, a, b))
    return same(a.__getstate__(), b.__getstate__())
