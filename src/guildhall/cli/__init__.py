"""The `guildhall` command. Each module here with a `register(app)` adds its own commands."""

import importlib
import io
import pkgutil
import sys

import typer

from guildhall.core.errors import GuildhallError
from guildhall.core.text import printable


def _application() -> typer.Typer:
    app = typer.Typer(
        help="Play, study and design tabletop games.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "register"):
            module.register(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every letter.
    try:
        _application()(arguments, prog_name="guildhall")
    except GuildhallError as error:
        print(printable(str(error), keep="\n"), file=sys.stderr)
        sys.exit(2)
