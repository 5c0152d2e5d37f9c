"""Taking a move back, past those of other seats."""

from tests.tables.clients import ok, refused
from tests.tables.server import until
from tests.tables.toys import REST


def ask(player):
    return player.post("/takeback", version=player.look()["version"])


def answer(player, grant=True):
    return player.post("/takeback/answer", version=player.look()["version"], grant=grant)


def after_two_rests(hall):
    ann, bo, cy = hall.ambush("turnip", "candle", "candle", always_ask=False)
    start = ann.look()
    ann.play("rest")
    bo.play("rest")
    return ann, bo, cy, start


def test_a_takeback_needs_all_the_others(hall, open_hall, database):
    ann, bo, cy, start = after_two_rests(hall)

    ok(ask(ann))
    refused(answer(ann), 409, "not waiting for your answer")
    refused(answer(ann.spectator()), 403)
    ok(answer(bo))
    assert ann.get("/pace").json()["takeback"] == {"seat": 0, "awaited": [2]}
    assert cy.look()["actions"]
    ok(answer(cy.at(open_hall(database))))

    assert ann.look() == start | {"version": start["version"] + 3}


def test_one_refusal_ends_it_and_it_cannot_be_asked_again_at_once(hall):
    ann, bo, cy, _ = after_two_rests(hall)
    ok(ask(ann))

    ok(answer(bo, False))

    refused(answer(cy), 409, "Nobody is asking")
    refused(ask(ann), 409, "already been asked")
    assert cy.chat()[-1] == "Player 2 refuses the takeback."


def test_a_request_lapses_at_the_next_move(hall):
    ann, bo, cy, _ = after_two_rests(hall)
    ok(ask(ann))
    ok(answer(bo))

    cy.play("rest")

    refused(answer(cy), 409, "Nobody is asking")


def test_nothing_is_taken_back_past_a_roll_or_a_secret(hall):
    ann = hall.table("march", "me", "open")
    ann.friend()
    ann.play("step", "roll")
    refused(ask(ann), 422, "last reveal or roll")

    ann, bo = hall.ambush("turnip", "shield")
    ann.play("rest")
    bo.play("strike")
    ann.play("pass")
    refused(ask(ann), 422, "last reveal or roll")


def test_a_bot_grants_it_at_once(open_hall, monkeypatch, caplog):
    hall = open_hall()

    async def rests(*_):
        return [REST], 0, ""

    monkeypatch.setattr(hall.site.thinkers, "run", rests)
    me = hall.table("ambush", "me", "bot:random")
    me.play("rest")
    until(lambda: me.look()["turn"] == 2, "the bot's move")
    assert not caplog.records, "A bot that fails plays at random."

    ok(ask(me))

    assert me.look()["turn"] == 0
