"""Trains a masked policy with sb3-contrib, and plays it against `random`.

pip install ".[gymnasium]" sb3-contrib
python examples/bots/masked_ppo.py [GAME] [--steps N] [--reward-by scores]
"""

import argparse

import numpy as np
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import guildhall
from guildhall.adapters.gymnasium import env


def seat(game, reward_by):
    """The mask reaches the learner through `action_masks`, so it need not be an input too."""
    table = env(game, bots="random", reward_by=reward_by)
    numbers = table.observation_space["observation"]
    return TransformObservation(table, lambda seen: seen["observation"], numbers)


def report(name, choose, table, games):
    results = []
    for deal in range(games):
        (seen, info), over = table.reset(seed=1_000_000 + deal), False
        while not over:
            seen, _, over, _, info = table.step(choose(seen, info["action_mask"]))
        results.append(table.unwrapped.game_state.returns()[0])
    won, drew, lost = map(results.count, (1, 0, -1))
    print(f"{name} won {won}, drew {drew} and lost {lost}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="neuroshima")
    parser.add_argument("--steps", type=int, default=60_000)
    parser.add_argument("--reward-by", default="result", choices=["result", "scores"])
    parser.add_argument("--games", type=int, default=100, help="for the final comparison")
    given = parser.parse_args()

    game = guildhall.load(given.game)
    tables = DummyVecEnv([lambda: seat(game, given.reward_by)] * 32)
    model = MaskablePPO(
        "MlpPolicy", tables, 1e-3, n_steps=128, batch_size=512, n_epochs=4, gae_lambda=0.99, seed=1
    )
    model.learn(given.steps)

    def trained(seen, mask):
        return model.predict(seen, action_masks=mask, deterministic=True)[0]

    random, table = np.random.default_rng(1), seat(game, given.reward_by)
    report("random", lambda _, mask: random.choice(mask.nonzero()[0]), table, given.games)
    report("The policy", trained, table, given.games)


if __name__ == "__main__":
    main()
