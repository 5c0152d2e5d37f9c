"""A listener that has followed a table hears what one that has just come does."""

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.tables import log
from guildhall.tables.model import history


@pytest.mark.parametrize("game", ["gloom", "hexcrawl"])
def test_following_a_moving_tail_with_undos(game):
    match, rng = Match(guildhall.load(game, players=2), "a deal"), guildhall.Rng(1)
    heard, tail, listeners = [0] * 3, [], [log.Listener(seat, 5) for seat in (0, 1, None)]
    for turn in range(80):
        done = [*match.deal(), match.play(rng.choice(match.state.legal_actions()))]
        for step in done:
            tail.append(history.Stored.of(step, heard))
            heard = history.count_heard(heard, step.events)
        tail = tail[-15:]
        for steps in [tail, tail[:-1], tail] if turn % 9 == 8 else [tail]:
            for listener in listeners:
                latest = listener.hear(steps)
                whole = log.lines_of(steps, listener.seat)
                assert latest == log.Listener(listener.seat, 5).hear(steps)
                assert latest.lines == whole[-max(5, len(latest.recent)) :]
