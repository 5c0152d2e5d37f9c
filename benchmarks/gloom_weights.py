"""Fits the weights of Gloom's bots by self-play, and prints them for bot/features.py.

python benchmarks/gloom_weights.py [--generations N] [--games N]

Each generation plays mirrored pairs of nudged weights against each other, and steps toward the
winners. A quarter of the games have three seats. Run it compiled.
"""

import argparse
import random

import guildhall
from guildhall.games.gloom.bot.features import Weights
from guildhall.games.gloom.bot.policy import best_move

# Each weight, and how far one nudge moves it.
NUDGES = {
    "misery": 0.1, "misery_early": 0.04, "depth": 0.15, "joy": 0.2, "ripe": 3, "icon": 2,
    "promise": 1.5, "life": 3, "lag": 0.1, "brink": 8, "doubt": 4, "hand_size": 2,
    "cannot_die": 4, "inconsolable": 4, "no_events": 3, "late_death": 4, "card": 1.5,
    "own_turn": 0.3, "action": 3, "strength": 0.1, "cheer": 2, "death": 2.5, "spare_death": 2,
    "response": 4, "event": 3, "toll": 2, "skip": 3, "sift": 2, "saved": 0.2, "fitting": 0.2,
}  # fmt: skip
NEVER_NEGATIVE = ("lag", "doubt")
PAIRS = 24
GAMES = [guildhall.load("gloom", players=players, first="1") for players in (2, 2, 2, 3)]


def weights_of(values: dict[str, float]) -> Weights:
    weights = Weights()
    for name, value in values.items():
        setattr(weights, name, max(value, 0.0) if name in NEVER_NEGATIVE else float(value))
    return weights


def edge(ours: Weights, theirs: Weights, games: int, rng: guildhall.Rng) -> float:
    """Our mean return less theirs. Each deal is played twice, with the seats swapped."""
    total = 0
    for number in range(games // 2):
        game, deal = GAMES[number % len(GAMES)], rng.bits()
        for sides in ((ours, theirs, ours), (theirs, ours, theirs)):
            state, deck = game.new_state(), guildhall.Rng(deal)
            while not state.is_over():
                seat = state.actor()
                chance = seat == guildhall.CHANCE
                state.play(
                    state.roll(deck) if chance else best_move(state.position, sides[seat], rng)
                )
            returns = zip(state.returns(), sides, strict=False)
            total += sum(result if side is ours else -result for result, side in returns)
    return total / (2 * games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--games", type=int, default=160, help="for each pair")
    arguments = parser.parse_args()
    nudger, rng = random.Random(1), guildhall.Rng(1)
    values = {name: getattr(Weights(), name) for name in NUDGES}
    for generation in range(arguments.generations):
        pace = 5 * (1 - 0.8 * generation / arguments.generations) / PAIRS
        centre = dict(values)
        for _ in range(PAIRS):
            nudge = {name: size * nudger.choice((-1, 1)) for name, size in NUDGES.items()}
            up, down = ({n: centre[n] + way * nudge[n] for n in centre} for way in (1, -1))
            won = edge(weights_of(up), weights_of(down), arguments.games, rng)
            values = {name: values[name] + pace * won * nudge[name] for name in values}
    fitted = weights_of(values)
    for name in values:
        print(f"{name} = {getattr(fitted, name):.2f}")
    print(f"Edge over the present weights: {edge(fitted, Weights(), 4000, rng):+.3f}")


if __name__ == "__main__":
    main()
