"""Plays a game at random and checks every promise of the Game and State contract."""

import json
import math
import pickle
from collections.abc import Iterator
from itertools import islice
from typing import Any
from weakref import WeakSet
from xml.etree import ElementTree

from guildhall.core.errors import GuildhallError, IllegalAction
from guildhall.core.events import heard_by
from guildhall.core.game import Game
from guildhall.core.match import Match
from guildhall.core.options import Choice, Number, Several
from guildhall.core.record import Record
from guildhall.core.rng import Rng
from guildhall.core.scores import scores
from guildhall.core.state import CHANCE, State
from guildhall.drawing import draw_face
from guildhall.loading import game_of, load
from guildhall.testing.sameness import same
from guildhall.testing.secrecy import check_secrets

_DRAWN: WeakSet[type[Game]] = WeakSet()


def variants(kind: type[Game]) -> Iterator[dict[str, Any]]:
    """Arguments that `load` takes: every player count, then each option moved off its default."""
    sizes = range(kind.min_players, kind.max_players + 1)
    for players in sizes:
        yield {"players": players}
    for option in kind.options_for(load(kind).pack):
        if isinstance(option, Choice):
            values: list[Any] = list(option.choices)
        elif isinstance(option, Number):
            values = [option.least, option.most]
        else:
            values = [(choice,) * len(option.default) for choice in option.choices]
        # At the fullest table that takes it, since an option may name a seat.
        tables = [len(option.default)] if isinstance(option, Several) and option.further else sizes
        for value in values:
            settings = ({"players": players, option.name: value} for players in reversed(tables))
            if value != option.default:
                yield from islice((each for each in settings if _loads(kind, each)), 1)


def _loads(kind: type[Game], settings: dict[str, Any]) -> bool:
    try:
        load(kind, **settings)
    except GuildhallError:
        return False
    return True


def check_game(game: Game, seed: int = 0, *, probes: int = 25, longest: int = 3000) -> State:
    """Play one seeded game, and raise AssertionError at the first broken promise.

    Cheap checks run at every move, and costly ones at about `probes` positions. A game that
    goes past `longest` moves is left unfinished. Returns the last state.
    """
    _check_description(game)
    actions = _random_game(game, Rng(seed), longest)
    match, silent, rng = Match(game, seed), game.new_state(), Rng(seed + 1)
    state, pieces = match.state, match.state.pieces()
    for number, action in enumerate(actions):
        try:
            _check_position(state, action)
            if rng.below(len(actions)) < probes:
                _probe(state, rng)
            silent.apply(action)
            for event in heard_by(match.play(action).events, None):
                assert json.loads(json.dumps(event)) == event, "An event is not plain JSON."
            assert state.pieces() == pieces, f"Pieces changed from {pieces} to {state.pieces()}."
        except Exception as error:
            error.add_note(f"In {game!r} with seed {seed}, at move {number + 1}.")
            raise
    assert same(state, silent), "Telling the events changed the game."
    _check_end(state)
    _check_record(match)
    try:
        check_secrets(game, actions, rng, probes)
    except Exception as error:
        error.add_note(f"In {game!r} with seed {seed}.")
        raise
    return state


def _check_description(game: Game) -> None:
    """What only a table, the workshop or the printer would otherwise stumble on."""
    kind = type(game)
    for name in ("id", "title", "action_count", "max_length"):
        assert hasattr(game, name), f"{kind.__name__} must set `{name}`."
    for sheet in kind.sheets:
        lacking = [column for column in sheet.unique if column not in sheet.model_fields]
        assert not lacking, f"{sheet.__name__} has no column {lacking[0]!r}. Set its `unique`."
    if kind not in _DRAWN:  # Once, since a large pack takes a second.
        for card in game.cards():
            for face in filter(None, (card.front, card.back)):
                ElementTree.fromstring(draw_face(kind, face))
        _DRAWN.add(kind)


def _random_game(game: Game, rng: Rng, longest: int) -> list[int]:
    state = game.new_state()
    actions: list[int] = []
    while not state.is_over() and len(actions) < longest:
        assert state.legal_actions(), "There is no legal action, though the game is not over."
        chance = state.actor() == CHANCE
        actions.append(state.sample_chance(rng) if chance else rng.choice(state.legal_actions()))
        state.apply(actions[-1])
    assert game.max_length is None or len(actions) <= game.max_length, "It outran max_length."
    return actions


def _check_position(state: State, action: int) -> None:
    legal = state.legal_actions()
    assert CHANCE <= state.actor() < state.game.players, "The actor is no seat of this game."
    assert legal == sorted(set(legal)), "Legal actions must be sorted and distinct."
    assert legal[0] >= 0, "An action is negative."
    assert legal[-1] < state.game.action_count, "An action is not below action_count."
    assert action in legal, "The same moves led to another position. Leave all luck to CHANCE."


