"""Short cuts in the Python that Jinja makes of a template, for what boards do most."""

from collections.abc import Callable

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.idtracking import VAR_LOAD_RESOLVE
from jinja2.utils import missing
from markupsafe import escape

from guildhall.drawing import output

_DICT_ATTRIBUTES = frozenset(dir(dict))


class Lazy:
    """A value that is worked out only if the template names it."""

    def __init__(self, work_out: Callable[[], object]) -> None:
        self._work_out, self._value = work_out, missing

    def value(self) -> object:
        if self._value is missing:
            self._value = self._work_out()
        return self._value


def _is_simple(call: nodes.Call) -> bool:
    return not (call.kwargs or call.dyn_args or call.dyn_kwargs)


class Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Lazy")
        self.writeline(f"from {output.__name__} import callee, item, output")
        self.writeline(f"from {output.__name__} import concatenated as markup_join")
        self.writeline(f"from {output.__name__} import escaped as escape")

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
        if frame.eval_ctx.volatile or not frame.eval_ctx.autoescape or frame.require_output_check:
            return super().visit_Output(node, frame)
        if frame.buffer:
            self.writeline(f"{frame.buffer} += (")
        for child in node.nodes:
            self.writeline("" if frame.buffer else "yield ", child)
            self._print(child, frame)
            self.write("," if frame.buffer else "")
        self.write(")" if frame.buffer else "")

    def _print(self, node: nodes.Expr, frame: Frame) -> None:
        """An expression for the node's escaped text. A constant is escaped once, here."""
        if isinstance(node, nodes.TemplateData):
            self.write(repr(node.data))
        elif isinstance(node, nodes.Const):
            self.write(repr(str(escape(node.value))))
        elif isinstance(node, nodes.CondExpr):
            frame = frame.soft()
            self.write("(")
            self._print(node.expr1, frame)
            self.write(" if ")
            self.visit(node.test, frame)
            self.write(" else ")
            self._print(node.expr2 or nodes.Const(""), frame)
            self.write(")")
        elif isinstance(node, nodes.Call) and _is_simple(node) and not frame.block_frame:
            self.write("output(context, ")
            self.visit(node.node, frame)
            self.write(", ")
            self.visit(nodes.Tuple(node.args, "load"), frame)
            loop_vars = "_loop_vars" if frame.loop_frame else None
            self.write(f", {loop_vars}, {not (frame.buffer or frame.block)})")
        else:
            self.write("escape(")
            self.visit(node, frame)
            self.write(")")

    def dump_local_context(self, frame: Frame) -> str:
        """What is included for a macro or a filter is joined, and so must all be text."""
        names = super().dump_local_context(frame)
        return f"{names} | {{{output.SHOWN!r}: None}}" if frame.buffer or frame.block else names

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

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        if isinstance(node.arg, nodes.Slice):
            return super().visit_Getitem(node, frame)
        self.write("item(environment, ")
        self.visit(node.node, frame)
        self.write(", ")
        self.visit(node.arg, frame)
        self.write(")")

    def visit_Test(self, node: nodes.Test, frame: Frame) -> None:
        if node.name != "none" or node.args or node.kwargs or node.dyn_args or node.dyn_kwargs:
            return super().visit_Test(node, frame)
        self.write("((tested := ")
        self.visit(node.node, frame)
        self.write(") is None)")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """The arguments go straight to what is called, and not through the context."""
        if forward_caller or frame.block_frame or not _is_simple(node):
            return super().visit_Call(node, frame, forward_caller=forward_caller)
        self.write("callee(context, ")
        self.visit(node.node, frame)
        self.write(", _loop_vars)(" if frame.loop_frame else ")(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
