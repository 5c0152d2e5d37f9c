"""The tutorial's game is small, uses only what is public, and gets every tool."""

import ast
import json
import re

import pytest

from tests.support import EXAMPLE, ROOT
from tests.tables.fixtures import toys  # noqa: F401

ENDINGS = (".css", ".csv", ".html", ".py", ".svg", ".toml")
SOURCES = [
    path for path in (*EXAMPLE.glob("*"), *EXAMPLE.glob("scrumping/**/*")) if path.suffix in ENDINGS
]


def test_the_whole_package_is_under_200_lines():
    assert 100 < sum(len(path.read_text().splitlines()) for path in SOURCES) < 200


def test_it_imports_only_public_modules():
    trees = [ast.parse(path.read_text()) for path in SOURCES if path.suffix == ".py"]
    imported = {n.module for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)}
    ours = {module for module in imported if module.startswith("guildhall")}
    assert ours == {"guildhall", "guildhall.kit", "guildhall.testing"}


def test_the_tutorial_quotes_the_package_as_it_is():
    tutorial = (ROOT / "docs/adding-a-game.md").read_text().split("## Reference")[0]
    quotes = re.findall(r"```(?:py|toml|csv|html)\n(.*?)```", tutorial, re.S)
    package = " ".join(word for path in SOURCES for word in path.read_text().split())
    assert len(quotes) > 4
    assert [quote for quote in quotes if " ".join(quote.split()) not in package] == []


@pytest.mark.usefixtures("toys")
def test_a_designer_changes_it_and_the_lab_sees_the_change(cli, tmp_path):
    assert cli("pack", "export", "scrumping", tmp_path / "cards").code == 0
    sheet = tmp_path / "cards/fruit.csv"
    sheet.write_text(sheet.read_text("utf-8").replace("Apple,2,1", "Apple,2,0"), "utf-8")
    arguments = "--games", 60, "--workers", 1, "--out", tmp_path, "--json"
    assert json.loads(cli("lab", "compare", "scrumping", sheet, *arguments).out)["difference"]
    assert "15 cards" in cli("pack", "print", "scrumping", sheet, "--out", tmp_path / "a.pdf").out
