"""Files of weights that name every feature and dial, and what each is read as."""

import random
from dataclasses import replace

import guildhall
from guildhall.bots.observer import BY_HAND, observed
from guildhall.bots.trained import WeightsFile, judge_in
from guildhall.core.learning import learner
from guildhall.core.weights import Evaluation, Sum, Unit, Weights, parse
from guildhall.registry import game_type
from tests.support import GAMES
from tests.toy import STAND, SWAP, Bluff

KINDS = {game_id: game_type(game_id) for game_id in GAMES} | {Bluff.id: Bluff}


def freeze(folder):
    known = {}
    for game_id, kind in KINDS.items():
        weights = _made_up(kind, random.Random(game_id))
        (file := folder / f"{game_id}-weights.json").write_text(weights.text(), encoding="utf-8")
        known[game_id] = as_read(kind, file)
    return known


def as_read(kind, path):
    file = WeightsFile.read(path)
    return _by_features(kind, file) if kind.bot_learning else _by_observation(kind, file)


def _by_features(kind, file):
    """Of given features, not of a position, since a later bot may measure that better."""
    weights, learning = parse(file.text, file.name), kind.bot_learning
    dials = learner(replace(learning, judge=lambda dials, _: dials), weights, file.name)
    network = judge_in(file, kind).network
    odds = [
        network.run([random.Random(f"{name} {trial}").random() for name in learning.features])
        for trial in range(5)
    ]
    return {f"dial {name}": value for name, value in dials.items()} | _numbered("odds", odds)


def _by_observation(kind, file):
    judge, states = judge_in(file, kind), _positions(kind)
    values = [judge.evaluate(state, 0) for state in states]
    moves = [judge.policy(state, guildhall.Rng(seed)) for state in states for seed in range(5)]
    return _numbered("evaluation", values) | _numbered("move", moves)


def _numbered(word, values):
    return {f"{word} {number}": value for number, value in enumerate(values)}


def _positions(kind):
    """Of Bluff, which has no features: the first seat is to move, with each card in turn."""
    states = []
    for card in range(1, 7):
        states.append(state := guildhall.load(kind, players=2).new_state())
        state.apply(card)
        state.apply(card % 6 + 1)
    return states


def _made_up(kind, rng):
    learning = kind.bot_learning
    seen = () if learning else (name for state in _positions(kind) for name in observed(state, 0))
    names = learning.features if learning else dict.fromkeys([BY_HAND, *seen])

    def some(most=0.2):
        return round(rng.uniform(-most, most), 3)

    def part():
        return {"bias": some(), "weights": {name: some() for name in names}}

    dials = learning.dials.items() if learning else ()
    # One unit that mostly fires, one that never does, and one that may.
    units = [Unit(**part() | {"bias": bias}, output=some(1)) for bias in (2.0, -9.0, 0.0)]
    return Weights(
        game=kind.id,
        training={"note": "Made up, so that no shipped weights can pass for these."},
        dials={name: dial.within(dial.start + some(1) * dial.nudge) for name, dial in dials},
        evaluation=Evaluation(**part(), units=units),
        moves={} if learning else {move: Sum(**part()) for move in (STAND, SWAP)},
    )
