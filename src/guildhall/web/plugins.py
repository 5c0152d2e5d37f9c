"""A module of `pages` joins the site by defining `router`, `NAV` or `TOOLS`."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from guildhall.tables.model.table import Table


@dataclass(frozen=True)
class Link:
    """An entry in the site's header."""

    label: str
    url: str
    icon: str = ""


@dataclass(frozen=True)
class Tool:
    """A button at the table. It shows the fragment `/tables/ID/<path>?seat=N` in a dialog."""

    label: str
    icon: str
    path: str
    shown: Callable[[Table, int | None], bool]


@cache
def found(name: str) -> list[Any]:
    """What each module that defines the name has under it."""
    pages = pkgutil.iter_modules([str(Path(__file__).with_name("pages"))])
    names = ["api", *(f"pages.{page.name}" for page in pages)]
    modules = [importlib.import_module(f"{__package__}.{name}") for name in names]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def links() -> list[Link]:
    return [link for group in found("NAV") for link in group]


def tools(table: Table, seat: int | None) -> list[Tool]:
    return [tool for group in found("TOOLS") for tool in group if tool.shown(table, seat)]
