"""What the Python made of a template calls for each `{{ }}`."""

from functools import lru_cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, Final

from jinja2.runtime import Context, Macro, markup_join
from jinja2.utils import missing
from markupsafe import Markup, escape

from guildhall.drawing.pieces import Piece

SHOWN: Final = "pieces shown"  # Its name in a context, which no template can write.

_CACHED: Final = type(lru_cache(abs))
_FUNCTIONS: Final = frozenset({BuiltinFunctionType, FunctionType, MethodType, _CACHED, Piece})
_NOTHING_NAMED: Final[dict[str, Any]] = {}


def escaped(value: Any) -> Any:
    """For output that is joined at once, and so need not be made Markup."""
    kind = type(value)
    if kind is Markup:
        return value
    if kind is str:
        return escape(value) if _is_special(value) else value
    return str(value) if kind is int or kind is float else escape(value)


def _is_special(text: str) -> bool:
    return "&" in text or "<" in text or ">" in text or "'" in text or '"' in text


def concatenated(parts: tuple[Any, ...]) -> Any:
    """`a ~ b`."""
    marked = False
    for part in parts:
        if type(part) is Markup:
            marked = True
        elif hasattr(part, "__html__"):
            return markup_join(parts)
    if marked:
        return str.__new__(Markup, "".join([escaped(part) for part in parts]))
    return "".join([str(part) for part in parts])


def item(environment: Any, owner: Any, key: Any) -> Any:
    """`owner[key]`."""
    try:
        return owner[key]
    except (AttributeError, TypeError, LookupError):
        return environment.getitem(owner, key)


class Body:
    """Runs a macro, without Jinja's sorting of the arguments where they need none."""

    def __init__(self, macro: Any) -> None:
        self._macro, self._run = macro, macro._func
        takes_more = macro.caller or macro.catch_kwargs or macro.catch_varargs
        self._count: int = -1 if takes_more else len(macro.arguments)

    def __call__(self, *values: Any, **named: Any) -> Any:
        if named or len(values) > self._count:
            return self._macro(*values, **named)
        return self._run(*values, *[missing] * (self._count - len(values)))


def callee(context: Any, called: Any, loop_vars: object = None, block_vars: object = None) -> Any:
    """Jinja would ask each function several times over whether it wants the context."""
    kind = type(called)
    if kind is Macro:
        if context.eval_ctx.autoescape:
            return called.__dict__.get("piece", called)
    elif not hasattr(called, "jinja_pass_arg") and (
        kind in _FUNCTIONS or not hasattr(kind.__call__, "jinja_pass_arg")
    ):
        return called
    return partial(Context.call, context, called, _loop_vars=loop_vars, _block_vars=block_vars)


def output(
    context: Any, called: Any, values: tuple[Any, ...], loop_vars: object, alone: bool
) -> Any:
    """A call whose result is only printed. If it is a fragment `alone`, it may be its mark."""
    if type(called) is FunctionType and not called.__dict__:
        return escaped(called(*values))
    called = callee(context, called, loop_vars)
    if isinstance(called, Piece):
        return called.output(context.parent.get(SHOWN) if alone else None, values, _NOTHING_NAMED)
    return escaped(called(*values))
