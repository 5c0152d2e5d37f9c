"""Short cuts in the Python that Jinja makes of a template, for what boards do most."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, cast

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.idtracking import VAR_LOAD_RESOLVE
from jinja2.utils import missing
from markupsafe import Markup, escape

SHOWN = "pieces shown"  # Its name in a context, which no template can write.

_DICT_ATTRIBUTES = frozenset(dir(dict))
_special = re.compile("[&<>'\"]").search


class Lazy:
    """A value that is worked out only if the template names it."""

    def __init__(self, work_out: Callable[[], object]) -> None:
        self._work_out, self._value = work_out, missing

    def value(self) -> object:
        if self._value is missing:
            self._value = self._work_out()
        return self._value


def escaped(value: Any) -> str:
    """For output that is joined at once, and so need not be made Markup."""
    kind = type(value)
    if kind is Markup:
        return value  # type: ignore[no-any-return]
    if kind is str:
        return escape(value) if _special(value) else value
    return str(value) if kind is int or kind is float else escape(value)


def _is_a_simple_call(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Call) and not (node.kwargs or node.dyn_args or node.dyn_kwargs)


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Lazy, escaped as escape")

    def enter_frame(self, frame: Frame) -> None:
        """Each name that a template uses is looked up in place, and not by a call."""
        loads, context = frame.symbols.loads, self.get_context_ref()
        wanted = {at: name for at, (action, name) in loads.items() if action == VAR_LOAD_RESOLVE}
        for at, name in wanted.items():
            own, given = f"{context}.vars", f"{context}.parent.get({name!r}, missing)"
            self.writeline(f"{at} = {own}[{name!r}] if {name!r} in {own} else {given}")
            self.writeline(f"if type({at}) is Lazy: {at} = {at}.value()")
        frame.symbols.loads = {at: load for at, load in loads.items() if at not in wanted}
        super().enter_frame(frame)
        frame.symbols.loads = loads

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """`{{ a if b }}` would make an undefined value, only to print it as nothing."""
        for last in node.nodes:
            while isinstance(last, nodes.CondExpr):
                last.expr2 = last.expr2 or nodes.Const("", environment=self.environment)
                last = last.expr2
        plain = frame.eval_ctx.volatile or not frame.eval_ctx.autoescape
        if plain or frame.buffer or frame.block or frame.require_output_check:
            return super().visit_Output(node, frame)
        for are_calls, children in groupby(node.nodes, _is_a_simple_call):
            if not are_calls:
                super().visit_Output(nodes.Output(list(children), lineno=node.lineno), frame)
                continue
            for call in cast(Iterable[nodes.Call], children):
                self.writeline("yield context.output(", call)
                self.visit(call.node, frame)
                self.write(", ")
                self.visit(nodes.Tuple(call.args, "load"), frame)
                self.write(", _loop_vars)" if frame.loop_frame else ")")

    def dump_local_context(self, frame: Frame) -> str:
        """What is included for a macro or a filter is joined, and so must all be text."""
        names = super().dump_local_context(frame)
        return f"{names} | {{{SHOWN!r}: None}}" if frame.buffer or frame.block else names

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Jinja would make a call, and first fail to find a dict's key among its attributes."""
        if node.attr in _DICT_ATTRIBUTES:
            return super().visit_Getattr(node, frame)
        name = repr(node.attr)
        self.write(f"(owner[{name}] if type(owner := ")
        self.visit(node.node, frame)
        self.write(
            f") is dict and {name} in owner"
            f" else found if (found := getattr(owner, {name}, missing)) is not missing"
            f" else environment.getattr(owner, {name}))"
        )

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """The arguments go straight to what is called, and not through the context."""
        if forward_caller or frame.block_frame or not _is_a_simple_call(node):
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.write("context.callee(")
        self.visit(node.node, frame)
        self.write(", _loop_vars)(" if frame.loop_frame else ")(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
