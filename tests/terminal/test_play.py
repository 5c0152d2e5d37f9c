"""`guildhall play` and `guildhall replay`, typed at as a person would."""

import io
import json
import os
import subprocess
import sys

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.registry import game_ids
from guildhall.terminal.sitting import read_move


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("guildhall.terminal.saves.user_data_path", lambda *_, **__: tmp_path)

    def run(lines, *arguments, game="gamma-guild"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", game, "--seed", 1, *arguments)

    return run


def moves_in(path):
    return [e.get("move") for e in json.loads(path.read_text())["entries"] if e["by"] != "chance"]


def test_a_whole_game_is_played_saved_and_replayed(play, cli):
    played = play(["1"] * 200, "--save", "game.json", "--option", "days=3")
    assert (played.code, played.out.splitlines()[-1]) == (0, "The game is lost.")
    replayed = cli("replay", "game.json")
    assert "Day 3 of 3" in replayed.out
    assert replayed.out.splitlines()[-8:] == played.out.splitlines()[-8:]


@pytest.mark.parametrize("game", game_ids())
def test_every_game_plays_at_the_prompt(play, cli, tmp_path, game):
    seats = ",".join(["me", *["random"] * (guildhall.load(game).players - 1)])
    lines = ["help", "rules", "moves", *["1"] * 25, "log", "board"]
    result = play(lines, "--seats", seats, "--save", "game.json", game=game)
    assert (result.code, "take a move back" in result.out) == (0, True)
    assert len(moves_in(tmp_path / "game.json")) >= 10
    assert cli("replay", "game.json").code == 0


def test_a_resumed_game_ends_as_an_unbroken_one_does(play, tmp_path):
    play(["1"] * 20, "--save", "whole.json")
    play(["1"] * 9 + ["save halves.json", "1", "quit"])
    play(["1"] * 10, "--resume", "halves.json")
    assert (tmp_path / "halves.json").read_text() == (tmp_path / "whole.json").read_text()


def test_undo_takes_a_move_back(play, tmp_path):
    result = play(["undo", "1", "undo"], "--save", "game.json")
    assert "Nothing to undo" in result.out
    assert moves_in(tmp_path / "game.json") == []


def test_leaving_without_saving_loses_nothing(play, tmp_path):
    result = play(["1"])
    (saved,) = tmp_path.glob("gamma-guild-*.json")
    assert f"--resume {saved}" in result.out
    assert len(moves_in(saved)) == 1


def test_no_other_file_is_overwritten(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert play([], "--save", "notes.txt").code == 2
    assert "already exists" in play(["save notes.txt"]).out
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_refusal_gives_the_rule_and_play_goes_on(play):
    result = play(["end day", "0", "dance\x1b[2J", "save no/such/folder.json", "resign"])
    for said in ("Every member must be assigned", "numbered from 1", "not a move", "Cannot save"):
        assert said in result.out
    assert "\x1b" not in result.out
    assert result.out.endswith("The game is lost.\n")


def test_a_few_words_are_enough_for_a_move():
    match = Match(guildhall.load("gamma-guild"), 1)
    match.deal()
    name = match.state.view(0)["hand"][0]["name"]
    action = read_move(match.state, f"{name.upper()} mission")
    assert match.state.to_text(action) == f"send {name} to mission"
    with pytest.raises(guildhall.IllegalAction, match="fits 4 moves"):
        read_move(match.state, "mission")


def test_a_note_with_escapes_replays_as_text(play, cli, tmp_path):
    play(["1"], "--save", "game.json")
    record = json.loads((tmp_path / "game.json").read_text())
    record["entries"][0]["note"] = "\x1b[31m[bold]x"
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert r"\x1b[31m[bold]x" in cli("replay", "game.json").out


def test_a_replay_says_who_played_and_where_a_bot_stood_in(play, cli, tmp_path):
    play(["1"] * 3, "--save", "game.json")
    record = json.loads((tmp_path / "game.json").read_text()) | {"names": ["[b]Zoë"]}
    next(e for e in record["entries"] if e["by"] == 0)["stand_in"] = True
    (tmp_path / "game.json").write_text(json.dumps(record))
    shown = cli("replay", "game.json").out
    assert shown.startswith("Player 1 is [b]Zoë.")
    assert shown.count("A stand-in bot moves.") == 1


def test_a_records_names_are_in_its_log_and_outlast_a_resumed_sitting(play, cli, tmp_path):
    play(["1", "1"], "--seats", "me,me", "--save", "game.json", game="neuroshima")
    file = tmp_path / "game.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"names": ["Ann", "Bo"]}))
    play(["resign"], "--seats", "me,me", "--resume", "game.json", game="neuroshima")
    shown = cli("replay", "game.json").out
    assert "Ann resigns." in shown
    assert shown.endswith("Bo wins.\n")


def test_the_beginning_of_a_word_names_a_move_but_a_letter_or_two_do_not():
    match = Match(guildhall.load("hexcrawl"), 1)
    match.deal()
    match.play(match.state.from_text("play"))
    assert match.state.to_text(read_move(match.state, "lamp")) == "ready the-lamplighters"
    with pytest.raises(guildhall.IllegalAction, match="not a move"):
        read_move(match.state, "la")


def test_a_terminal_with_only_ascii_still_gets_the_game(play, tmp_path):
    play(["1"], "--save", "game.json")
    command = [sys.executable, "-m", "guildhall", "replay", tmp_path / "game.json"]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Day 1 of 12 ? 0 of 12 quests complete" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["replay", "missing.json"], "Cannot read missing.json"),
        (["play", "gama-guild"], "Did you mean 'gamma-guild'"),
        (["play", "gamma-guild", "--option", "days"], "NAME=VALUE"),
        (["play", "gamma-guild", "--seats", "me,me"], "for 1 player"),
        (["play", "gamma-guild", "--resume", "x", "--players", "1"], "keeps its own"),
    ],
)
def test_a_mistake_exits_2_with_a_message(cli, arguments, message):
    result = cli(*arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
