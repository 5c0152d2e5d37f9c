"""Bots that the operator names, and one that plays over HTTP."""

import runpy
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import guildhall
from guildhall import GuildhallError
from guildhall.bots.specs import BotSpec
from guildhall.core.match import Match
from guildhall.core.weights import Sum, Weights
from guildhall.tables.roster import Roster
from guildhall.tables.workers import guests
from tests.support import ROOT
from tests.tables.clients import Player, new_table, ok, refused
from tests.tables.server import Server, until
from tests.toy import STAND, SWAP, Bluff

MODULE = "tests.tables.workers.guests"
SWAPPER = f"Old Tom={MODULE}:Swapper"


def played_by_bots(host):
    host.play("stand")
    until(lambda: host.look()["over"], "the bots")
    return [entry["move"] for entry in host.entries() if entry["by"] not in (0, "chance")]


@pytest.fixture
def weights(tmp_path):
    path = tmp_path / "bluff, best.json"
    path.write_text(Weights(game="bluff", moves={STAND: Sum(bias=1), SWAP: Sum()}).text())
    return path


def test_named_bots_and_a_program_over_http_share_a_real_table(tmp_path, weights):
    named = SWAPPER, f"broken={MODULE}:Broken", f"learnt={weights}"
    play = runpy.run_path(str(ROOT / "examples/bots/http_bot.py"))["play"]
    with (
        Server(tmp_path, *(f"--bot={each}" for each in named)) as server,
        httpx.Client(base_url=server.url) as http,
    ):
        weights.unlink()
        host = new_table(http, "bluff", "me", "bot:old tom", "open")
        ok(host.post("/seats/2/bot", level="broken"))
        assert played_by_bots(host)[0] == "swap"
        assert host.look()["names"][1:] == ["Old Tom bot", "Broken bot"]

        host = new_table(http, "bluff", "me", "open", "bot:learnt")
        with ThreadPoolExecutor() as pool:
            result = pool.submit(play, f"{server.url}/tables/{host.id}/join#{host.invite}")
            assert len(played_by_bots(host)) == 2
        assert result.result() == Player(http, host.id).look()["returns"][1]

    [complaint] = [line for line in server.log.read_text().splitlines() if "at random" in line]
    assert "guests.py, line 18. KeyError" in complaint


def test_a_request_picks_a_name_and_never_a_module_or_a_path(open_hall, weights):
    hall = open_hall(bots=(SWAPPER, f"learnt=easy@{weights}"))

    def start(game, bot):
        return hall.post("/api/tables", json={"game": game, "seats": ["me", f"bot:{bot}"]})

    for bot in (f"{MODULE}:Swapper", f"strong@{weights}", str(weights)):
        refused(start("bluff", bot), 422, "There is no bot")
    for bot in ("old tom", "learnt"):
        refused(start("gloom", bot), 422, f"The bot {bot} does not play Gloom.")
    form = ok(hall.get("/games/bluff")).text
    assert 'value="bot:old tom">Old Tom bot' in form
    assert MODULE not in form
    assert weights.name not in form
    assert "Old Tom" not in ok(hall.get("/games/gloom")).text


def test_a_stand_in_plays_for_a_bot_that_is_no_longer_named(open_hall):
    host = open_hall(bots=(SWAPPER,)).table("bluff", "me", "bot:old tom")

    assert len(played_by_bots(host.at(open_hall()))) == 1


@pytest.mark.parametrize(("name", "words"), [("Quitter", "called exit"), ("Stubborn", "took over")])
def test_a_bot_can_neither_stop_nor_hold_its_process(name, words, monkeypatch):
    monkeypatch.setattr(guests, "MOST_SECONDS", 0.05 if name == "Stubborn" else 60)
    match = Match(guildhall.load(Bluff), 1)
    match.deal()

    with pytest.raises(GuildhallError, match=words):
        guests.guest_move(BotSpec.parse(f"{MODULE}:{name}"), match.state, 1)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ([f"{MODULE}:Broken"], "--bot is NAME=module:Class or NAME=FILE"),
        (["<b>=easy"], "--bot is NAME"),
        (["Strong=easy"], "already a bot called strong"),
        (["a=easy", "A=normal"], "already a bot called a"),
        (["a=strong:500"], "A table sets its bots' budget"),
        (["a=nowhere:Bot"], "cannot be imported"),
        (["a=missing.json"], "missing.json"),
    ],
)
def test_a_bad_name_or_bot_is_refused(typed, words):
    with pytest.raises(GuildhallError, match=words):
        Roster.read(typed)
