"""The evaluation and the playout policy, through the bots that use them."""

import pytest

import guildhall
from guildhall.games.neuroshima.rules import turn
from guildhall.games.neuroshima.rules.position import UNDER_WAY
from tests.games.neuroshima.arena import Table, game

HQS = {"a1": "1 HQ", "e3": "2 HQ"}


def under_way(table):
    """Past the Unlucky Draw, which these small hands would always allow."""
    position = table.state.position
    position.turn.progress = UNDER_WAY
    position.offered = turn.options(position)
    return table


def take_turn(table, level):
    under_way(table)
    bot = guildhall.make_bot(level, seed=1, iterations=20)
    while table.state.actor() == 0:
        table.play(table.state.to_text(bot.choose(table.state)))
    return table


def test_a_threat_to_the_enemy_hq_counts_for_its_owner():
    aimed = Table("moloch,borgo", **HQS, e1="1 Hybrid s").state
    idle = Table("moloch,borgo", **HQS, e1="1 Hybrid n").state
    assert aimed.evaluate(0) > idle.evaluate(0)
    assert aimed.evaluate(1) == pytest.approx(-aimed.evaluate(0), abs=0.04)


def test_a_threat_counts_for_less_if_the_rival_can_pay_its_briber():
    def threat(gambles):
        units = HQS | {"a3": "2 Briber"}
        aimed, idle = (
            Table("moloch,guild", gambles=gambles, **units, e1=f"1 Hybrid {way}") for way in "sn"
        )
        return under_way(aimed).state.evaluate(0) - under_way(idle).state.evaluate(0)

    assert 0 < threat(2) < threat(1) * 2 / 3


def test_two_units_that_one_attacker_could_reach_count_for_less():
    """The Medic's two hexes mirror each other about the line between the HQs."""
    forked, apart = (
        Table("moloch,borgo", **HQS, c1="1 Brain", **{to: "1 Medic"}) for to in ("e1", "c5")
    )
    assert forked.state.evaluate(0) < apart.state.evaluate(0)


def test_a_push_is_judged_once_its_victim_has_gone():
    table = Table("moloch,borgo", ["Push Back"], c1="1 HQ", c2="2 Brawler n", e3="2 HQ")
    assert "c2" not in take_turn(table, "easy").play(table.legal[0]).alive


def test_a_bot_shoots_at_a_rival_and_not_at_its_partner():
    teams = game("outpost,moloch,moloch,borgo", mode="teams")
    units = HQS | {"a3": "3 HQ", "e1": "4 HQ", "c5": "3 Ripper n", "a2": "2 Ripper n"}
    assert {"a2", "c5"} & take_turn(Table(teams, ["Sniper"], **units), "easy").alive == {"c5"}


@pytest.mark.parametrize(
    ("armies", "hand", "units", "kind"),
    [
        ("smart,borgo", ["Terror"], {}, "play"),
        ("steel-police,borgo", [], {"a2": "2 Super-Mutant n"}, "marker"),
        ("sharrash,moloch", [], {"c3": "1 Hole", "b2": "2 Juggernaut nw"}, "push"),
        ("death-breath,moloch", [], {"c3": "1 Mutant n", "b2": "2 Ripper nw"}, "marker"),
    ],
)
def test_a_bot_uses_terror_the_steel_net_a_hole_and_tentacles(armies, hand, units, kind):
    table = take_turn(Table(armies, hand, **HQS, **units), "normal")
    assert kind in [event.kind for event in table.events]


def test_strong_places_the_unit_that_wins_and_then_starts_the_battle():
    table = Table("moloch,borgo", ["Ripper", "Battle", "Brain"], a1="1 HQ", e3="2 HQ w18")
    assert take_turn(table, "strong").state.returns() == [1, -1]


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_bot_starts_no_battle_that_it_would_lose(level):
    table = Table("moloch,borgo", ["Battle"], **HQS, a2="2 Brawler n", b2="2 Brawler nw")
    assert take_turn(table, level).battles == []


def test_a_bot_pays_a_paid_sniper_no_more_than_the_kill_needs():
    table = Table("guild,moloch", ["Paid Sniper"], 7, c3="2 Blocker")
    state = table.play("play Paid Sniper", "target c3").state
    assert [state.to_text(action) for action in state.sensible_moves()] == ["pay 1", "pay 3"]


def test_the_policy_beats_random_play():
    rng, wins = guildhall.Rng(3), 0
    for number in range(20):
        state, seat = game("guild,moloch").new_state(), number % 2
        while not state.is_over():
            by_policy = state.actor() == seat
            state.apply(state.policy(rng) if by_policy else rng.choice(state.legal_actions()))
        wins += state.returns()[seat] == 1
    assert wins >= 18


def by_policy(table):
    rng = guildhall.Rng(1)
    while table.state.actor() == 0:
        table.play(table.state.to_text(table.state.policy(rng)))
    return table


def test_the_policy_plugs_in_a_unit_that_needs_power():
    table = by_policy(Table("uranopolis,borgo", ["Inferno"], **HQS))
    assert len(table.alive) == 3
    assert not table.netted


def test_the_policy_takes_over_an_enemy():
    table = by_policy(Table("vegas,borgo", ["Agitator"], **HQS, a2="2 Super-Mutant n"))
    assert table["a2"]["side"] == 0


def test_the_policy_strikes_first_at_what_threatens_its_hq():
    table = by_policy(Table("moloch,borgo", ["Hunter-Killer"], **HQS, a2="2 Brawler n"))
    assert table.draw().fight()["a1"]["wounds"] == 0


def test_the_policy_shoots_through_a_relay():
    table = Table("doomsday-machine,borgo", ["Delta Shooter"], **HQS, e1="1 Fireblast s")
    table = under_way(table).play("play Delta Shooter", "at c1")
    assert by_policy(table).draw().fight()["e3"]["wounds"] == 2


def test_the_search_judges_the_best_few_hexes_and_facings():
    table = under_way(Table("moloch,borgo", ["Ripper"], **HQS)).play("play Ripper")
    hexes = {table.state.to_text(action) for action in table.state.sensible_moves()}
    assert len(hexes) == 6
    assert hexes > {"at e2", "at d3", "at d4"}
    state = table.play("at d3").state
    facings = [state.to_text(action) for action in state.sensible_moves()]
    assert len(facings) == 2
    assert "face se" in facings


def test_the_last_turn_is_judged_in_full():
    table = under_way(Table("moloch,borgo", ["Ripper"], **HQS)).play("play Ripper")
    table.state.position.ending.final_turn = table.state.turn_number()
    assert len(table.state.sensible_moves()) == 17
