"""Rated tables, and the ratings that come of them."""

import json
from concurrent.futures import ThreadPoolExecutor

from openskill.models import PlackettLuce

from guildhall.loading import load
from tests.tables.clients import Browser, Player, ok, refused, seated
from tests.tables.server import until


def rated(hall, game="ambush", *seats, headers=None, **more):
    body = {"game": game, "seats": list(seats or ["me", "open"]), "rated": True} | more
    return hall.post("/api/tables", json=body, headers=headers)


def pair(hall, ann=None, bob=None):
    """With players of earlier tables, the same two people."""
    host = seated(hall, rated(hall, names=["Ann"], headers=ann and ann.headers))
    asking = Player(hall, host.id, bob and bob.token)
    joined = ok(asking.post("/join", invite=host.invite, name="Bob")).json()
    return host, Player(hall, host.id, joined["token"])


def career(player):
    return ok(player.http.get("/api/me/results", headers=player.headers)).json()


def rating(player):
    return [(row["rating"], row["games"]) for row in career(player)["ratings"]]


def test_ratings_are_openskills_over_a_run_of_games(hall):
    model, ann, bob = PlackettLuce(), None, None
    teams = [[model.rating()], [model.rating()]]
    for games, ranks in enumerate(([0, 1], [0, 1], [1, 0], [0, 0]), 1):
        ann, bob = pair(hall, ann, bob)
        if ranks == [0, 0]:
            for player in (ann, bob) * 2:
                player.play("rest")
        else:
            ok((ann, bob)[ranks.index(1)].post("/resign"))
        teams = model.rate(teams, ranks)
        for player, (expected,) in zip((ann, bob), teams, strict=True):
            assert rating(player) == [(round(500 + 40 * expected.mu), games)]
    ok(ann.post("/chat", text="Talk after the end rates nothing again."))
    changes = [result["rating_change"] for result in career(ann)["results"]]
    assert (changes[-1], 1500 + sum(changes)) == (105, rating(ann)[0][0])
    ok(ann.delete())
    assert rating(bob)[0][1] == 4


def test_games_that_end_together_are_all_counted(hall):
    games = [pair(hall)]
    games += [pair(hall, *games[0]) for _ in range(3)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game: ok(game[1].post("/resign")), games))
    assert [rating(player)[0][1] for player in games[0]] == [4, 4]


def test_the_ranking_puts_provisional_ratings_last(open_hall):
    hall = open_hall()
    ann = bob = None
    for _ in range(5):
        ann, bob = pair(hall, ann, bob)
        ok(bob.post("/resign"))
    ok(pair(hall)[0].post("/resign"))
    rows = ok(hall.get("/api/ratings?game=ambush", headers=bob.headers)).json()
    assert [(row["name"], row["provisional"], row["mine"]) for row in rows] == [
        ("Ann", False, False),
        ("Bob", False, True),
        ("Bob", True, False),
        ("Ann", True, False),
    ]


def test_an_unrated_game_and_one_that_nobody_joined_rate_nobody(hall):
    casual = hall.table("ambush", "me", "open")
    ok(casual.friend("Bob").post("/resign"))
    lonely = seated(hall, rated(hall))
    ok(lonely.post("/resign"))
    assert rating(casual) == rating(lonely) == []


def test_a_table_that_would_not_be_fair_cannot_be_rated(hall):
    refused(rated(hall, hints=True), 422, "no hints")
    refused(rated(hall, "ambush", "me", "bot:easy"), 422, "No bot")
    refused(rated(hall, "ambush", "me", "me"), 422, "one seat")
    refused(rated(hall, idle_minutes=0), 422, "needs a limit")
    refused(rated(hall, "march", "me", "open"), 422, "played alone")
    refused(rated(hall, "gamma-guild", "me", options={"days": 20}), 422, "usual options")
    cards = load("gamma-guild").pack.contents()
    cards["members"] = [row | {"level": 4} for row in cards["members"]]
    form = {"pack": json.dumps(cards), "rated": "on"}
    refused(Browser(hall).post("/games/gamma-guild", data=form), 422, "standard pack")


def test_nothing_makes_a_rated_table_unfair_later(hall):
    waiting = seated(hall, rated(hall))
    refused(waiting.post("/seats/1/bot", level="easy"), 409, "No bot")
    ok(waiting.delete())
    ann, bob = pair(hall)
    refused(ann.page("/hint"), 403, "hints")
    refused(ann.post("/house-rules", hints=True), 409, "no hints")
    refused(ann.post("/house-rules", idle_minutes=1), 409, "keeps the pace")
    refused(ann.post("/seats/1/reissue"), 409, "reissued")
    refused(bob.post("/leave"), 409, "stand-in")
    refused(ann.delete(), 409, "Resign")
    ann.play("rest")


def test_a_player_who_overruns_forfeits_and_no_bot_plays_for_them(hall, clock):
    _, bob = pair(hall)
    refused(bob.post("/votes", kind="bot", seat=0), 409)
    clock.move(11)
    ok(bob.post("/votes", kind="bot", seat=0))
    assert bob.look()["returns"] == [-1, 1]
    assert rating(bob) == [(1605, 1)]


def test_a_solo_game_is_rated_against_the_game_with_no_way_to_dodge_a_loss(hall):
    ann = seated(hall, rated(hall, "march", "me"))
    refused(ann.page("/hint"), 403)
    refused(rated(hall, "march", "me", headers=ann.headers), 409, "Finish or resign")
    for peek in ("/retry", "/challenge"):
        refused(ann.post(peek), 409, "rated game is over")
    ok(ann.post("/resign"))
    ((low, _),) = rating(ann)
    for path, games in (("/retry", 1), ("/rematch", 2)):
        again = ann.at(table_id=ok(ann.post(path)).json()["id"])
        while not again.play("roll")["over"]:
            pass
        assert rating(ann)[0][1] == games
    assert low < 1500
    assert low < rating(ann)[0][0]


def test_whoever_resigns_places_below_those_who_lose(hall):
    ann = seated(hall, rated(hall, "ambush", "me", "open", "open"))
    bob, cat = ann.friend("Bob"), ann.friend("Cat")
    ok(cat.post("/resign"))

    def plays_on():
        for player, liking in ((ann, ("strike", "block")), (bob, ("rest",))):
            if actions := player.look()["actions"]:
                player.play(next((one for one in liking if one in actions), "pass"))
        return ann.look()["over"]

    until(plays_on, "the end")
    assert min(rating(ann), rating(bob)) > rating(cat)


def test_a_rematch_is_rated_only_for_those_who_play_it(hall, clock):
    def rematch():
        ann, bob = pair(hall)
        ok(bob.post("/resign"))
        again = ok(bob.post("/rematch")).json()["id"]
        return ann.at(table_id=again), bob.at(table_id=again)

    ann, bob = rematch()
    clock.move(minutes=11)
    ok(bob.post("/votes", kind="bot", seat=0))
    assert rating(ann) == [(1605, 1)]
    assert "Ann never played this rematch, so it is not rated." in ann.chat()

    ann, bob = rematch()
    ok(ann.post("/resign"))
    assert rating(ann) == [(1605, 1)]

    ann, bob = rematch()
    ann.play("rest")
    ok(ann.post("/resign"))
    assert rating(ann)[0][1] == 2
