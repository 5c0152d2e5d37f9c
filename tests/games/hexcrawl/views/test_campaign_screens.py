"""What the board, its pages, the terminal and the cards show of a campaign."""

import re

import pytest
from markupsafe import Markup

import guildhall
from guildhall import Rng
from guildhall.core.events import heard_by
from guildhall.core.match import Match
from guildhall.games.hexcrawl.views import journal
from guildhall.games.hexcrawl.views.view import CAMPAIGN_STEP_NAMES
from guildhall.web.rendering import pages_of, render
from tests.games.hexcrawl.campaign.support import Table, load, sheets, shifting, started
from tests.games.hexcrawl.views.test_boards import page, terminal
from tests.games.hexcrawl.views.test_screens import words

HIRES = ("hire fighter", "hire hunter", "hire priest", "hire scout")


def at_home(players=2, **more):
    return started(players, **more).do("play", "go n")


def at_court(*pieces):
    table = started(scenario="peace").give(pieces=pieces, reputation=2).set(at=(0, -1), luck=2)
    return table.arrive("n").onward()


def at_kiln():
    return started().give(items=["Pot"]).arrive("sw").onward().do("roll 3")


def asked():
    table = at_home().do("ask 2", "offer 5 gold", "ration", "camp rest").onward(6)
    return table.do("play", "go n")


def in_the_dark():
    table = started(scenario="dark")
    while not table.rolling:
        table.days(1)
    return table.do("roll 1")


POSITIONS = {
    "choosing a knack": lambda: Table(load()).do("play", *HIRES, "set out"),
    "pacing": lambda: started().give(items=["Wick"]).set(at=(-1, 0)).ready(),
    "hurrying": lambda: started().ready("nw").do("hurry"),
    "approaching": lambda: started().arrive("sw").onward().do("roll 1", "flee").camp(),
    "parleying": lambda: started().ready("se").do("march", "roll 4 4").onward(1),
    "disputing": lambda: at_court("Deed"),
    "pleading": lambda: at_court("Deed").do("stake 1"),
    "offering": lambda: at_home().give(items=["Pot"], pieces=["Deed"]).do("give 2"),
    "pricing": lambda: at_home().do("sell", "offer 3 ale"),
    "provisioning": lambda: asked().do("sell", "offer 3 ale", "price worth"),
    "working": lambda: started(2).set(timber=2, at=(0, -1)).arrive("s"),
    "steering": lambda: started().arrive("nw", "roll 4 5").onward(3),
    "fighting": at_kiln,
}


@pytest.mark.parametrize("step", [*CAMPAIGN_STEP_NAMES, *list(POSITIONS)[-4:]])
def test_every_step_has_something_to_click_for_each_move(step):
    table = POSITIONS[step]()
    state, seat = table.state, table.state.actor()
    drawn = set(re.findall(r'data-pick="([^"]+)"', page(table, seat=seat)))
    assert table.step == step
    assert {pick for action in state.legal_actions() for pick in state.picks(action)} <= drawn
    assert "data-pick" not in page(table, seat=None)
    assert "Next: " in terminal(table, seat)
    assert "Day" in terminal(table, None)


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ("pacing", ["Hurry Two hexes, unscouted −2 Stamina", "58% to scout", "67% undisturbed"]),
        ("parleying", ["28% to persuade", "Press the point costs 1 Will", "Pay costs 2 Gold"]),
        ("disputing", ["Deed, held", "Oath, not held", "19% for accord", "at +2 costs 2 Luck"]),
        ("pleading", ["56% to earn 2 dice", "66% to earn 2 dice"]),
        ("working", ["Home: do 2 things", "Work costs 2 Stamina +4 Gold"]),
        ("fighting", ["Fierce.", "Blow, if it stands −3 Health", "Flee −1 Stamina −1 Reputation"]),
    ],
)
def test_a_choice_shows_its_cost_and_its_odds(step, told):
    shown = words(POSITIONS[step]())
    assert [phrase for phrase in told if phrase not in shown] == []


