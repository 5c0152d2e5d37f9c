"""The page and the terminal draw every step, and the journal tells the story."""

import io
import re
from urllib.parse import urlencode

import pytest
from rich.console import Console

from guildhall.core.events import heard_by
from guildhall.games.hexcrawl.views import journal
from guildhall.games.hexcrawl.views.view import STEP_NAMES
from guildhall.web.rendering import draw
from tests.games.hexcrawl.support import at_fair, sheets, started


def page(table, name="board", seat=0, notes=None, **asked):
    state, log = table.state, heard_by(table.events, seat)
    context = {
        "view": state.view(seat),
        "seat": seat,
        "names": ["Ada", "Bo"],
        "notes": notes or {},
        "my_turn": state.actor() == seat,
        "over": state.is_over(),
        "returns": state.returns(),
        "lines": log[-100:],
        "history": log,
        "asked": asked,
        "page_url": lambda name, **asked: f"{name}?{urlencode(asked)}",
    }
    return str(draw(table.game, name, context))


def terminal(table, seat=0):
    console = Console(file=io.StringIO(), width=110)
    console.print(table.game.terminal_board(table.state.view(seat)))
    return console.file.getvalue()


def rich_guild():
    table = started().set(fur=9, gold=1000).do("play", "go nw", "ration", "roll 3 3")
    return table.do("build guildhall", "roll 4", "play")


POSITIONS = {
    "play or pass": lambda: started().walk("nw", entry=3),
    "selecting": rich_guild,
    "building a party": lambda: rich_guild().do("recruit 1", *["hire scout"] * 4, "learn 1 glass"),
    "planning": lambda: started().do("play"),
    "provisioning": at_fair,
    "counting": lambda: at_fair().do("several", "digit 2"),
    "sharing": lambda: at_fair(ale="literal").do("trade 1", "trade 2"),
    "abilities": lambda: (
        started(party="skilled").set(at=(-1, 0), will=1, herb=1).do("play", "go nw")
    ),
    "paying": lambda: at_fair().do("forage", "roll 2 2"),
    "working": lambda: started().set(timber=2).do("play", "go nw", "ration", "roll 3 3"),
    "steering": lambda: at_fair().do("ration", "roll 4 5", "roll 3"),
    "avoiding": lambda: started().walk("nw", entry=5),
    "fighting": lambda: started().walk("nw", entry=2).do("roll 6 6"),
    "grouping": lambda: at_fair().do("ration", "roll 3 4", "roll 2", "roll 6 6 6", "roll 5"),
    "mourning": lambda: started().set(health=0).walk("nw").do("roll 1"),
    "faltering": lambda: started().walk("nw", entry=6),
    "luck": lambda: at_fair(luck=1).do("forage", "roll 1 2"),
}


@pytest.mark.parametrize("step", [*STEP_NAMES, "luck"])
def test_every_step_is_drawn_with_something_to_click_for_each_move(step):
    table = POSITIONS[step]()
    state, drawn = table.state, set(re.findall(r'data-pick="([^"]+)"', page(table)))
    assert table.step == step
    # A quantity's digits come from the market's number fields.
    wanted = {pick for action in state.legal_actions() for pick in state.picks(action)}
    assert {pick for pick in wanted - drawn if not pick.startswith("digit")} == set()
    assert 'aria-current="step"' in page(table)
    assert "data-pick" not in page(table, seat=None)
    assert "Day" in terminal(table)


def test_the_terminal_shows_the_market_the_odds_and_only_the_seats_own_rumours():
    table = at_fair()
    assert "trade 4: 3 Wool for 1 Fur" in terminal(table)
    assert "Foraging needs 7 on 2d6: 58%." in terminal(table)
    assert "Tower" in terminal(table)
    assert "Tower" not in terminal(table, seat=None)


@pytest.mark.parametrize("name", ["board", "journal", "atlas"])
def test_a_page_shows_a_rumour_to_its_holder_alone(name):
    table = started()
    assert "Tower" in page(table, name)
    assert "Tower" not in page(table, name, seat=None)


def test_names_from_players_and_packs_stay_text():
    sites = sheets()["sites"]
    sites[2]["name"] = "<script>[bold]x"
    table = started(changes={"sites": sites})
    for name in ("board", "journal"):
        html = page(table, name, notes={"party-0": "<img src=x>"})
        assert "&lt;img src=x&gt;" in html
        assert "&lt;script&gt;" in html
        assert "<script" not in html
    assert "[bold]x" in terminal(table)


def test_the_journal_tells_each_day_in_the_partys_voice():
    table = (
        started().do("play", "go nw", "trade 3", "trade 5").leave(entry=1).do("roll 6 6", "pass")
    )
    days = journal.days(heard_by(table.events, 0))
    (entry,) = days[1].entries
    told = [sentence for sentence, _ in entry.sentences]

    assert [day.number for day in days] == [1, 2, 3, 4]
    assert told.count("We haggled in Home.") == 1
    assert told[-2:] == ["That was the end of the Wolf.", "We came by 1 Fur."]
    assert days[2].entries[0].sentences == [("Player 1 passes.", "em")]


def test_a_whole_game_is_played_in_the_terminal(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("guildhall.terminal.saves.user_data_path", lambda *_, **__: tmp_path)
    typed = "play\nready the-lamplighters\npass\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    result = cli("play", "hexcrawl", "--option", "days=2")
    assert result.code == 0, result.err
    assert "The Lamplighters" in result.out
    assert "the work is not done" in result.out


def test_the_observation_tells_positions_apart():
    game = at_fair().game
    seen = {tuple(game.observe(position().view)) for position in POSITIONS.values()}
    assert len(seen) == len(POSITIONS)
    assert {len(numbers) for numbers in seen} == {len(game.observe(game.new_state().view(0)))}
