import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

import guildhall
from guildhall import Rng, registry
from guildhall.bots.trained import WeightsFile, judge_of
from guildhall.cli import main
from guildhall.training import jobs
from tests.lab.cluster import loopback
from tests.support import ROOT
from tests.training.games import Chasm, Nim


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for kind in (Nim, Chasm):
        entry = registry.EntryPoint(kind.id, f"{kind.__module__}:{kind.__name__}", "games")
        monkeypatch.setitem(registry._entries(), kind.id, entry)


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        with pytest.raises(SystemExit) as stopped:
            main(command.split())
        said = capsys.readouterr()
        assert stopped.value.code == status, said.err
        return said.err if status else said.out

    return run


def dealt(kind, outcome):
    state = guildhall.load(kind).new_state()
    state.apply(outcome)
    return state


def test_a_game_with_no_features_learns_from_its_view(run):
    report = json.loads(run("train nim --games 1152,300,0,20 --workers 1 --out w.json --json"))
    judge = judge_of(guildhall.load(Nim), WeightsFile.read("w.json"))

    for left in (4, 5, 7, 8):
        state = dealt(Nim, left)
        assert guildhall.make_bot("easy", seed=1, weights="w.json").choose(state) == left % 3
        assert [judge.policy(state, Rng(n)) for n in range(20)].count(left % 3) >= 16
        assert judge.evaluate(state, 0) > 0.3
        assert judge.evaluate(state, 1) < -0.3
    assert report["games"] == [1152, 300, 0, 20]
    assert report["match"]["trained"] + report["match"]["untrained"] == 20


def test_dials_move_to_their_best_and_the_evaluation_is_a_chance(run):
    run("train chasm --games 8192,3000,0,0 --workers 1 --out w.json")
    judge = judge_of(guildhall.load(Chasm), WeightsFile.read("w.json"))

    assert 4 < judge.widest < 6.5
    for gap, chance in [(1, 0.9), (3, 0.7), (8, 0.5)]:
        assert (judge.evaluate(dealt(Chasm, gap), 0) + 1) / 2 == pytest.approx(chance, abs=0.07)


def test_calibration_gives_the_chances_of_a_player_who_searches(run):
    def chance(games):
        run(f"train chasm --games {games} --workers 1 --out w.json")
        judge = judge_of(guildhall.load(Chasm), WeightsFile.read("w.json"))
        return sum(judge.evaluate(dealt(Chasm, gap), 0) + 1 for gap in range(10)) / 20

    assert chance("0,0,0,0") == 0.5
    assert chance("0,0,200,0") == pytest.approx(0.65, abs=0.07)


def test_a_timed_run_is_repeated_by_its_numbers_on_any_workers(run, tmp_path):
    said = run("train chasm --minutes 0.01 --workers 1 --out timed.json")
    [flags] = [line.split(" repeats")[0] for line in said.splitlines() if "repeats" in line]

    run(f"train chasm {flags} --workers 2 --out again.json")

    assert (tmp_path / "timed.json").read_text() == (tmp_path / "again.json").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["again.json", "timed.json"]


def test_a_dask_cluster_gives_the_same_weights(run, tmp_path, monkeypatch):
    monkeypatch.setattr("distributed.utils._get_ip", loopback)
    command, addresses = "train chasm --games 600,200,4,4 --out ", []
    with ExitStack() as stack:
        for _ in ("scheduler", "worker"):
            process = subprocess.Popen(
                [sys.executable, "-m", "tests.lab.cluster", *addresses],
                cwd=ROOT,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
                stdout=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            addresses.append(process.stdout.readline().strip())
        run(command + f"there.json --scheduler {addresses[0]}")
    run(command + "here.json --workers 1")

    assert (tmp_path / "there.json").read_text() == (tmp_path / "here.json").read_text()


def test_a_stopped_run_carries_on_to_the_same_weights(run, tmp_path, monkeypatch):
    command, work, played = "train chasm --games 600,200,4,4 --workers 1 --out ", jobs.work, []

    def counted(job, numbers):
        if stops and isinstance(job, jobs.Positions) and numbers[0] > 20:
            raise KeyboardInterrupt
        played.extend(numbers)
        return work(job, numbers)

    monkeypatch.setattr(jobs, "work", counted)
    stops = False
    run(command + "whole.json")
    whole, stops = len(played), True
    assert "carry on" in run(command + "parts.json", 130)
    stops = False
    run(command + "parts.json")

    assert len(played) == 2 * whole
    assert (tmp_path / "whole.json").read_text() == (tmp_path / "parts.json").read_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--minutes 0 --out w.json", "above 0"),
        ("--minutes nan --out w.json", "above 0"),
        ("--minutes 1 --games 1,1,1,1 --out w.json", "not both"),
        ("--games 100 --out w.json", "four numbers"),
        ("--out .", "is a folder"),
        ("--out notes.txt", "holds something else"),
        ("--out notes.txt/w.json", "Cannot write"),
    ],
)
def test_a_mistake_is_refused_before_any_training(run, tmp_path, flags, cause):
    (tmp_path / "notes.txt").write_text("mine")

    assert cause in run(f"train nim {flags}", 2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_an_endless_game_is_refused(run, monkeypatch):
    monkeypatch.setattr(Nim, "prepare", lambda game: setattr(game, "max_length", None))

    assert "never ends" in run("train nim --out w.json", 2)


def test_simulate_and_the_lab_take_a_file_of_weights(run):
    run("train nim --games 0,600,0,0 --workers 1 --out w.json")

    match = json.loads(run("simulate nim --bots easy@w.json,easy --games 40 --seed 1 --json"))
    run("lab report nim --bot easy@w.json --games 4 --skill-games 0 --workers 1 --json")

    assert match["bots"] == ["easy@w.json", "easy"]
    assert match["wins"][0] >= 28
    for command in ("simulate chasm --bots", "lab report chasm --workers 1 --bot"):
        assert "w.json was trained for nim, not for chasm." in run(f"{command} easy@w.json", 2)
