"""Jinja with short cuts for what boards do most, and with a game's imported macros as pieces."""

import time
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, cast

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

from guildhall.drawing import pieces
from guildhall.drawing.canvas import Canvas, drawing_on

_DICT_ATTRIBUTES = frozenset(dir(dict))
_CACHED = type(lru_cache(abs))
_FUNCTIONS = frozenset({BuiltinFunctionType, FunctionType, MethodType, _CACHED, pieces.Piece})
_LOOK_EVERY = 1.0  # Seconds between looks for an edited template.


class Lazy:
    """A value that is worked out only if the template names it."""

    def __init__(self, work_out: Callable[[], object]) -> None:
        self._work_out, self._value = work_out, missing

    def value(self) -> object:
        if self._value is missing:
            self._value = self._work_out()
        return self._value


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        found = self.vars[key] if key in self.vars else self.parent.get(key, missing)
        return found.value() if type(found) is Lazy else found

    def call(self, called: Any, /, *values: Any, **named: Any) -> Any:
        """Jinja would ask each function several times over whether it wants the context."""
        kind = type(called)
        if kind is Macro and self.eval_ctx.autoescape:
            called = called.__dict__.get("piece", called)
        elif kind not in _FUNCTIONS or hasattr(called, "jinja_pass_arg"):
            return super().call(called, *values, **named)
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return called(*values, **named)


_escape_short = lru_cache(maxsize=8192)(escape)


def escaped(value: Any) -> str:
    """For output that is joined at once, and so need not be made Markup."""
    kind = type(value)
    if kind is str:
        return _escape_short(value) if len(value) < 200 else escape(value)
    if kind is Markup:
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int or kind is float else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")


class _Template(jinja2.Template):
    def make_module(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> TemplateModule:
        """Imported without context, a macro sees nothing but its arguments and constants."""
        if vars is not None:
            return super().make_module(vars, shared, locals)
        with drawing_on(Canvas()):
            module = super().make_module()
        assert isinstance(self.environment, Engine)
        if self.environment.home in Path(self.filename or "").parents:
            for macro in module.__dict__.values():
                if isinstance(macro, Macro) and not macro.caller:
                    macro.__dict__.setdefault("piece", pieces.Piece(cast(Any, macro)))
        return module


class Engine(jinja2.Environment):
    code_generator_class = _Generator
    context_class = _Context
    template_class = _Template

    def __init__(self, home: Path | None, *shared: Path) -> None:
        """`home` holds a game's own templates, which come before the shared ones."""
        super().__init__(
            loader=jinja2.FileSystemLoader([home, *shared] if home else shared),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.home = home
        self._looked = time.monotonic()
        self._loaded: dict[object, jinja2.Template] = {}

    def get_template(self, name: Any, parent: Any = None, globals: Any = None) -> jinja2.Template:
        """Each import asks on each drawing, and Jinja's own cache takes a lock."""
        if globals or type(name) is not str:
            return super().get_template(name, parent, globals)
        if (found := self._loaded.get(name)) is None:
            found = self._loaded[name] = super().get_template(name, parent)
        return found

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja would first fail to find a dict's key among its attributes."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        found = getattr(obj, attribute, missing)
        return super().getattr(obj, attribute) if found is missing else found

    def make_globals(self, d: Any) -> Any:
        """Jinja's own chain of two mappings is slow to copy, which every drawing does."""
        return super().make_globals(d) if d else self.globals

    def follow_edits(self) -> None:
        """Start afresh if a template has changed on the disk."""
        if self.cache is not None and (now := time.monotonic()) > self._looked + _LOOK_EVERY:
            self._looked = now
            if not all(template.is_up_to_date for template in self.cache.values()):
                self.cache.clear()
                self._loaded.clear()
                pieces.drawn.clear()
