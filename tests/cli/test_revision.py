"""Every way in takes the revision of the rules."""

import json

import pyspiel
import pytest

from guildhall.adapters import gymnasium, openspiel, pettingzoo  # noqa: F401


@pytest.mark.parametrize(
    "command",
    [
        "play gloom",
        "simulate gloom",
        "battle -",
        "lab report gloom",
        "lab compare gloom --other-seed 2",
    ],
)
def test_a_command_refuses_a_revision_that_is_yet_to_come(cli, command):
    refused = cli(*command.split(), "--revision", 99)
    assert refused.code == 2
    assert "not revision 99" in refused.err


def test_a_match_and_a_study_say_which_revision_they_played(cli, tmp_path):
    asked = "gamma-guild", "--revision", 1, "--games", 2, "--json"
    assert json.loads(cli("simulate", *asked).out)["revision"] == 1
    study = cli("lab", "report", *asked, "--skill-games", 0, "--workers", 1, "--out", tmp_path)
    assert json.loads(study.out)["settings"]["revision"] == 1


def test_the_adapters_take_a_revision():
    assert pettingzoo.env("gamma-guild", revision=1).metadata["name"].endswith("_v1")
    assert gymnasium.env("gamma-guild", revision=1).spec.id.endswith("-v1")
    assert pyspiel.load_game("guildhall_gamma_guild(revision=1)").game.revision == 1
