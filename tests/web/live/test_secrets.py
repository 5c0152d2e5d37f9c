"""Nothing that is sent tells a hand, who is being asked, or that someone passed."""

import html
import json
import re

import pytest

import guildhall
from guildhall.tables import clock
from guildhall.tables.model import history
from guildhall.tables.tokens import new_token
from tests.tables.clients import Player, ok, refused
from tests.web.live.screens import Screen, came_with

PAGES = ("", "/frame", "/log", "/menu/players", "/menu/settings", "/join", "/replay")


def everything_sent_to(player):
    """The bytes of every answer and refusal, with the table's own random names taken out."""
    version = player.look()["version"]
    answers = [
        player.get(),
        player.get("/chat"),
        player.get("/record"),
        player.post("/moves", version=version, action="block"),
        player.post("/moves", version=version + 1, action="pass"),
        player.post("/undo", version=version),
        player.http.get("/api/tables", headers=player.headers),
        player.http.get("/tables", headers=player.headers),
        *(player.page(path) for path in PAGES),
    ]
    return [f"{one.status_code} {one.text}".replace(player.id, "ID") for one in answers]


def timeless(sent):
    return [re.sub(r"\b1\d{9}(\.\d+)?\b", "TIME", text) for text in sent]


def test_a_pass_changes_no_byte_for_the_others(hall, monkeypatch):
    moment = clock.now()  # A menu offers times, which move on every five minutes.
    monkeypatch.setattr(clock, "now", lambda: moment)
    ann, bo, cy, _ = hall.ambush("turnip", "shield", "candle", "shield")
    ann.play("strike")
    onlookers = ann, ann.spectator()
    before = [everything_sent_to(one) for one in onlookers]

    bo.play("flinch", "pass")
    cy.play("pass")

    assert [everything_sent_to(one) for one in onlookers] == before


def test_a_pass_is_pushed_only_to_who_passed_and_who_is_asked_next(hall):
    ann, bo, cy, di = hall.ambush("turnip", "shield", "candle", "candle")
    ann.play("strike")
    with ann.socket() as anns, ann.socket("?brief=true") as page, cy.socket() as cys:
        first, _, _ = anns.receive_json(), page.receive_json(), cys.receive_json()

        bo.play("pass")
        assert cys.receive_json()["actions"] == ["pass"]
        cy.play("pass")
        di.play("pass")

        landed = anns.receive_json()
        assert (landed["version"], landed["view"]["scores"][0]) == (first["version"] + 1, 1)
        assert page.receive_json()["stamp"] == ann.page("/frame").json()["stamp"]


def test_a_page_is_sent_no_patch_for_a_pass_and_the_same_ones_whatever_is_hidden(hall, monkeypatch):
    moment = clock.now()
    monkeypatch.setattr(clock, "now", lambda: moment)

    def heard(*cards):
        ann, bo, cy = hall.ambush("turnip", *cards)
        with Screen(ann) as anns, Screen(ann.spectator()) as watching:
            for player, action in ((ann, "strike"), (bo, "pass"), (cy, "pass"), (bo, "rest")):
                before = [len(screen.heard) for screen in (anns, watching)]
                player.play(action)
                for screen, count in zip((anns, watching), before, strict=True):
                    news = screen.look().heard[count:]
                    if (player, action) == (bo, "pass"):
                        assert [set(patch) for patch in news] == [{"number", "look"}]
                    screen.heard[count:] = [
                        [patch.get("regions") for patch in news if "regions" in patch]
                    ]
            return json.dumps([anns.heard, watching.heard]).replace(ann.id, "ID")

    assert heard("shield", "candle") == heard("candle", "shield")


def test_every_page_loads_the_same_art_and_is_told_of_no_card_that_it_cannot_see(open_hall):
    hall, game, rng = open_hall(), guildhall.load("gloom"), guildhall.Rng(1)
    addresses = set()
    for deal in ("one deal", "another"):
        key = new_token()
        table = hall.site.tables.create(game, ["me", "open"], key, secret=deal)
        host = Player(hall, table.id, key, table.invitation(key))
        people = [host, host.friend()]
        while not all(one.look()["view"]["hand"] for one in people):
            actor = people[hall.site.tables.get(table.id).state.actor()]
            actor.play(rng.choice(actor.look()["actions"]))
        hands = [set(one.look()["view"]["hand"]) for one in people]
        for one, hidden in ((host, hands[1] - hands[0]), (host.spectator(), hands[0] | hands[1])):
            with Screen(one) as screen:
                shown = html.unescape(json.dumps(screen.frame(), ensure_ascii=False))
                addresses |= {*screen.asked_for, came_with(one.page().text)["art"]}
            assert hidden
            assert not [title for title in hidden if title in shown]
            assert any(title in shown for title in hands[0]) == (one is host)

    assert len(addresses) == 1


