"""Plays at the tables that are frozen, and reads them, in the same way then and later."""

import json

import guildhall
from guildhall.web.app import create_app
from guildhall.web.settings import Settings
from tests.tables.clients import Hall, Player, ok


def hall_on(database, **settings):
    settings |= {"bot_pause": 0, "bot_processes": 1}
    return Hall(create_app(Settings(database=str(database), **settings)))


def as_seen(hall, table):
    """What each seat is told, less the view and any fields that a later version adds."""
    kept = ("version", "over", "actions", "seat", "turn", "names", "returns")
    players = players_at(hall, table)
    said = ok(players[0].get("/chat")).json()
    return {
        "seats": [{key: look[key] for key in kept} for look in (p.look() for p in players)],
        "chat": [{key: line[key] for key in ("speaker", "text")} for line in said],
        "entries": entries_of(hall, table["id"]),
    }


def carry_on(hall, table):
    """Makes ten more moves, and returns the entries that came of them, chance's included."""
    before = len(entries_of(hall, table["id"]))
    for _ in range(10):
        player = next(p for p in players_at(hall, table) if p.look()["actions"])
        player.play(player.look()["actions"][-1])
    return entries_of(hall, table["id"])[before:]


def players_at(hall, table):
    return [Player(hall, table["id"], token) for token in table["tokens"]]


def entries_of(hall, table_id):
    return [json.loads(step.entry) for step in hall.site.tables.history(table_id)[1]]


def play_on(players, moves=10_000, *, while_=lambda state: True):
    """`easy` chooses for the people, who are in the order of their seats."""
    bot, tables = guildhall.make_bot("easy", seed=1), players[0].http.site.tables
    for _ in range(moves):
        state = tables.get(players[0].id).state
        if state.is_over() or not while_(state):
            return
        action = bot.choose(state)
        note = {"note": "So it went."} if state.note_prompt(action) else {}
        players[state.actor()].play(state.to_text(action), **note)


def play_a_turn(players):
    seat = players[0].http.site.tables.get(players[0].id).state.actor()
    play_on(players, while_=lambda state: state.actor() == seat)


def as_then(now, then):
    """Today's data, less the fields that did not exist then."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now
