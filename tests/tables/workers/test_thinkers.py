"""Who thinks next, and reviews in slices."""

import asyncio
import os
import re

import pytest

import guildhall
from guildhall.bots.review import review
from guildhall.core.match import Match
from guildhall.tables.errors import TooMuch, Unavailable
from guildhall.tables.limits import Allowance
from guildhall.tables.replay import Replay
from guildhall.tables.workers import reviews
from guildhall.tables.workers.thinkers import Thinkers, pool_of
from tests.tables.clients import ok


@pytest.fixture
def in_process(monkeypatch):
    async def call(_, work, *arguments):
        await asyncio.sleep(0)
        return work(*arguments), 0

    monkeypatch.setattr(Thinkers, "_in_the_pool", call)


def test_clients_take_turns_and_a_job_that_nobody_waits_for_is_dropped(in_process):
    done = []

    async def gone():
        return False

    async def jobs():
        thinkers = Thinkers(Allowance(100, 1, "much"), 1)
        asked = [thinkers.run("greedy", done.append, n) for n in range(17)]
        asked += [thinkers.run("left", done.append, "left", wanted=gone)]
        asked += [thinkers.run("modest", done.append, "modest")]
        return await asyncio.gather(*asked, return_exceptions=True)

    answers = asyncio.run(jobs())

    assert done == [0, "modest", *range(1, 16)]
    assert [type(answer) for answer in answers[16:18]] == [TooMuch, Unavailable]


def test_a_review_goes_a_slice_for_each_request_and_ends_as_it_would_in_one_go(
    open_hall, in_process, monkeypatch
):
    monkeypatch.setattr(reviews, "_SLICE", 0)
    monkeypatch.setattr(reviews, "_SECONDS", 0)  # Budgets are then counted in playouts.
    hall, match, rng = open_hall(), Match(guildhall.load("bluff"), 1), guildhall.Rng(1)
    while match.deal() is not None and not match.state.is_over():
        match.play(rng.choice(match.state.legal_actions()))
    entries = match.record().entries
    table = hall.site.tables.create(match.game, ["me", "me"], "a key", entries=entries)

    shown, address = [], f"/tables/{table.id}/review/so-far"
    while bar := re.search(r'<progress .*?value="(\d+)"', ok(hall.get(address)).text):
        shown.append(int(bar[1]))

    stops = [position.end for position in Replay(hall.site.database, table).onward(0)]
    assert shown[0] == 0 < shown[1]
    assert shown == sorted(set(shown))
    assert hall.site.reviews.begun(table.id).result == review(match.game, entries, stops)


def test_a_pools_processes_yield_to_the_server():
    with pool_of(1, 3) as pool:
        assert pool.submit(os.nice, 0).result() == min(19, os.nice(0) + 3)
