"""The examples in the manual run as they are printed."""

import re
import shlex
import sys

import pytest

from tests.support import ROOT


def blocks(section, language):
    text = (ROOT / "docs/api.md").read_text().split(f"\n## {section}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


EXAMPLES = dict(
    zip(
        ["batch", "pettingzoo", "gymnasium", "openspiel"], blocks("Adapters", "python"), strict=True
    )
)


@pytest.mark.parametrize(
    "code", [*EXAMPLES.values(), blocks("Bots", "python")[0]], ids=[*EXAMPLES, "bot"]
)
def test_an_example_plays_to_a_result(code, capsys):
    exec(code, {})

    assert re.search(r"\b[01](\.0)?\]?$", capsys.readouterr().out)


def test_the_example_of_a_users_bot_plays(cli, tmp_path, monkeypatch):
    (tmp_path / "rollouts.py").write_text(blocks("Bots", "python")[1])
    monkeypatch.syspath_prepend(tmp_path)
    [command] = [block for block in blocks("Bots", "sh") if "rollouts:" in block]

    result = cli(*shlex.split(command)[1:])

    del sys.modules["rollouts"]
    assert result.code == 0
    assert "rollouts:Rollouts" in result.out
