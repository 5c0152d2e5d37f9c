"""Whether an evaluation is a chance of winning: each tenth's prediction beside what happened.

python benchmarks/calibration.py GAME [--games N] [--iterations N] [--weights FILE] [--players N]

The games are `strong`'s, on deals that no training used, over the game's usual mix of settings.
The intervals are 95%, and allow for the positions of one game sharing its result.
"""

import argparse
from contextlib import suppress

import numpy as np

import guildhall
from guildhall.bots.trained import WeightsFile, judge_of
from guildhall.training.course import course_of
from guildhall.training.selfplay import searching, steps

TARGET = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--iterations", type=int, help="by default, as in training")
    parser.add_argument("--weights", type=WeightsFile.read, help="in place of those shipped")
    parser.add_argument("--players", type=int, help="in place of the usual mix")
    parser.add_argument("--seed", type=int, default=9001)
    arguments = parser.parse_args()
    game = guildhall.load(arguments.game, players=arguments.players)
    course = course_of(game, arguments.seed, varied=arguments.players is None)
    judge = judge_of(game, arguments.weights)
    iterations = arguments.iterations or (game.bot_learning.iterations if game.bot_learning else 20)
    learns_from = getattr(judge, "learns_from", judge.can_judge)
    counts, said, won = (np.zeros((arguments.games, 10)) for _ in range(3))
    with suppress(KeyboardInterrupt):  # Ctrl-C reports the games so far.
        for number in range(arguments.games):
            state, chances = course.game(number).new_state(), []
            seats = range(state.game.players)
            players = [searching(judge, "strong", iterations) for _ in seats]
            for _ in steps(state, players, course.luck("held out", number)):
                if learns_from(state):
                    chances += [(seat, (judge.evaluate(state, seat) + 1) / 2) for seat in seats]
            results = state.returns()
            for seat, chance in chances:
                cell = number, min(9, int(10 * chance))
                counts[cell] += 1
                said[cell] += chance
                won[cell] += (results[seat] + 1) / 2
    print(f"{game.title}: {np.count_nonzero(counts.sum(1))} games at {iterations} iterations.\n")
    print("| Tenth | Positions | Predicted | Won | Gap, in points |\n|---|--:|--:|--:|--:|")
    positions = np.maximum(counts.sum(0), 1)
    gaps = (won - said).sum(0) / positions
    reach = 1.96 * np.sqrt(((won - said - gaps * counts) ** 2).sum(0)) / positions
    for tenth in np.flatnonzero(counts.sum(0)):
        rates = " | ".join(f"{each[:, tenth].sum() / positions[tenth]:.1%}" for each in (said, won))
        gap = f"{100 * gaps[tenth]:+.1f} ± {100 * reach[tenth]:.1f}"
        print(f"| {10 * tenth} to {10 * tenth + 10}% | {positions[tenth]:.0f} | {rates} | {gap} |")
    print(
        f"\nThe widest gap is {100 * abs(gaps).max():.1f} points. The target is {100 * TARGET:g}."
    )


if __name__ == "__main__":
    main()
