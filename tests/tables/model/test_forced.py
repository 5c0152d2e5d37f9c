"""What a table does not do for a person at a page."""

import re

import pytest

import guildhall
from guildhall.core.record import Entry
from guildhall.tables.commands import playing
from guildhall.tables.tokens import new_token
from tests.games.gamma_guild.position import Position
from tests.tables.clients import ok


def at_a_page(player):
    player.headers = {"Cookie": f"guildhall={player.token}"}
    return player


def last_placement(tables, game, by_hand):
    """Plays until a move leaves only the end of the turn, and gives the tables before and after."""
    key, rng = new_token(), guildhall.Rng(1)
    table = tables.create(game, ["me"] * game.players, key, secret="a deal")
    while not table.over:
        state, version = table.state, table.progress.version
        text = state.to_text(action := rng.choice(state.legal_actions()))
        after = state.clone()
        after.apply(action)
        rest = [after.to_text(one) for one in after.legal_actions()] if after.actor() >= 0 else []
        before, table = (
            table,
            tables.change(
                table.id,
                lambda d: playing.move(d, key, version, [text], by_hand=by_hand),  # noqa: B023
            ),
        )
        if len(rest) == 1 and rest[0].startswith("end") and not state.reveals(action):
            return before, table, key
    raise AssertionError("No turn came down to one move.")


@pytest.mark.parametrize("game_id", ["gamma-guild", "neuroshima"])
def test_the_turn_is_ended_for_a_program_but_not_for_a_person_who_could_undo(open_hall, game_id):
    tables, game = open_hall().site.tables, guildhall.load(game_id)

    before, after, _ = last_placement(tables, game, by_hand=False)
    assert not after.can_undo(before.state.actor())

    before, after, key = last_placement(tables, game, by_hand=True)
    after = tables.change(after.id, lambda d: playing.prefer(d, key, 0, "Ann", None, None))
    assert after.state.turn_number() == before.state.turn_number()
    assert after.can_undo(before.state.actor())


def test_a_forced_move_that_costs_nothing_is_still_made(open_hall):
    me = at_a_page(open_hall().table("march"))

    assert "step" in me.play("camp")["actions"]


@pytest.mark.parametrize(("by_hand", "perks"), [(True, 1), (False, 0)])
def test_a_card_with_one_target_waits_for_a_person_to_aim_it(open_hall, by_hand, perks):
    tables, key = open_hall().site.tables, new_token()
    last = Position(members="s1 a2 i3 s4", perk="boost_member 2").play("s1>A", "a2>A", "i3>A")
    table = tables.create(last.state.game, ["me"], key, entries=last.entries)

    version, use = table.progress.version, ["use P0 (s9)"]
    table = tables.change(table.id, lambda d: playing.move(d, key, version, use, by_hand=by_hand))

    assert len(table.state.view(0)["perks"]) == perks


def shared_ambush(hall, *cards):
    deal = [Entry(by="chance", move=f"deal {card}") for card in cards]
    game, host = guildhall.load("ambush", players=len(cards)), hall.table("march")
    host.id = hall.site.tables.create(game, ["me"] * len(cards), host.token, entries=deal).id
    return at_a_page(host)


def test_a_curtain_is_the_same_whoever_can_respond(open_hall):
    hall = open_hall()

    def curtains(*cards):
        screen, seen = shared_ambush(hall, "turnip", *cards), []
        screen.play("strike")
        while screen.look()["view"]["responses_open"]:
            sent = screen.page("/frame").text.replace(screen.id, "ID")
            seen.append(re.sub(r"\b1\d{9}\b", "TIME", sent))
            screen.play("pass")
        return seen

    first = curtains("shield", "candle", "candle")
    assert len(first) == 3
    assert first == curtains("candle", "shield", "candle") == curtains("candle", "candle", "shield")
    assert curtains("candle", "candle", "candle") == []


def test_undo_is_off_under_a_curtain_and_for_the_next_seat(open_hall):
    screen = shared_ambush(open_hall(), "turnip", "candle")
    screen.play("rest")

    for query in ("", "?seat=1"):
        status = ok(screen.page(f"/frame{query}")).json()["regions"]["status"]
        assert "data-undo disabled" in status


def test_two_at_a_screen_can_choose_to_be_asked_every_time(open_hall):
    hall = open_hall()
    form = {"players": "2", "seat-1": "me", "always_ask": "on"}
    assert 'name="always_ask"' in hall.get("/games/ambush").text

    table_id = hall.post("/games/ambush", data=form).url.path.split("/")[-1]

    assert [seat.always_ask for seat in hall.site.tables.get(table_id).room.seats] == [True, True]
