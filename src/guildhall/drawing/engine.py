"""Jinja with short cuts for what boards do most, and with a game's imported macros as pieces."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from jinja2.utils import missing

from guildhall.drawing import pieces
from guildhall.drawing.canvas import Canvas, drawing_on
from guildhall.drawing.compiler import Compiler, Lazy
from guildhall.drawing.filters import QUICKER
from guildhall.drawing.output import SHOWN, Body, callee

_LOOK_EVERY = 1.0  # Seconds between looks for an edited template.


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        found = self.vars[key] if key in self.vars else self.parent.get(key, missing)
        return found.value() if type(found) is Lazy else found

    def call(self, called: Any, /, *values: Any, **named: Any) -> Any:
        around = named.pop("_loop_vars", None), named.pop("_block_vars", None)
        return callee(self, called, *around)(*values, **named)


class _Template(jinja2.Template):
    def _get_default_module(self, ctx: Context | None = None) -> TemplateModule:
        """Each import asks, and Jinja would compare two sets of globals that are the same."""
        return self._module or super()._get_default_module(ctx)

    def make_module(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> TemplateModule:
        """Imported without context, a macro sees nothing but its arguments and constants."""
        if vars is not None:
            return super().make_module(vars | {SHOWN: None}, shared, locals)
        with drawing_on(Canvas()):
            module = super().make_module()
        assert isinstance(self.environment, Engine)
        if self.environment.home in Path(self.filename or "").parents:
            for macro in module.__dict__.values():
                if isinstance(macro, Macro) and not macro.caller:
                    macro.__dict__.setdefault("piece", pieces.Piece(Body(macro)))
        return module


class Engine(jinja2.Environment):
    code_generator_class = Compiler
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
        self.filters.update(QUICKER)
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

    def fragments(self, name: str, names: dict[str, Any]) -> list[Any]:
        """A template's output as it comes. `names` include the globals, and are not copied.

        If they have `SHOWN`, a piece that the page has is given as the mark of its text.
        """
        template = self.get_template(name)
        try:
            return list(template.root_render_func(_Context(self, names, name, template.blocks)))
        except Exception:
            self.handle_exception()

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
                pieces.faces.clear()
