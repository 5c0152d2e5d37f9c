"""Each parser is a generator of trials. `python -m tests.fuzz.parsers NAME COUNT` runs one."""

import faulthandler
import json
import random
import resource
import signal
import sys
import tempfile
import traceback
from functools import partial
from itertools import islice
from pathlib import Path

import guildhall
from guildhall.core.match import Match
from guildhall.core.pack import build_pack
from guildhall.core.record import Record
from guildhall.games.neuroshima.calculator.fight import Calculator
from guildhall.games.neuroshima.calculator.reading import documents
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.loading import game_of
from guildhall.packs.schema import columns
from tests.fuzz.damage import spoiled, spoiled_json, spoiled_text
from tests.golden import RECORDS
from tests.support import GAMES
from tests.toy import Bluff

MOST_BYTES = 3 * 2**30  # Of address space, much of which the libraries reserve and never use.
MOST_SECONDS = 20  # Of processor time for one input. This catches a hang, and times nothing.
LONGEST_REFUSAL = 1000  # Characters in a line.


def step(state, rng):
    if state.actor() == guildhall.CHANCE:
        state.apply_and_tell(state.sample_chance(guildhall.Rng(rng.getrandbits(30))))
    else:
        state.apply_and_tell(rng.choice(state.legal_actions()))


def played(game, rng, moves):
    state = game.new_state()
    for _ in range(moves):
        if not state.is_over():
            step(state, rng)
    return state


def notation(rng):
    def typed(state, text):
        state.clone().apply(state.from_text(text))

    games = [game_of(Record.from_json(path.read_bytes())) for path in RECORDS]
    while True:
        state, seen = rng.choice(games).new_state(), []
        while not state.is_over() and len(seen) < 400:
            seen.append(state.to_text(rng.choice(state.legal_actions())))
            text = spoiled_text(rng, seen[-1], seen) if rng.random() < 0.8 else rng.choice(seen)
            yield text, partial(typed, state, text)
            step(state, rng)


def effects(rng):
    def use(kind, contents):
        game = kind(build_pack(kind, contents), kind.max_players)
        game.cards()
        state = played(game, rng, 250)
        state.view(0)
        if state.actor() >= 0:
            guildhall.make_bot("easy", seed=1).choose(state)

    packs = [(type(game), game.pack.contents()) for game in map(guildhall.load, GAMES)]
    while True:
        kind, contents = rng.choice(packs)
        sheet = rng.choice([sheet for sheet in kind.sheets if contents[sheet.sheet]])
        worded = [name for name, column in columns(sheet).items() if column.vocabulary]
        column = rng.choice(worded if worded and rng.random() < 0.6 else list(columns(sheet)))
        rows = list(contents[sheet.sheet])
        others = [row[column] for row in rows if row[column] and isinstance(row[column], str)]
        at = rng.randrange(len(rows))
        cell = rng.choice(others) if others and rng.random() < 0.3 else rows[at][column]
        rows[at] = rows[at] | {column: spoiled(rng, cell, others) if rng.random() < 0.8 else cell}
        yield (
            (kind.id, sheet.sheet, column, rows[at]),
            partial(use, kind, contents | {sheet.sheet: rows}),
        )


def records(rng):
    def open_it(text):
        record = Record.from_json(text)
        Match.resume(game_of(record), record.entries).state.view(None)

    goods = [json.loads(path.read_bytes()) for path in RECORDS]
    while True:
        good = rng.choice(goods)
        good = good | {"entries": good["entries"][: rng.randrange(1, 120)]}
        text = spoiled_json(rng, good, [entry.get("move", "") for entry in good["entries"]])
        yield text, partial(open_it, text)


def positions(rng):
    def fight(calculator, text):
        for _, position in documents(text):
            calculator.resolve(position).as_data()

    games = [guildhall.load("neuroshima", revision=revision) for revision in (1, 2)]
    calculators = [(Calculator(game.pack, game.revision), game.pack.contents()) for game in games]
    extras = {"wounds": 1, "owner": 1, "paid": False, "venom": 1, "zombie": True, "paralyzed": True}
    extras |= {"steel_net": True, "tentacles": True}
    while True:
        calculator, pack = rng.choice(calculators)
        armies = [army["id"] for army in rng.sample(pack["armies"], 2)]
        tiles = [t for t in pack["tiles"] if t["army"] in armies and t["kind"] != "instant"]
        units = [
            {"id": f"u{n}", "army": tile["army"], "tile": tile["name"], "q": q, "r": r}
            | {"rotation": rng.randrange(6)}
            | dict(rng.sample(list(extras.items()), rng.random() < 0.05))
            for n, (tile, (q, r)) in enumerate(
                zip(rng.sample(tiles, 8), rng.sample(list(PLACES), 8), strict=True)
            )
        ]
        one, other = (unit["id"] for unit in rng.sample(units, 2))
        orders = [
            *({"unit": one, key: other} for key in ("target", "charge")),
            *({"unit": one, key: True} for key in ("pay", "explode", "miss", "stay")),
            {"unit": one, "convert": "melee_to_ranged", "direction": 3, "phase": 2},
            {"unit": one, "gauss": True, "direction": 3},
            {"unit": one, "enter": "ne"},
            {"unit": one, "face": 2},
            {"mark": [0, 1]},
            {"protect": one, "against": other, "medic_spent": other},
        ]
        good = {
            "units": units,
            "choices": rng.sample(orders, 2),
            "gambles": rng.choice([3, [1, 2], {armies[0]: 2}]),
        }
        text = spoiled_json(rng, good)
        yield text, partial(fight, calculator, text)


def weights(rng):
    def think(state, text):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "bot.json")).write_bytes(text.encode(errors="replace"))
            bot = guildhall.make_bot("strong", seed=1, iterations=2, weights=path)
        assert bot.choose(state) in state.legal_actions()

    states = []
    for game in map(guildhall.load, [*GAMES, Bluff]):
        states.append(state := game.new_state())
        while state.actor() == guildhall.CHANCE:
            step(state, rng)
    while True:
        game = (state := rng.choice(states)).game
        learning = game.bot_learning
        names, dials = (learning.features[:6], list(learning.dials)) if learning else (["0"], [])
        part = {"bias": 0.1, "weights": dict.fromkeys(names, 0.5)}
        good = {"format": 1, "game": game.id, "dials": dict.fromkeys(dials[:6], 1.0)}
        good |= {"evaluation": part | {"units": [part | {"output": 1.0}]}}
        good |= {} if learning else {"moves": {"0": part}}
        text = spoiled_json(rng, good)
        yield text, partial(think, state, text)


PARSERS = {parser.__name__: parser for parser in (notation, effects, records, positions, weights)}


def run(name, count):
    """Counts what was accepted and refused, and gives one input for each other way to end."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    faulthandler.register(signal.SIGPROF, chain=True)  # Says where it hung, and then it ends.
    found = {"accepted": 0, "refused": 0, "faults": {}}
    for given, trial in islice(PARSERS[name](random.Random(name)), count):
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            trial()
            found["accepted"] += 1
        except guildhall.GuildhallError as error:
            found["refused"] += 1
            longest = max(str(error).splitlines() or [""], key=len)
            if not 10 <= len(longest) <= LONGEST_REFUSAL:
                found["faults"].setdefault(
                    f"No sentence: {longest[:25]}", f"{longest[:200]} … {longest[-100:]}"
                )
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            found["faults"].setdefault(fault, f"{str(error)[:200]} for {str(given)[:900]}")
    signal.setitimer(signal.ITIMER_PROF, 0)
    return found


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1], int(sys.argv[2])), indent=1))
