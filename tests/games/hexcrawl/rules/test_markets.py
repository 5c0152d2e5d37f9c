"""Step 4: markets, Ale and Market Collapse."""

from itertools import pairwise

import pytest

from guildhall.games.hexcrawl.rules.limits import MOST_DEALS, MOST_STOCK
from tests.games.hexcrawl.support import at_fair, first_rules, sheets, started, trades

LOOP = ("trade 3", "trade 3", "trade 4", "trade 5")
SHARE = ["share 1 1"] * 10

pytestmark = pytest.mark.usefixtures("both_rules")


def at_home(**options):
    return started(**options).do("play", "go n")


def lots(count, line):
    return ["several", *(f"digit {digit}" for digit in str(count)), f"trade {line}"]


def test_each_market_has_its_own_table():
    home, fair = at_home().do("trade 3"), at_fair().do("trade 3")
    assert (home.has("timber"), home.has("wool")) == (1, 0)
    assert (fair.has("timber"), fair.has("wool")) == (0, 2)


def test_a_trade_needs_the_goods():
    assert at_home().refusal("trade 4") == "That takes 1 Timber, and the party has 0."


def test_a_party_trades_as_often_as_it_likes():
    table = at_home().do(*["trade 3", "trade 4"] * 100)
    assert "trade 3" in table.offered()


def test_a_quantity_is_typed_digit_by_digit():
    table = at_home().set(gold=500).do(*lots(207, 3))
    assert (table.has("gold"), table.has("timber")) == (86, 207)


def test_a_quantity_that_buys_nothing_cannot_be_typed():
    table = at_home().do("several", "digit 1")
    assert [m for m in table.offered() if "digit" in m] == ["digit 0", "digit 1", "digit 2"]
    assert table.do("digit 2").offered() == ["trade 5"]


def test_a_cap_on_deals_keeps_a_visit_finite():
    table = at_home().do(*["trade 3", "trade 4"] * (MOST_DEALS // 2))
    assert "deals in one visit" in table.refusal("trade 3")
    assert "several" not in table.offered()


def test_a_trade_never_overflows_a_stock():
    assert "at most" in at_home().set(timber=MOST_STOCK).refusal("trade 3")


@pytest.mark.parametrize("market", [at_home, at_fair])
def test_2_gold_buy_6_ale_at_any_market(market):
    table = market().do("trade 1")
    assert (table.has("gold"), table.has("ale")) == (10, 18)


@pytest.mark.parametrize("market", [at_home, at_fair])
@first_rules
def test_5_ale_sell_for_2_gold_and_one_more_is_drunk(market):
    table = market().do("trade 2")
    assert (table.has("gold"), table.has("ale")) == (14, 6)


@first_rules
def test_the_last_5_ale_can_be_sold_with_none_to_drink():
    table = at_home().set(ale=11).do(*lots(2, 2))
    assert (table.has("gold"), table.has("ale")) == (16, 0)
    assert "That takes 5 Ale" in at_home().set(ale=4).refusal("trade 2")


def test_ale_alone_is_no_loop_even_when_none_is_left_to_drink():
    table = at_fair().set(ale=5).do("trade 2", *["trade 1", "trade 2"] * 20)
    assert table.step == "provisioning"


def test_literal_ale_is_not_drunk_and_collapses_any_market():
    table = at_home(ale="literal").do("trade 2")
    assert table.has("ale") == 7
    assert table.do("trade 1").step == "sharing"


def test_a_loop_collapses_the_market_as_soon_as_it_gains():
    table = at_fair().do("trade 3", "trade 3", "trade 4")
    assert table.step == "provisioning"

    table.do("trade 5")  # 4 Gold are back, with a Wool over.

    assert table.place(0, -1)["collapsed"]
    assert (table.has("gold"), table.has("wool")) == (12, 1)


def test_trades_of_a_loop_that_do_not_yet_add_up_to_a_gain_collapse_nothing():
    table = at_fair().set(wool=1).do("trade 3", "trade 4", "trade 5")
    assert table.step == "provisioning"


def test_other_purchases_do_not_hide_a_loop():
    table = at_fair().do("trade 3", "trade 1", "trade 3", "trade 1", "trade 4", "trade 3")
    assert table.do("trade 5").step == "sharing"
    assert table.has("gold") < 12


def test_a_loop_counts_across_visits():
    table = at_fair().do("trade 3", "trade 3", "trade 4").leave().walk("s")
    assert table.do("play", "go n", "trade 5").step == "sharing"


def test_a_loop_counts_in_any_order():
    table = at_fair().set(fur=1, wool=3).do("trade 5", "trade 4", "trade 3")
    assert table.do("trade 3").step == "sharing"


@first_rules
def test_each_partys_trades_are_counted_apart():
    table = started(2).set(at=(0, -1)).set(party=1, at=(0, -1), fur=1)
    table.do("play", "go n", "trade 3", "trade 3", "trade 4").leave()
    assert table.do("play", "go n", "trade 5").step == "provisioning"


def test_a_break_even_round_trip_is_no_loop():
    assert at_home().do(*["trade 3", "trade 4"] * 5).step == "provisioning"


def test_profit_carried_between_two_markets_is_no_loop():
    table = at_home().do(*lots(6, 3)).leave().do("play", "go n", *lots(6, 6))
    assert (table.has("gold"), table.step) == (18, "provisioning")


def test_a_big_deal_stops_at_the_lot_that_collapses_the_market():
    table = at_fair().set(gold=900).do(*lots(300, 3), *lots(200, 4), *lots(200, 5))
    assert (table.step, table.has("fur"), table.has("gold")) == ("sharing", 199, 304)


def test_a_loop_through_40_goods_collapses_at_its_last_trade():
    chain = ["Gold", *(f"Good{number}" for number in range(39))]
    deals = [f"1 {given} 1 {got}" for given, got in pairwise(chain)]
    changes = {
        "goods": sheets()["goods"] + [{"name": name} for name in chain[1:]],
        "trades": [row for row in sheets()["trades"] if row["market"] != "Home"]
        + trades("Home", *deals, f"1 {chain[-1]} 2 Gold"),
    }
    table = at_home(changes=changes).do(*(f"trade {line}" for line in range(3, 42)))
    assert table.step == "provisioning"
    assert table.do("trade 42").step == "sharing"


def test_the_player_shares_10_pp_among_the_characters():
    table = at_fair().do(*LOOP, *["share 1 1"] * 7, *["share 1 4"] * 3)
    assert [member["pp"] for member in table.party["members"]] == [7, 0, 0, 3]
    assert table.step == "abilities"


def test_a_share_can_go_to_a_character_of_another_party():
    table = started(ale="literal").set(fur=9, gold=1012).do("play", "go n", "ration", "roll 3 3")
    table.do("build guildhall", "roll 4", "play", "recruit 1", "ready plain")

    table.do("play", "party 1", "go n", "trade 1", "trade 2", "share 2 3")

    assert table.view["parties"][1]["members"][2]["pp"] == 1


def test_a_character_spends_its_share_before_the_partys_pp():
    table = at_fair().do(*LOOP, *SHARE, "learn 1 greed")
    assert (table.party["members"][0]["pp"], table.party["pp"]) == (0, 10)


def test_a_collapsed_market_is_closed_for_good_to_everyone_and_for_ale():
    table = started(2, ale="literal").do("play", "go n", "trade 1", "trade 2", *SHARE)
    assert "closed for good" in table.refusal("trade 1")

    table.leave().do("play", "go n")

    assert table.state.actor() == 1
    assert "closed for good" in table.refusal("trade 1")
