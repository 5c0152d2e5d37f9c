"""Trade between parties, the stall, support and recruits."""

import pytest

from tests.games.hexcrawl.campaign.support import started


def planned(players=2, **options):
    return started(players, **options).do("play", "go ne")


def test_a_gift_is_one_five_or_all_and_needs_no_answer():
    table = planned().do("give 2")
    assert [move for move in table.offered() if "gold" in move] == [
        "offer all gold",
        "offer 1 gold",
        "offer 5 gold",
    ]
    assert table.state.mid_move()
    assert table.do("offer 5 gold").has("gold", 1) == 17


def test_parties_trade_only_on_one_hex_in_step_four_or_after_moving():
    table = started(2).set(1, at=(1, -1)).do("play", "go ne")
    assert "same hex" in table.refusal("give 2")
    assert table.do("ration", "march", "roll 3 3", "give 2", "offer all ale").has("ale", 1) == 24
    assert "before abilities" in planned().do("spread kiln").refusal("give 2")


def test_six_offers_a_turn():
    assert "6 offers" in planned().do(*["give 2", "offer 1 gold"] * 6).refusal("ask 2")


def asked():
    table = planned().do("ask 2", "offer 5 gold")
    return table.do("ration", "march", "roll 3 3").onward()


def test_an_ask_stays_open_while_the_asker_plays_on():
    table = asked()
    assert (table.state.actor(), table.has("gold")) == (1, 12)
    assert table.do("play", "go n", "agree 1").has("gold") == 17
    assert table.campaign["asks"] == []


@pytest.mark.parametrize("answer", [["pass"], ["play", "go n", "refuse 1"]])
def test_an_ask_that_gets_no_yes_is_gone(answer):
    table = asked().do(*answer)
    assert (table.campaign["asks"], table.has("gold")) == ([], 12)


def test_an_ask_that_cannot_be_paid_lapses():
    table = asked().set(1, gold=4).do("play", "go ne")
    assert "agree 1" not in table.offered()
    assert table.do("ration", "camp rest").onward(6).campaign["asks"] == []


def test_standing_leave_answers_at_once():
    table = planned().do("trust", "ration", "camp rest").onward(6)
    assert table.do("play", "go n", "ask 1", "offer 5 ration").has("ration", 1) == 11


def test_parties_pool_a_buildings_cost_on_its_hex():
    table = started(2, "peace").set(fur=4).set(1, fur=6).do("play", "go ne", "store guildhall")
    table.do("ration", "camp rest").onward(6).ready().do("camp build", "build guildhall")
    assert (table.has("fur"), table.has("fur", 1)) == (0, 1)
    assert table.view["seats"][1]["guildhall"]


@pytest.mark.parametrize(("price", "gold"), [("nothing", 0), ("worth", 4), ("double", 9)])
def test_a_lots_price_is_rounded_down(price, gold):
    table = planned().set(relic=7).do("sell", "offer 3 relic", f"price {price}")
    assert (table.campaign["stall"][0]["price"], table.has("relic")) == (gold, 4)


def test_another_buys_a_lot_and_the_seller_collects_later():
    table = planned().set(oil=1).do("sell", "offer 1 oil", "price double")
    table.do("ration", "march", "roll 3 3").onward().do("play", "go n", "lot 1")
    assert (table.has("oil", 1), table.has("gold", 1), table.has("gold")) == (1, 4, 12)
    table.do("ration", "camp rest").onward(6)
    assert table.arrive("sw").has("gold") == 20


def test_a_player_has_four_lots_and_may_take_one_back():
    table = planned().do(*["sell", "offer 1 ale", "price double"] * 4)
    assert "4 lots at most" in table.refusal("sell")
    assert (table.do("lot 2").has("ale"), table.has("gold")) == (9, 12)


@pytest.mark.parametrize(("die", "left"), [(4, 3), (5, 2)])
def test_a_stranger_buys_the_oldest_lot_at_its_worth(die, left):
    table = planned(1).set(oil=6)
    for count, price in ((1, "double"), (2, "worth"), (3, "worth")):
        table.do("sell", f"offer {count} oil", f"price {price}")
    table.do("ration", "march", "roll 3 3").onward().do(f"roll {die}")
    assert len(table.campaign["stall"]) == left
    assert table.view["seats"][0]["takings"] == (8 if die == 5 else 0)


def test_no_stranger_buys_information():
    table = planned(1).give(pieces=["Deed"]).do("sell", "offer info deed", "price worth")
    assert table.do("ration", "march", "roll 3 3").onward().step == "play or pass"


def test_a_guildhall_shares_the_stall():
    table = planned(1).set(fur=9).do("sell", "offer 1 ale", "price double", "ration", "march")
    table.do("roll 3 3", "build guildhall", "roll 4", "play", "go n")
    assert "lot 1" in table.offered()


def at_wolf(*others):
    table = started(1 + len(others))
    for seat, at in enumerate(others, 1):
        table.set(seat, at=at)
    return table.arrive("ne").onward(1).do("roll 1")


@pytest.mark.parametrize(
    ("others", "bonus"),
    [([(1, -1)], 2), ([(0, 0)], 1), ([(-1, 0)], 0), ([(1, -1), (1, -1), (0, 0)], 4)],
)
def test_support(others, bonus):
    assert at_wolf(*others).turn["fight"]["needs"] == 8 - bonus


def test_a_player_who_is_away_or_has_passed_gives_no_support():
    assert at_wolf((1, -1)).event("leave", 1).turn["support"] == 0
    table = started(2).do("pass").arrive("ne").onward(1).do("roll 1")
    assert table.turn["support"] == 0


def test_supporters_gain_a_pp_when_a_site_is_first_cleared():
    table = started(2).arrive("sw").onward().do("roll 1", "fight", "roll 6 6", "fight", "roll 6 6")
    assert [party["pp"] for party in table.view["parties"]] == [30, 31]


def test_the_purse_goes_toward_a_recruit_who_starts_at_the_guildhall():
    table = started().set(fur=9, gold=749).arrive("ne").do("build guildhall", "roll 4")
    assert (table.campaign["purse"], table.party["reputation"]) == (250, 1)
    table.set(gold=750).do("play", "recruit 1", "ready plain")
    assert (table.campaign["purse"], table.has("gold")) == (0, 0)
    assert table.view["parties"][1]["at"] == [1, -1]
    assert table.campaign["parties"] == 1
    table.do("play", "party 1", "go n", "ration", "march", "roll 3 3", "roll 1", "roll 1")
    assert table.turn["support"] == 1
