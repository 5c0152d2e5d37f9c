"""How a position stands. A turn under way is judged as if it ended now, or with its Battle."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.judge import CERTAIN, Network
from guildhall.core.rng import Rng
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.bot.features import DECIDED
from guildhall.games.neuroshima.bot.lead import lead_in_health
from guildhall.games.neuroshima.bot.measure import Measures, blank
from guildhall.games.neuroshima.bot.policy import policy
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import ending, flow
from guildhall.games.neuroshima.rules.position import START, Position
from guildhall.games.neuroshima.rules.tiles import BATTLE

_MARGIN: Final = 0.08


def features_of(position: Position, seat: i64, dials: Dials, network: Network) -> vec[float]:
    if _is_unfinished(position):
        position = _finished(position.copy(), dials)
    if position.acting == GAME_OVER:
        return _decided(ending.outcome(position)[seat])
    if has(position.ending.out, seat):
        return _decided(-1)
    waiting, battle = Measures(position, seat), _battle_in_hand(position)
    side = 1.0 if position.board.lineup.allied(seat, position.turn.mover) else -1.0
    if battle < 0 or side * waiting.gain <= 0.0:
        return waiting.values
    position = position.copy()
    flow.answer(position, battle)
    fought = features_of(position, seat, dials, network)
    better = side * (log_odds(fought, network) - log_odds(waiting.values, network)) > 0.0
    return fought if better else waiting.values


def evaluation(position: Position, seat: i64, dials: Dials, network: Network) -> float:
    """As `Learner.weigh`, but with no list of the features."""
    features = features_of(position, seat, dials, network)
    if abs(features[DECIDED]) >= CERTAIN:
        return features[DECIDED] / CERTAIN
    return math.tanh(0.5 * network.run_packed(features))


def log_odds(features: vec[float], network: Network) -> float:
    return features[DECIDED] if abs(features[DECIDED]) >= CERTAIN else network.run_packed(features)


def is_a_lesson(position: Position) -> bool:
    """A turn's start, before its draws, is where plans and playouts end."""
    if position.question == ask.DRAW:
        return len(position.hand()) < max(position.turn.hand_size - 1, i64(1))
    if position.question == ask.TURN:
        return position.turn.progress == START and not position.tiles_left(position.turn.mover)
    return position.question == ask.PLACE_HQ


def margin(position: Position, seat: i64) -> float:
    """A finished game's result, with a little for each point of the lead."""
    lead = lead_in_health(position.board, seat)
    return float(ending.outcome(position)[seat]) + _MARGIN * lead


def _decided(result: i64) -> vec[float]:
    features = blank()
    features[DECIDED] = CERTAIN * float(result)
    return features


def _is_unfinished(position: Position) -> bool:
    """A push is judged once its victim has gone, and a battle once its zombies have risen."""
    return position.acting >= 0 and position.question not in (ask.TURN, ask.PLACE_HQ)


def _finished(position: Position, dials: Dials) -> Position:
    rng = Rng(1)
    while _is_unfinished(position):
        flow.answer(position, policy(position, dials, rng))
    return position


def _battle_in_hand(position: Position) -> i64:
    """The action that would end a turn under way with a battle, or -1."""
    if position.question == ask.TURN and position.turn.progress != START:
        hand = position.hand()
        for slot in range(i64(len(hand))):
            if hand[slot].effect == BATTLE and has(position.offered, ask.to_play(slot)):
                return ask.to_play(slot)
    return -1