def test_two_games_that_differ_only_in_hidden_cards_send_the_same_bytes(hall):
    def sent(*cards):
        ann, bo, cy = hall.ambush("turnip", *cards)
        seen = []
        for player, action in ((ann, "strike"), (bo, "pass"), (cy, "pass"), (bo, "rest")):
            player.play(action)
            seen += everything_sent_to(ann) + everything_sent_to(ann.spectator())
        return timeless(seen)

    assert sent("shield", "candle") == sent("candle", "shield")


def test_who_blocked_is_not_shown_by_how_many_passed_first(hall, monkeypatch):
    monkeypatch.setattr(history, "_TAIL_EVENTS", 1)

    def sent(blocker):
        ann, *rivals = hall.ambush("turnip", "shield", "shield", "shield")
        ann.play("strike")
        for rival in rivals[:blocker]:
            rival.play("pass")
        rivals[blocker].play("block")
        return timeless(everything_sent_to(ann))

    assert sent(0) == sent(2)


def test_a_secret_move_sent_twice_is_made_once(hall):
    ann, bo = hall.ambush("turnip", "shield")
    version = ann.play("strike")["version"]

    ok(bo.post("/moves", version=version, action="flinch"))
    refused(bo.post("/moves", version=version, action="flinch"), 409)

    bo.play("pass")
    assert ann.look()["version"] == bo.look()["version"] == version + 1


def test_by_default_only_a_seat_that_can_respond_is_asked(hall):
    ann, bo, cy = hall.ambush("turnip", "candle", "shield", always_ask=False)

    ann.play("strike")

    assert (bo.look()["actions"], cy.look()["actions"]) == ([], ["pass", "block", "flinch"])
    assert "the pause reveals that someone can" in bo.page("/menu/settings").text


def test_the_record_opens_when_all_agree_or_at_the_end(hall):
    ann = hall.table("bluff", "me", "open")
    ok(ann.post("/preferences", reveal=True))
    refused(ann.get("/record"), 403, "secrets")  # The open seat's hand is already dealt.
    bo = ann.friend()
    refused(ann.get("/record"), 403, "secrets")
    assert ann.page("/replay").status_code == 403

    ok(bo.post("/preferences", reveal=True))
    assert len(ann.entries()) == 2
    ok(bo.post("/preferences", reveal=False))
    refused(ann.get("/record"), 403)

    ann.play("stand")
    bo.play("stand")
    assert len(ann.spectator().entries()) == 4


def test_the_secret_behind_chance_is_in_nothing_sent(hall):
    me = hall.table("march")
    me.play("roll")

    sent = [*everything_sent_to(me), me.post("/challenge").text]

    assert hall.site.tables.get(me.id).secret not in "".join(sent)


@pytest.mark.parametrize("players", [2, 3])
def test_a_real_game_with_responses_shows_others_nothing_of_a_pass(open_hall, players):
    hall, key, rng = open_hall(), new_token(), guildhall.Rng(players)
    tables, seats = hall.site.tables, ["me"] + ["open"] * players
    game = guildhall.load("gloom", players=players + 1)
    table = tables.create(game, seats, key, always_ask=True, secret="a deal")
    host = Player(hall, table.id, key, table.invitation(key))
    people, passes = [host, *(host.friend() for _ in range(players))], 0
    while passes < 3:
        before = tables.get(table.id)
        actor = people[before.state.actor()]
        sent = [json.dumps(one.page("/frame").json()) for one in (*people, host.spectator())]
        actor.play(rng.choice(actor.look()["actions"]))
        after = tables.get(table.id)
        if after.progress.version == before.progress.version:
            passes += 1
            for seat, one in enumerate((*people, host.spectator())):
                if seat not in (before.state.actor(), after.state.actor()):
                    assert json.dumps(one.page("/frame").json()) == sent[seat]


def test_a_games_page_follows_the_replay_but_only_once_the_record_is_open(open_hall):
    me, rng = open_hall().table("hexcrawl"), guildhall.Rng(1)
    start = ok(me.page("/pages/journal")).text
    for _ in range(30):
        me.play(rng.choice(me.look()["actions"]))
    refused(me.spectator().page("/pages/journal?seat=0&at=0"), 403, "secrets")
    ok(me.post("/preferences", reveal=True))

    assert me.page("/pages/journal?seat=0&at=0").text == start != me.page("/pages/journal").text
    assert "/pages/journal?seat=0&amp;at=3" in me.page("/replay?at=3").text
