"""Stores what a user of this version might: a database, records and packs."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import guildhall
from guildhall.packs.export import export_pack
from guildhall.tables.storage.backup import back_up
from guildhall.web.app import create_app
from guildhall.web.settings import Settings
from tests.support import GAMES
from tests.tables.clients import Hall, Player, ok, seated

STORED = Path(__file__).with_name("stored")
MOVES = {"gamma-guild": 30, "neuroshima": 90, "gloom": 40, "hexcrawl": 150}
SEATS = {"gamma-guild": 1, "neuroshima": 2, "gloom": 3, "hexcrawl": 2}


def hall_on(database):
    return Hall(create_app(Settings(database=str(database), bot_pause=0, bot_processes=1)))


def freeze(folder):
    folder.mkdir(parents=True)
    known = {"packs": {}, "records": {}, "tables": []}
    for game in map(guildhall.load, GAMES):
        for name in (f"{game.id}.xlsx", f"{game.id}-csv"):
            export_pack(type(game), game.pack, folder / name)
        known["packs"][game.id] = game.pack.contents()
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "tables.sqlite3")
        with hall_on(database) as hall:
            for game_id in GAMES:
                players = _play(hall, game_id)
                known["tables"].append(_table(hall, game_id, players))
            known["challenge"] = ok(_at(hall, known["tables"][0]).post("/challenge")).json()["url"]
            back_up(str(database), folder / "tables.sqlite3")
            for table in known["tables"]:  # The original goes on, to show what comes next.
                table["next"] = carry_on(hall, table)
                known["records"][table["game"]] = _finish(hall, table, folder)
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as copy:
        copy.execute("VACUUM")
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(part)}" for key, part in known.items())
    (folder / "known.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def as_seen(hall, table):
    """What each seat is told, less the view and any fields that a later version adds."""
    kept = ("version", "over", "actions", "seat", "turn", "names", "returns")
    players = _players(hall, table)
    said = ok(players[0].get("/chat")).json()
    return {
        "seats": [{key: look[key] for key in kept} for look in (p.look() for p in players)],
        "chat": [{key: line[key] for key in ("speaker", "text")} for line in said],
        "entries": _entries(hall, table),
    }


def carry_on(hall, table):
    """Makes ten more moves, and returns the entries that came of them, chance's included."""
    before = len(_entries(hall, table))
    for _ in range(10):
        player = next(p for p in _players(hall, table) if p.look()["actions"])
        player.play(player.look()["actions"][-1])
    return _entries(hall, table)[before:]


def _players(hall, table):
    return [Player(hall, table["id"], token) for token in table["tokens"]]


def _at(hall, table):
    return _players(hall, table)[0]


def _entries(hall, table):
    return [json.loads(step.entry) for step in hall.site.tables.history(table["id"])[1]]


def _play(hall, game_id):
    seats = ["me"] + ["open"] * (SEATS[game_id] - 1)
    body = {"game": game_id, "seats": seats, "names": ["Zoë"]}
    host = seated(hall, hall.post("/api/tables", json=body))
    players = [host, *(host.friend(name) for name in ("Bo", "Cy")[: len(seats) - 1])]
    ok(host.post("/chat", text="Good luck, <b>all</b>."))
    _by_bot(hall, players, MOVES[game_id])
    return players


def _by_bot(hall, players, moves):
    bot = guildhall.make_bot("easy", seed=1)
    for _ in range(moves):
        state = hall.site.tables.get(players[0].id).state
        if state.is_over():
            return
        action = bot.choose(state)
        note = {"note": "So it went."} if state.note_prompt(action) else {}
        players[state.actor()].play(state.to_text(action), **note)


def _table(hall, game_id, players):
    table = {"game": game_id, "id": players[0].id, "tokens": [p.token for p in players]}
    return table | {"seen": as_seen(hall, table)}


def _finish(hall, table, folder):
    _by_bot(hall, _players(hall, table), 10_000)
    record = ok(_at(hall, table).get("/record"))
    (folder / f"{table['game']}.json").write_bytes(record.content)
    return _at(hall, table).look()["returns"]