def _probe(state: State, rng: Rng) -> None:
    before = state.clone()
    assert same(state, before), "A clone differs from its original."
    views = _views(state)
    assert json.loads(json.dumps(views)) == views, "A view is not plain JSON."
    _check_listed_actions(state, rng)
    _check_refusals(state, rng)
    if state.actor() == CHANCE:
        odds = [probability for _, probability in state.chance_outcomes()]
        assert min(odds) > 0, "An impossible outcome is listed."
        assert math.isclose(sum(odds), 1), "The odds do not add up to 1."
    else:
        _check_hooks(state, rng)
    for seat in range(state.game.players):
        _check_resample(state, seat, rng)
    thawed = pickle.loads(pickle.dumps(state))
    assert _views(thawed) == views, "A pickle lost something."
    assert thawed.legal_actions() == state.legal_actions(), "A pickle lost something."
    assert _views(state) == views, "Playing on a clone changed the original."
    assert same(state, before), "Looking at a state changed it."


def _views(state: State) -> list[dict[str, Any]]:
    return [state.view(seat) for seat in (None, *range(state.game.players))]


def _check_listed_actions(state: State, rng: Rng) -> None:
    legal = state.legal_actions()
    texts = [state.to_text(action) for action in legal]
    assert len(set(texts)) == len(texts), f"Two actions share their notation: {texts}"
    for action, text in zip(legal, texts, strict=True):
        assert state.from_text(text) == action, f"{text!r} does not read back."
        state.clone().apply(action)
    twin = state.clone()
    for _ in range(30):
        if not twin.is_over():
            twin.apply(rng.choice(twin.legal_actions()))


def _check_refusals(state: State, rng: Rng) -> None:
    count, legal = state.game.action_count, set(state.legal_actions())
    near = [] if state.actor() == CHANCE else state.near_misses()
    assert not legal & set(near), "A near miss is legal."
    beside = [action + step for action in legal for step in (-1, 1)]
    for action in {-1, count, *near, *beside, *(rng.below(count) for _ in range(40))} - legal:
        try:
            state.apply(action)
        except IllegalAction as error:
            reason = str(error)
        else:
            raise AssertionError(f"Action {action} is not listed, but was accepted.")
        assert reason, f"Action {action} was refused with no reason."


def _check_hooks(state: State, rng: Rng) -> None:
    legal, seat = state.legal_actions(), state.actor()
    paths = [tuple(picks) for action in legal if (picks := state.picks(action))]
    assert len(set(paths)) == len(paths), "Two actions have the same picks."
    starts = {path[:length] for path in paths for length in range(1, len(path))}
    assert not starts & set(paths), "One action's picks are the start of another's."
    assert all(state.describe(action) for action in legal), "An action has no description."
    for action in state.near_misses():
        assert state.from_text(state.to_text(action)) == action, "A near miss does not read back."
        assert tuple(state.picks(action)) not in paths, "A near miss has a legal action's picks."
    assert state.sensible_moves(), "There is no sensible move."
    assert set(state.sensible_moves()) <= set(legal), "A sensible move is illegal."
    assert state.policy(rng) in legal, "The playout policy's move is illegal."
    assert -1 <= state.evaluate(seat) <= 1, "The evaluation is out of range."
    numbers = state.game.observe(state.view(seat))
    if numbers is not None:
        first = state.game.observe(state.game.new_state().view(0)) or []
        assert len(numbers) == len(first), "The observation changed its length."
        assert all(0 <= number <= 1 for number in numbers), "An observation is out of range."


def _check_resample(state: State, seat: int, rng: Rng) -> None:
    alike, seed = state.resample(seat, rng), rng.bits()
    assert alike.view(seat) == state.view(seat), "A resample changed the seat's view."
    assert alike.view(None) == state.view(None), "A spectator sees what a seat does not."
    assert alike.pieces() == state.pieces(), "A resample lost or made pieces."
    assert state.game.has_secrets or _views(alike) == _views(state), (
        "One seat sees what another does not. Set `has_secrets`, or a table will show it."
    )
    if state.actor() == seat:
        assert alike.actor() == seat, "A resample took the seat's turn away."
        assert _offer(alike) == _offer(state), "What the seat is offered depends on a secret."
    twins = state.resample(seat, Rng(seed)), alike.resample(seat, Rng(seed))
    assert same(*twins), "States that look alike resample differently, so a bot could peek."


def _offer(state: State) -> list[object]:
    return [
        *((a, state.to_text(a), state.describe(a), state.picks(a)) for a in state.legal_actions()),
        *((a, state.to_text(a), state.why_not(a), state.picks(a)) for a in state.near_misses()),
    ]


def _check_end(state: State) -> None:
    returns = state.returns()
    assert len(returns) == state.game.players, "There must be a return for each seat."
    assert len(scores(state)) == state.game.players, "There must be a score for each seat."
    assert set(returns) <= {-1, 0, 1}, "Returns are 1, 0 or -1."
    assert not (state.game.cooperative and len(set(returns)) > 1), "A team shares its result."
    assert not (state.is_over() and state.legal_actions()), "A finished game offers a move."


def _check_record(match: Match) -> None:
    record = Record.from_json(match.record().to_json())
    assert record == match.record(), "The record changed on its way through JSON."
    again = Match.resume(game_of(record, type(match.game)), record.entries)
    assert _views(again.state) == _views(match.state), "The record replays to another position."
    assert again.state.returns() == match.state.returns(), "The record replays to another result."