def test_the_lit_answer_in_a_fight_is_to_dare_only_where_that_matters():
    def lit(table):
        return re.findall(r'primary" data-pick="(\w+)"', page(table))

    hard = at_kiln()
    assert hard.choice("dare")["chance"] > hard.choice("fight")["chance"] + 0.15
    assert lit(hard) == ["dare"]
    assert lit(hard.set(will=0)) == ["fight"]


def errand(table):
    return table.game.scene(table.view, "board")["s"].errand.text


def test_the_next_step_follows_a_coal_from_its_keeper_to_home():
    table = started()
    assert "39 days left" in words(table)
    assert errand(table) == "Take 1 Coal from Kiln, 1 hex south-west."
    assert errand(table.set(health=2)) == "Camp and rest before you face the Ogre of Kiln."
    assert """data-moves='["play", "go n"]'><svg""" in page(table)
    table.state.position.parties[0].poisoned = True
    assert errand(table.set(at=(-1, 1))).endswith("venom. The nearest is 1 hex north-east.")
    told = "Carry 1 Coal to Home, 2 hexes south. At dawn it goes out, with no Oil."
    assert errand(table.set(health=10, coal=1, at=(0, -2))) == told


def test_the_next_step_follows_a_dispute():
    table = started(scenario="peace")
    assert errand(table.give(pieces=["Deed", "Oath"])) == "Arbitrate at Court, 2 hexes north."


def test_a_guildhall_is_advised_only_with_the_goods_for_all_its_days():
    buildings = sheets()["buildings"]
    buildings[2]["days"] = 2
    table = started(scenario="peace", changes={"buildings": buildings})
    assert "Guildhall" not in errand(table.set(fur=17))
    assert errand(table.set(fur=18)) == "You have the goods for a Guildhall: camp, and build."


def test_the_flag_leads_round_a_lake_and_not_past_a_keeper():
    def flagged(table):
        return [way.name for way in table.game.scene(table.view, "board")["s"].ways if way.best]

    table = started().set(coal=2, at=(0, 2))
    assert flagged(table) == ["ne"]
    assert flagged(table.give(items=["Boat"])) == ["n"]


def test_a_party_is_warned_before_it_enters_an_adjourned_dispute():
    table = at_court("Deed").do("adjourn").set(at=(0, -1)).ready()
    assert "must arbitrate. You hold 1 of its 2 pieces." in words(table)


def test_the_crisis_is_on_the_map_and_in_the_bar():
    table = in_the_dark()
    assert "Beast 40/40 · 3 hexes from home" in words(table)
    assert 'class="hx-beast"' in page(table, "atlas", seat=None)
    assert errand(table) == "Hunt the Beast, 3 hexes north."
    assert "! Beast, 3 hexes north: 40 of 40 health" in terminal(table)


def test_the_stall_shows_each_lot_with_its_price():
    table = at_home().give(items=["Pot"]).do("sell", "offer item pot", "price worth")
    table.do("ration", "camp rest").onward(6).do("play", "go n")
    assert "Pot Once: deal 6 wounds before a round. From Ada. Buy 8 Gold" in words(table, seat=1)
    assert "On the stall: the Pot from Player 1, for 8 Gold" in terminal(table, 1)


def test_the_market_says_which_lines_shift_and_which_trade_drinks():
    told = words(at_home(1, changes=shifting()).do("trade 1"))
    assert re.search("Today only.* 1 Gold for 1 Herb", told)
    assert "After: Ale 12, Gold 12 (one is drunk) Trade and drink" in told


@pytest.mark.parametrize("selling", [False, True])
def test_an_information_is_named_to_its_own_player_alone(selling):
    def shown(seat):
        names = ["board", *pages_of(table.game)]
        return " ".join(words(table, name, seat=seat) for name in names) + terminal(table, seat)

    table = at_home().give(pieces=["Oath"])
    if selling:
        table.do("sell", "offer info oath")
    assert "Oath" in words(table)
    # A site that the seat has heard of may say what it gives.
    assert "Oath" not in (shown(1) + shown(None)).replace("Information: Oath.", "")


