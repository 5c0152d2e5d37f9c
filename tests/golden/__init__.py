"""Golden records. Each `NAME.json` must always replay, and `NAME.txt` is what it tells."""

from pathlib import Path

import guildhall
from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.loading import game_of

RECORDS = sorted(Path(__file__).parent.glob("*.json"))


def replay(path):
    record = Record.from_json(path.read_bytes())
    return Match.resume(game_of(record), record.entries)


def story(match):
    lines = [event.text for step in match.steps for event in step.events]
    return "\n".join([*lines, f"Returns: {match.state.returns()}", ""])


def trace(path):
    """All that two builds must agree on: the replay, then random play and a search."""
    match = replay(path)
    views = [match.state.view(seat) for seat in range(match.game.players)]
    state = match.game.new_state()
    decisions = guildhall.playout(state, guildhall.Rng(1))
    midway = Match.resume(match.game, match.record().entries[: len(match.steps) // 2], secret=1)
    midway.deal()
    choice = guildhall.make_bot("strong", seed=1, iterations=10).choose(midway.state)
    return [story(match), views, decisions, state.view(0), choice]
