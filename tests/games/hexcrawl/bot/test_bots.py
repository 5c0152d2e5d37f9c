"""The policy and the evaluation do what a sensible player would."""

import guildhall
from guildhall.bots.arena import play_game
from guildhall.bots.specs import BotSpec
from guildhall.core.pack import build_pack
from guildhall.games.hexcrawl.game import Hexcrawl
from tests.games.hexcrawl.support import at_fair, load, started


def follow(table, until):
    rng = guildhall.Rng(1)
    while table.state.actor() == 0 and not until(table):
        table.do(table.state.to_text(table.state.policy(rng)))
    return table


def test_the_policy_heads_for_a_fire_site_that_it_has_heard_of():
    table = follow(started().set(timber=2), lambda table: table.step == "provisioning")
    assert table.view["turn"]["destination"] == [-1, 0]


def test_the_policy_buys_a_beacons_goods_before_it_leaves_town():
    assert follow(started(), lambda table: False).has("timber") >= 2


def test_the_policy_sees_a_loop_through():
    assert follow(at_fair(), lambda table: table.step == "sharing").place(0, -1)["collapsed"]


def test_a_bot_tells_the_others_its_rumours_and_never_passes():
    table = started(2)
    assert [table.state.to_text(move) for move in table.state.sensible_moves()] == ["play"]
    assert follow(table, lambda table: False).view["seats"][0]["rumours"] == 0


def test_the_evaluation_likes_goods_health_nearness_and_time():
    def chance(days=7, **changes):
        return started(days=days).set(**changes).state.evaluate(0)

    assert chance(timber=2) > chance() > chance(health=1)
    assert chance(timber=2, at=(-1, 0)) > chance(timber=2, at=(2, 0))
    assert chance(days=12) > chance()


def test_the_policy_wins_where_random_play_does_not():
    game, rng = load(map="random", days=10), guildhall.Rng(1)
    wins = {"policy": 0, "random": 0}
    for _ in range(10):
        state = game.new_state()
        guildhall.playout(by_luck := state.clone(), rng)
        while not state.is_over():
            state.apply(state.sample_chance(rng) if state.actor() < 0 else state.policy(rng))
        wins["policy"] += state.returns() == [1]
        wins["random"] += by_luck.returns() == [1]
    assert wins["policy"] >= 8
    assert wins["random"] <= 2


def test_a_mighty_party_still_lights_its_beacons():
    cards = guildhall.load("hexcrawl", revision=1).pack.contents()
    cards["skills"][0]["effect"] = "combat 10; gain timber 4; gain oil 4"
    game = guildhall.load("hexcrawl", pack=build_pack(Hexcrawl, cards))
    results = [play_game(game, [BotSpec("easy")], seed).state.returns() for seed in range(40)]
    assert results.count([1]) >= 34  # It wins 179 of 200 such games.
