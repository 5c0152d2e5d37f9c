"""A position as the numbers of its features."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has, lowest, size
from guildhall.games.neuroshima.bot import features as f
from guildhall.games.neuroshima.bot.answer_features import add_answers
from guildhall.games.neuroshima.bot.answers import Answers
from guildhall.games.neuroshima.bot.army_features import ArmyFeatures
from guildhall.games.neuroshima.bot.forecast import Forecast
from guildhall.games.neuroshima.bot.lead import is_decided, lead_in_health, lead_in_material, stake
from guildhall.games.neuroshima.bot.prospects import Prospects
from guildhall.games.neuroshima.bot.supply import Supply
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.rules.ending import outcome
from guildhall.games.neuroshima.rules.position import Position

_BLANK: Final[vec[float]] = vec[float]([0.0] * f.COUNT)
_WHOLE_GAME: Final = 13.0  # In rounds.
_CLOSE: Final = 2.0  # A lead that a last turn may well undo.
_CROWDED: Final = 5  # With fewer empty hexes, the board may soon be full.
_MARGIN: Final = 0.1  # Beside the result of a deciding battle, for each point of the lead.


def blank() -> vec[float]:
    return _BLANK[:]


@mypyc_attr(acyclic=True)
class Measures:
    """Of a position between moves, for a seat that is still in the game."""

    def __init__(self, position: Position, seat: i64) -> None:
        board = position.board
        self.values = blank()
        self.gain = 0.0  # What the next battle would bring the seat, in HQ points.
        self._position = position
        self._seat = seat
        self._timing = timing = Timing(position)
        self._forecast = Forecast(board, timing.next)
        self._supplies = [Supply(position, timing, each) for each in range(board.lineup.seats)]
        self._answer = 0.0  # The best of the side to move, for the seat.
        self._answers = 0.0  # Those of all sides.
        if timing.turns == 0:
            self._deciding_battle()
        else:
            self._armies()
            self._course()
            self._scale()

    def _deciding_battle(self) -> None:
        position, after = self._position, self._forecast.after
        result = outcome(Position(after, position.players, position.turn, position.ending))
        margin = _MARGIN * lead_in_health(after, self._seat)
        self.values[f.FINAL_LEAD] = float(result[self._seat]) + margin

    def _armies(self) -> None:
        position, timing, seat, board = (
            self._position,
            self._timing,
            self._seat,
            self._position.board,
        )
        self.values[f.LEFT] = min(1.0, timing.rounds / _WHOLE_GAME)
        playing, stakes = board.lineup.everyone & ~position.ending.out, 0.0
        for each in range(board.lineup.seats):
            stakes += stake(board, seat, each) if has(playing, each) else 0.0
        self.values[f.ARMIES] = stakes * self.values[f.LEFT]
        mean = stakes / float(size(playing))
        forecast = self._forecast
        prospects = Prospects(board, forecast, timing.future)
        army = ArmyFeatures(self.values, position, timing, forecast, prospects, mean)
        for each in range(board.lineup.seats):
            if has(playing, each):
                rivals = self._supplies[lowest(board.lineup.rivals(each))]
                supply, share = self._supplies[each], stake(board, seat, each)
                army.add(each, share, supply, rivals)
                answers = Answers(board, forecast, prospects, each, supply)
                waiting = i64(not board.lineup.allied(each, timing.next))
                best = add_answers(self.values, answers, supply, timing, share, waiting)
                self._answers += best
                self._answer += best if each == timing.next else 0.0

    def _course(self) -> None:
        """How the game stands, and whose the turns are."""
        position, timing, seat, values = self._position, self._timing, self._seat, self.values
        board, after = position.board, self._forecast.after
        if not board.lineup.teamed:
            rivals = size(board.lineup.rivals(seat) & ~position.ending.out)
            values[f.RIVALS] = math.log(float(max(rivals, i64(1))))
        health, material = lead_in_health(board, seat), lead_in_material(board, seat)
        later = lead_in_health(after, seat)
        values[f.HEALTH] = health
        values[f.EARLY_HEALTH] = health * timing.future
        values[f.MATERIAL] = material * timing.future
        turn = values[f.TURN] = stake(board, seat, timing.next)
        values[f.EARLY_TURN] = turn * timing.future
        values[f.CROWDED_TURN] = turn if size(board.empty()) <= 2 else 0.0
        values[f.LAST_TURN] = stake(board, seat, timing.last) / max(1.0, timing.rounds)
        if timing.rounds <= 1.0:
            values[f.LATE_HEALTH] = health
            values[f.LAST_ROUND_LEAD] = _sign(later)
            if timing.turns == 1:
                values[f.LAST_TURN_LEAD] = math.tanh((later + self._answer) / _CLOSE)
            else:
                values[f.LAST_TURNS_LEAD] = math.tanh((later + self._answers) / (2.0 * _CLOSE))
        self._battle(later - health, (lead_in_material(after, seat) - material) * timing.future)

    def _battle(self, wounds: float, losses: float) -> None:
        """A battle counts by who would gain from it, who moves first and who can start it."""
        timing, seat, board = self._timing, self._seat, self._position.board
        self.gain = gain = wounds + losses
        first = self._supplies[timing.next]
        to_move = board.lineup.allied(seat, timing.next)
        fatal = _sign(gain) if is_decided(self._forecast.after, seat) else 0.0
        self.values[f.FATAL] = fatal
        if timing.rounds <= 1.0:
            self._weigh(f.LAST_ROUND, 1.0, wounds, losses)
        crowded = max(0.0, 1.0 - float(size(board.empty())) / _CROWDED)
        if (gain > 0.0) == to_move:
            self._weigh(f.CROWDED_WINNER, crowded, wounds, losses)
            chance = first.battle
            self.values[f.FATAL_AT_ONCE] = fatal * chance
            self._weigh(f.AT_ONCE, chance, wounds, losses)
            self._weigh(f.WINNER_FIRST, 1.0 - chance, wounds, losses)
        else:
            winner = self._supplies[lowest(board.lineup.rivals(seat)) if to_move else seat]
            unanswered = _sign(gain) * max(0.0, abs(gain) - abs(self._answer))
            self.values[f.UNANSWERED] = unanswered
            self.values[f.UNANSWERED_THEN_FOUGHT] = unanswered * winner.battle
            self._weigh(f.CROWDED_LOSER, crowded, wounds, losses)
            self._weigh(f.LOSER_FIRST, 1.0, wounds, losses)
            self._weigh(f.THEN_FOUGHT, winner.battle, wounds, losses)
            self._weigh(f.THEN_UNDONE, first.instants, wounds, losses)

    def _weigh(self, feature: i64, share: float, wounds: float, losses: float) -> None:
        self.values[feature] = share * wounds
        self.values[feature + 1] = share * losses

    def _scale(self) -> None:
        """From HQ points to log-odds: the more game is left, the less a point decides."""
        values, scale = self.values, 2.0 / (3.0 + 7.0 * self._timing.future)
        for feature in range(f.HEALTH, f.COUNT):
            values[feature] *= scale


def _sign(number: float) -> float:
    return 1.0 if number > 0.0 else -1.0 if number < 0.0 else 0.0
