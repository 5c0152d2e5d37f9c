"""Results in lists, on a shared deal, and on the deal of the day."""

from tests.tables.clients import Browser, Player, ok, refused, seated


def summary(player):
    rows = ok(player.http.get("/api/tables", headers=player.headers)).json()
    return next(row for row in rows if row["id"] == player.id)


def board(rows):
    return [(row["place"], row["name"], row["outcome"], row["retry"]) for row in rows]


def finish(player, steps=0):
    """Steps are free, so more of them win in fewer turns."""
    player.play(*["step"] * steps or ["roll"])
    while not player.look()["over"]:
        player.play("roll")


def accept(hall, url, name):
    browser = Browser(hall)
    sent = browser.post("/challenge", data={"token": url.split("#")[1], "name": name})
    return Player(hall, sent.headers["location"].split("/")[-1], browser.key)


def daily(hall, name="", game="march", headers=None):
    return seated(hall, hall.post("/api/daily", json={"game": game, "name": name}, headers=headers))


def test_a_finished_table_shows_its_result_in_every_list(hall):
    ann = hall.table("ambush", "me", "open", names=["Ann"])
    bob = ann.friend("Bob")
    assert (summary(ann)["result"], summary(ann)["returns"]) == ("", None)
    ok(bob.post("/resign"))
    for player, words, outcome in ((ann, "You won", "won"), (bob, "Ann won", "lost")):
        assert (summary(player)["result"], summary(player)["returns"]) == (words, [1, -1])
        (result,) = ok(hall.get("/api/me/results", headers=player.headers)).json()["results"]
        assert (result["result"], result["outcome"]) == (words, outcome)
        for page in ("/tables", "/me/results"):
            assert words in ok(hall.get(page, headers=player.headers)).text


def test_a_solo_result_gives_the_games_own_score(hall):
    ann = hall.table("gamma-guild")
    ok(ann.post("/resign"))
    assert summary(ann)["result"] == "Lost, with 0 quests"


def test_a_challenge_shows_everyones_result_and_a_retry_takes_no_place(hall):
    ann = hall.table("march", names=["Ann"])
    url = ok(ann.post("/challenge")).json()["url"]
    bob, cat, dan, eve = (accept(hall, url, name) for name in ("Bob", "Cat", "Dan", "Eve"))
    finish(ann)
    finish(eve)
    finish(bob, steps=24)
    ok(cat.post("/resign"))
    ok(cat.at(table_id=ok(cat.post("/retry")).json()["id"]).post("/resign"))
    finish(cat.at(table_id=ok(cat.post("/retry")).json()["id"]), steps=29)
    finish(hall.table("march", names=["On another deal"]))
    answer = ok(dan.get("/standings"))
    assert board(answer.json()) == [
        (1, "Bob", "won", False),
        (2, "Ann", "won", False),
        (2, "Eve", "won", False),
        (4, "Cat", "lost", False),
        (None, "Dan", "playing", False),
        (None, "Cat", "won", True),
    ]
    assert [row["name"] for row in answer.json() if row["mine"]] == ["Dan"]
    assert bob.id not in answer.text + ok(dan.page("/standings")).text
    refused(hall.table("march", "me", "open").get("/standings"), 422, "solo")


def test_newcomers_share_a_guided_deal_but_not_their_results(hall):
    for browser in (Browser(hall), Browser(hall)):
        place = browser.post("/games/gamma-guild/first-game").headers["location"]
    assert len(ok(browser.get(f"/api{place}/standings")).json()) == 1


def test_the_days_deal_is_one_for_all_on_any_worker_and_new_at_midnight(
    open_hall, new_database, clock
):
    clock.move(minutes=1500 - clock() % 86400 / 60)
    database = new_database()
    hall, other = open_hall(database), open_hall(database)

    def deal(player):
        return player.http.site.tables.get(player.id).secret

    ann, bob = daily(hall, "Ann"), daily(other, "Bob")
    assert deal(ann) == deal(bob) != deal(daily(open_hall(), "On another server"))
    assert deal(ann) != deal(daily(hall, game="gamma-guild"))
    finish(ann)
    assert daily(hall, headers=ann.headers).id == ann.id
    today = ok(hall.get("/api/daily?game=march")).json()
    assert board(today["standings"]) == [(1, "Ann", "won", False), (None, "Bob", "playing", False)]

    clock.move(hours=23, minutes=1)
    assert hall.get("/api/daily?game=march").json()["standings"] == []
    assert deal(daily(hall, headers=ann.headers)) != deal(ann)
    assert hall.get(f"/api/daily?game=march&day={today['day']}").json() == today
    refused(hall.post("/api/daily", json={"game": "ambush"}), 422, "not a solo game")
