"""Stores what a user of this version might: a database, records, packs and weights."""

import gzip
import itertools
import json
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import guildhall
from guildhall.packs.export import export_pack
from guildhall.tables import service
from guildhall.tables.storage import schema
from tests.promises import club, expansions, weights
from tests.promises.playing import as_seen, carry_on, play_on, players_at
from tests.support import GAMES, ROOT
from tests.tables.clients import ok, seated

STORED = Path(__file__).with_name("stored")
# Not the installed package's, which stays as it was until the next build.
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
MOVES = {"gamma-guild": 30, "neuroshima": 90, "gloom": 40, "hexcrawl": 150}
SEATS = {"gamma-guild": 1, "neuroshima": 2, "gloom": 3, "hexcrawl": 2}


def freeze(folder):
    folder.mkdir(parents=True)
    known = {"packs": {}, "records": {}, "tables": []}
    for game in map(guildhall.load, GAMES):
        for name in (f"{game.id}.xlsx", f"{game.id}-csv"):
            export_pack(type(game), game.pack, folder / name)
        known["packs"][game.id] = game.pack.contents()
    known["expansions"] = expansions.freeze(folder)
    known["weights"] = weights.freeze(folder)
    deals = (f"deal {number}" for number in itertools.count())
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.object(service, "new_token", deals.__next__),
    ):
        _freeze_tables(Path(scratch, "tables.sqlite3"), folder, known)
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(part)}" for key, part in known.items())
    (folder / "known.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def _freeze_tables(database, folder, known):
    with club.running(database) as house:
        hall = house.hall
        known["tables"] = [_start(hall, game_id) for game_id in GAMES]
        solo = players_at(hall, known["tables"][0])[0]
        known["challenge"] = ok(solo.post("/challenge")).json()["url"]
        known["club"], finished = club.found(house, folder / "gamma-guild-expansion.zip")
        _copy(database, folder / "tables.sqlite3.gz")
        for table in known["tables"]:  # The original goes on, to show what comes next.
            table["next"] = carry_on(hall, table)
            play_on(players := players_at(hall, table))
            finished[table["game"]] = players[0]
        for name, player in finished.items():
            (folder / f"{name}.json").write_bytes(ok(player.get("/record")).content)
            known["records"][name] = player.look()["returns"]


def _start(hall, game_id):
    seats = ["me"] + ["open"] * (SEATS[game_id] - 1)
    body = {"game": game_id, "seats": seats, "names": ["Zoë"]}
    host = seated(hall, hall.post("/api/tables", json=body))
    players = [host, *(host.friend(name) for name in ("Bo", "Cy")[: len(seats) - 1])]
    ok(host.post("/chat", text="Good luck, <b>all</b>."))
    play_on(players, MOVES[game_id])
    table = {"game": game_id, "id": host.id, "tokens": [p.token for p in players]}
    return table | {"seen": as_seen(hall, table)}


def _copy(database, file):
    """The file itself, since a backup leaves the landmarks out. It restores as a backup does."""
    with closing(sqlite3.connect(database)) as live:
        live.execute("VACUUM INTO ?", [str(plain := database.with_name("copy"))])
    with closing(sqlite3.connect(plain)) as copy:
        names = schema.metadata.tables.keys() - {schema.presence.name}  # That lasts seconds.
        unused = [name for name in names if not copy.execute(f"SELECT 1 FROM {name}").fetchall()]
    assert not unused, f"Nothing is frozen in {unused}. Make the club use them."
    file.write_bytes(gzip.compress(plain.read_bytes()))