def test_the_journal_names_a_day_and_keeps_a_told_rumour_out_of_the_tellers_voice():
    table = at_home().do("tell kiln 2", "ration", "march", "roll 3 3")
    for entry in journal.days(heard_by(table.events, 1))[-1].entries:
        heard = any("Word came of Kiln" in sentence for sentence, _ in entry.sentences)
        assert heard == (entry.seat == 1)
    assert "Word came of Kiln" in words(table, "journal", seat=1)
    assert journal.days(heard_by(at_kiln().events, 0))[-1].headline() == "Kiln"


def played(scenario, players):
    """The log of a whole game of the standard pack, as its first seat heard it."""
    match, rng = Match(guildhall.load("hexcrawl", players=players, scenario=scenario), 1), Rng(1)
    while not match.state.is_over():
        if not match.deal():
            match.play(match.state.policy(rng))
    return match.game.lore, heard_by((x for step in match.steps for x in step.events), 0)


@pytest.mark.parametrize("scenario", ["the-peace", "the-long-dark"])
def test_the_journal_gives_a_party_one_paragraph_a_day_that_says_each_thing_once(scenario):
    lore, log = played(scenario, 3)
    whole = ""
    for day in journal.days(log):
        parties = [entry.party for entry in day.entries if entry.party is not None]
        assert len(parties) == len(set(parties))
        for entry in day.entries:
            story = " ".join(sentence for sentence, _ in entry.story(lore))
            whole += story
            assert story.count("We came by") <= 1 >= story.count("We wore it down")
            assert story.count("We have the") <= 2
            for site in entry.sightings:
                assert f". {site}. " not in story
    assert "stood before us" in whole
    assert ("We wore it down" in whole) == (scenario == "the-long-dark")
    assert not re.search(r"\d,-?\d\b", whole), "A story has no coordinates."


def test_a_seat_that_is_open_at_the_start_is_kept_and_the_journal_passes_over_it():
    match = Match(guildhall.load("hexcrawl", players=2), 1)
    match.deal()
    told = [x for event in ("leave", "join") for x in match.state.apply_table_event(event, 1)]
    assert told[0].text == "A place is kept for Player 2."
    log = heard_by([*(x for step in match.steps for x in step.events), *told], 0)
    assert journal.days(log)[0].entries == []


def test_the_board_sums_up_a_run_of_gains():
    _, log = played("live-coals", 1)
    gains = [x["data"].get("gains") for x in log]
    last = next(n for n in range(1, len(log)) if gains[n - 1] and gains[n] and not gains[n + 1])
    before, summed = journal.lately(log[: last + 1], 0, True, True)[-2:]
    assert summed["text"].endswith(f"{gains[last - 1]} and {gains[last]}.")
    assert "gains" not in before["data"]


def test_loot_is_told_by_what_it_holds():
    loot = [
        {"name": "Dust", "roll": 1},
        {"name": "Purse", "roll": 4, "effect": "gain gold 6"},
        {"name": "Kit", "roll": 6, "effect": "gain gold 12; gain ale 1; item pot"},
    ]
    assert (
        load(changes={"loot": loot}).book.loot_text(1) == "About 4 Gold · goods 17% · an item 17%"
    )


def test_the_rules_and_the_cards_follow_the_pack():
    game = load(changes={"numbers": [{"name": "hurry stamina", "value": 7}]})
    assert "Pay 7 Stamina, and do not scout" in Markup(render("rules.html", game)).striptags()
    cards = {card.name for card in game.cards()}
    assert {"Coals", "Court", "Ups v. Downs", "Deed", "Beast", "Pot", "Gamble"} <= cards
    assert "Hurry" not in render("rules.html", guildhall.load("hexcrawl", revision=1))
