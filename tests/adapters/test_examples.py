"""The examples in the manual run as they are printed."""

import re
import shlex
import sys

import pytest

from tests.support import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


EXAMPLES = dict(
    zip(["pettingzoo", "gymnasium", "openspiel"], blocks("research.md", "python"), strict=True)
)


@pytest.mark.parametrize(
    "code", [*EXAMPLES.values(), blocks("bots.md", "python")[0]], ids=[*EXAMPLES, "bot"]
)
def test_an_example_plays_to_a_result(code, capsys):
    exec(code, {})

    assert re.search(r"\b[01](\.0)?\]?$", capsys.readouterr().out)


def test_the_example_of_a_users_bot_plays(cli, tmp_path, monkeypatch):
    (tmp_path / "rollouts.py").write_text(blocks("bots.md", "python")[1])
    monkeypatch.syspath_prepend(tmp_path)
    [command] = [block for block in blocks("bots.md", "sh") if "rollouts:" in block]

    result = cli(*shlex.split(command)[1:])

    del sys.modules["rollouts"]
    assert result.code == 0
    assert "rollouts:Rollouts" in result.out
