"""What users stored with a release opens, whole, in this one. Never edit `stored/`."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import guildhall
from guildhall.core.record import Record
from guildhall.packs.reading import read_path
from guildhall.registry import game_type
from guildhall.tables import clock
from guildhall.tables.storage.backup import restore
from tests.golden import replay
from tests.promises import club, expansions, weights
from tests.promises.freezing import STORED, VERSION, freeze
from tests.promises.playing import as_seen, as_then, carry_on, entries_of, hall_on, play_a_turn
from tests.support import GAMES
from tests.tables.clients import Browser, Player, ok, refused
from tests.tables.fixtures import postgres  # noqa: F401
from tests.tables.server import until

# A soak also freezes today's files afresh, so that the next release finds the means in order.
RELEASES = [
    *sorted(f.name for f in STORED.iterdir()),
    pytest.param("today", marks=pytest.mark.soak),
]
# The first release had no club, expansions or weights.
since_the_second = pytest.mark.parametrize("release", RELEASES[1:], indirect=True)


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    freeze(folder := tmp_path_factory.mktemp("frozen") / "today")
    return folder


@pytest.fixture(params=RELEASES)
def release(request):
    return request.getfixturevalue("today") if request.param == "today" else STORED / request.param


@pytest.fixture
def known(release):
    return json.loads((release / "known.json").read_text(encoding="utf-8"))


def test_this_version_is_frozen():
    assert (STORED / VERSION).is_dir(), "Run `python -m tests.promises`."


@pytest.mark.parametrize("form", [".xlsx", "-csv"])
@pytest.mark.parametrize("game_id", GAMES)
def test_a_pack_keeps_every_cell(release, known, game_id, form):
    path = release / f"{game_id}{form}"
    # A sheet that went unread would be replaced by the standard one, and might pass for it.
    assert read_path(game_type(game_id), path).supplied.keys() == known["packs"][game_id].keys()
    read = guildhall.load(game_id, pack=path).pack.contents()
    for sheet, rows in known["packs"][game_id].items():
        # A later version may have more columns.
        assert [{column: row[column] for column in rows[0]} for row in read[sheet]] == rows


@since_the_second
@pytest.mark.parametrize("form", ["/more", ".zip"])
@pytest.mark.parametrize("game_id", GAMES)
def test_an_expansion_keeps_its_changes_and_pictures(release, known, game_id, form):
    path, then = release / f"{game_id}-expansion{form}", known["expansions"][game_id]
    pack = guildhall.load(game_id, pack=path, revision=then["revision"]).pack
    assert as_then(expansions.as_read(pack, then["sheet"]), then["read"]) == then["read"]
    latest = guildhall.load(game_id, pack=path).pack
    assert expansions.ADDED in [row.name for row in latest.sheets[then["sheet"]]]
    assert latest.pictures == pack.pictures


@since_the_second
@pytest.mark.parametrize("game_id", weights.KINDS)
def test_weights_are_read_as_they_were_and_play(release, known, game_id):
    path, kind = release / f"{game_id}-weights.json", weights.KINDS[game_id]
    then = known["weights"][game_id]
    assert as_then(weights.as_read(kind, path), then) == pytest.approx(then)
    state, bot = guildhall.load(kind).new_state(), guildhall.make_bot("easy", seed=1, weights=path)
    for seed in range(40):
        if state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(guildhall.Rng(seed)))
        elif not state.is_over():
            state.apply(bot.choose(state))


def test_a_record_replays_to_the_same_result(release, known, cli):
    assert known["records"].keys() >= set(GAMES)
    for name, returns in known["records"].items():
        path = release / f"{name}.json"
        match, stored = replay(path), json.loads(path.read_bytes())
        assert (match.state.is_over(), match.state.returns()) == (True, returns), name
        assert json.loads(match.record().to_json())["entries"] == stored["entries"], name
        assert Record.from_json(path.read_bytes()).names == stored.get("names", []), name
        assert cli("replay", path).code == 0, name


@pytest.fixture(params=["opened", "without snapshots", "restored to PostgreSQL"])
def database(request, release, tmp_path):
    copy = tmp_path / "tables.sqlite3"
    if (packed := release / "tables.sqlite3.gz").exists():
        copy.write_bytes(gzip.decompress(packed.read_bytes()))
    else:
        shutil.copy(release / copy.name, copy)
    if "PostgreSQL" in request.param:
        url = request.getfixturevalue("postgres").new_database()
        restore(copy, url)
        return url
    if request.param == "without snapshots":  # As after any change to the rules' code.
        with closing(sqlite3.connect(copy)) as connection, connection:
            assert connection.execute("DELETE FROM snapshots").rowcount
    return copy


def test_a_database_keeps_its_seats_chat_moves_links_and_deals(database, known):
    with hall_on(database) as hall:
        for table in known["tables"]:
            assert as_seen(hall, table) == table["seen"]
            ok(Player(hall, table["id"], table["tokens"][0]).page())
            assert carry_on(hall, table) == table["next"]
        old, phone = Browser(hall, key=table["tokens"][0]), Browser(hall)
        phone.follow(old.device_link())
        before = Player(hall, table["id"], old.key)
        assert (phone.at(before).look(), phone.tables()) == (before.look(), {before.id})
        token = known["challenge"].partition("#")[2]
        assert "Challenge" in ok(hall.post("/challenge", data={"token": token})).text


@since_the_second
def test_a_club_is_as_it_was_left_and_goes_on(database, known):
    then = known["club"]
    with club.running(database, then["now"]) as house:
        hall = house.hall
        assert as_then(club.as_seen(hall, then), then["seen"]) == then["seen"]
        people = {name: Browser(hall, key=key) for name, key in then["keys"].items()}

        def seat(name, table):
            return Player(hall, then["tables"][table], then["keys"][name])

        for table in then["tables"]:
            assert any(seat(name, table).page().is_success for name in people), table
        _check_people(hall, people, then["links"])
        _check_tables(hall, people, seat)
        _check_what_was_owed(house, then["tables"])


def _check_people(hall, people, links):
    assert people["phone"].tables() == people["ann"].tables()
    for link, name in (("sign in", "ann"), ("device", "cy")):
        (stranger := Browser(hall)).follow(links[link])
        assert stranger.tables() == people[name].tables()
    people["bo"].follow(links["confirm"])
    assert ok(people["bo"].get("/api/me/mail")).json()["address"] == "bo@example.org"
    refused(people["cy"].post("/api/me", json={"name": "mallory"}), 422)


def _check_tables(hall, people, seat):
    club.say_once(seat("bo", "slow"))
    assert seat("bo", "slow").chat().count("Once.") == 1
    refused(seat("bo", "hidden").post("/house-rules", listed=True), 403)

    ratings = ok(hall.get("/api/ratings?game=neuroshima")).json()
    ok(seat("ann", "rated").post("/resign"))  # She never agreed to this rematch.
    assert ok(hall.get("/api/ratings?game=neuroshima")).json() == ratings

    asked = seat("ann", "takeback")
    (awaited,) = ok(asked.get("/pace")).json()["takeback"]["awaited"]
    rival, before = seat(("ann", "bo")[awaited], "takeback"), entries_of(hall, asked.id)
    ok(rival.post("/takeback/answer", version=rival.look()["version"], grant=True))
    assert len(entries_of(hall, asked.id)) < len(before)

    again = ok(hall.post("/api/daily", json={"game": "gamma-guild"})).json()["id"]
    secrets = {hall.site.tables.get(one).secret for one in (again, seat("ann", "daily").id)}
    assert len(secrets) == 1

    play_a_turn([against := seat("ann", "with_a_bot")])
    until(lambda: against.look()["actions"], "the bot's move")
    assert 1 in [entry["by"] for entry in entries_of(hall, against.id)]

    assert "Bob" in str(seat("ann", "slow").chat())
    ok(people["bo"].delete("/api/me"))  # The seat remembers what he was called before.
    assert "Bob" not in str(seat("ann", "slow").chat())


def _check_what_was_owed(house, tables):
    house.now += clock.MINUTE
    ((endpoint, message),) = until(lambda: house.pushed, "the push message")
    assert (endpoint, json.loads(message)["table"]) == (f"{club.PUSH}/cy", tables["push"])

    def warned():
        letters = (one for one in house.mail.letters if one.recipients == ["ann@example.org"])
        return any(tables["slow"] in letter.get_content() for letter in letters)

    house.now += 0.9 * club.SLOW * clock.MINUTE
    until(warned, "the warning")
