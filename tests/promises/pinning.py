"""Digests of seeded random games, which hold a released revision of a game's rules still."""

import json
from hashlib import blake2b
from pathlib import Path

import guildhall
from guildhall.core.chance import Dealer
from guildhall.testing import variants

PINS = Path(__file__).with_name("revisions")
SEEDS = 3
LONGEST = 600


def load(game_id, revision, settings):
    return guildhall.load(game_id, revision=revision, **settings)


def digest(game):
    """Covers action numbers, notation, odds, the deal that a secret gives and observations."""
    found = blake2b(str(game.action_count).encode(), digest_size=8)
    for seed in range(SEEDS):
        for fact in _random_game(game, seed):
            found.update(json.dumps(fact).encode())
    return found.hexdigest()


def sheet_digest(rows, columns):
    """Of these columns alone, since a later version may have more."""
    cells = json.dumps([[row[column] for column in columns] for row in rows])
    return blake2b(cells.encode(), digest_size=8).hexdigest()


def _random_game(game, seed):
    state, dealer, rng = game.new_state(), Dealer(seed), guildhall.Rng(seed)
    for move in range(LONGEST):
        if state.is_over():
            break
        legal, chance = state.legal_actions(), state.actor() == guildhall.CHANCE
        action = dealer.deal(state) if chance else rng.choice(legal)
        yield state.actor(), legal, state.chance_outcomes(), action, state.to_text(action)
        if move % 10 == seed:
            yield [round(float(n), 6) for n in game.observe(state.view(move // 10 % game.players))]
        state.apply(action)
    yield state.returns()


def pin(kind):
    """Pins the latest revision, unless that has been done."""
    path = PINS / f"{kind.id}-r{kind.latest_revision}.json"
    if path.exists():
        return
    games = [[s, digest(load(kind.id, kind.latest_revision, s))] for s in variants(kind)]
    sheets = guildhall.load(kind).pack.contents().items()
    pack = [[name, [*rows[0]], sheet_digest(rows, rows[0])] for name, rows in sheets if rows]
    pack_lines, game_lines = (",\n".join(map(json.dumps, lines)) for lines in (pack, games))
    text = f'{{"pack": [\n{pack_lines}\n], "games": [\n{game_lines}\n]}}\n'
    path.write_text(text, encoding="utf-8")
