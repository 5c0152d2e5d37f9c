"""A program written against a release keeps working."""

import re

import pytest

from tests.promises import surface
from tests.support import ROOT


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    return surface.current(tmp_path_factory.mktemp("surface"))


def test_nothing_that_was_public_has_gone_or_changed(current):
    assert sorted(surface.pinned() - current) == []


def test_nothing_becomes_public_unawares(current):
    added = sorted(current - surface.pinned())
    assert added == [], "To promise these for good, run `python -m tests.promises`."


def test_the_manual_lists_every_function_flag_and_route():
    def page(name):
        return (ROOT / "docs" / name).read_text(encoding="utf-8")

    api, hosting, missing = page("api.md"), page("hosting.md"), set()
    python = api + page("adding-a-game.md") + page("training.md")
    commands = dict(re.findall(r"^\| `guildhall ([a-z ]*[a-z])(.*)$", api, re.M))
    shared = api.partition("The lab's flags are")[2]
    commands = {name: row + shared * name.startswith("lab") for name, row in commands.items()}
    for line in surface.pinned():
        if found := re.match(r"python [\w.]+\.([A-Za-z]\w*)( place \d+)?$", line):
            is_listed = re.search(rf"`[^`\n]*\b{found[1]}\b[^`\n]*`", python)
        elif found := re.match(r"command guildhall ([a-z ]+) (--[a-z-]+)", line):
            is_listed = re.search(rf"{found[2]}(?![a-z-])", commands.get(found[1], ""))
        elif found := re.match(r"route (\w+) (\S+)", line):
            path = re.sub(r"{(\w+)}", lambda part: part[1].upper(), found[2].replace("{seat}", "N"))
            is_listed = f"`{found[1]} {path}`" in hosting
        else:
            continue
        if not is_listed:
            missing.add(line)
    assert sorted(missing) == []
