"""Small positions for tests, written as `c3="1 Hybrid s"`: the seat, the tile, where it points.

     c1            Columns a to e run from the left. A tile points with its strongest side.
  b1    d1         After the direction may come `w2` for wounds, and `unpaid`.
a1   c2    e1
  b2    d2
a2   c3    e2
  b3    d3
a3   c4    e3
  b4    d4
     c5
"""

import re
from functools import cache

import pytest

import guildhall
from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.pack import build_pack
from guildhall.games.neuroshima.game import Neuroshima
from guildhall.games.neuroshima.rules import actions, flow
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.packs import read_pack

GUILD = "merchants-guild"
ARMIES = (GUILD, "moloch", "borgo", "outpost", "hegemony", "vegas", "dancer")
WARDENS = Neuroshima.folder() / "examples" / "steel-wardens"
_UNIT = re.compile(r"([12]) (.+?)(?: (n|ne|se|s|sw|nw))?(?: w(\d+))?( unpaid)?")


@cache
def pack():
    """The standard armies and the example one."""
    standard, example = read_pack(Neuroshima).contents(), read_pack(Neuroshima, WARDENS).contents()
    return build_pack(Neuroshima, {sheet: standard[sheet] + example[sheet] for sheet in standard})


@cache
def game(armies):
    return guildhall.load("neuroshima", pack=pack(), armies=armies.replace("guild", GUILD))


def edited(tile, armies="merchants-guild,moloch", **cells):
    """A game in which the first tile of that name has other cells."""
    contents = pack().contents()
    next(row for row in contents["tiles"] if row["name"] == tile).update(cells)
    return guildhall.load("neuroshima", pack=build_pack(Neuroshima, contents), armies=armies)


class Table:
    """The first seat's turn, with its hand drawn."""

    def __init__(self, armies, hand=(), gambles=0, discards=(), decks=(None, None), **units):
        self.state = state = (game(armies) if isinstance(armies, str) else armies).new_state()
        self.events = []
        board = state.board
        for name, text in units.items():
            seat, tile, way, wounds, unpaid = _UNIT.fullmatch(text).groups()
            tile = self.tile(int(seat) - 1, tile)
            tile = board.armies[tile.owner].deactivated[tile.index] if unpaid else tile
            facing = (DIRECTION_NAMES.index(way) - tile.front) % 6 if way else 0
            board.put(HEXES.index(name), tile, facing)
            board.wound(HEXES.index(name), int(wounds or 0))
        board.find_holds()
        board.greeted = board.taken
        for seat in (0, 1):
            board.gambles[seat] = gambles if board.armies[seat].gamble_limit else 0
            if decks[seat] is not None:
                player = state.player(seat)
                for tile in player.army.tiles:
                    player.deck[tile.index] = decks[seat].count(tile.name)
                player.left = len(decks[seat])
        for name in hand:
            state.first.hold(self.tile(0, name))
        for name in discards:
            board.discards[self.tile(0, name).number] += 1
        state.turn, state.stage, state.hand_size = 5, flow.DRAWING, len(hand)
        state.question = actions.NOTHING
        self._listen(flow.carry_on)

    def _listen(self, rule):
        self.state.board.log = self.events
        rule(self.state)
        self.state.board.log = None

    def tile(self, seat, name):
        return next(tile for tile in self.state.board.armies[seat].tiles if tile.name == name)

    def play(self, *moves):
        for move in moves:
            self.events += self.state.apply_and_tell(self.state.from_text(move))
        return self

    def point(self, way):
        """Answers a question of facing with the direction that the tile is to point in."""
        front = self.state.board.tiles[self.state.cell].front
        return self.play(f"face {DIRECTION_NAMES[(DIRECTION_NAMES.index(way) - front) % 6]}")

    def draw(self):
        """Lets chance give the first tiles of the deck."""
        while self.state.actor() == guildhall.CHANCE:
            self.play(self.legal[0])
        return self

    def pass_turn(self):
        self.draw()
        if "end" not in self.legal:
            self.play(next(move for move in self.legal if move.startswith("discard")))
        return self.play("end")

    def fight(self, *answers):
        """One battle, after which nothing follows."""
        self.state.question = actions.NOTHING
        self._listen(
            lambda state: (flow.start_battle(state, flow.ON_ITS_OWN), flow.carry_on(state))
        )
        return self.play(*answers)

    def refusal(self, move):
        with pytest.raises(guildhall.IllegalAction) as refused:
            self.play(move)
        return str(refused.value)

    def __getitem__(self, name):
        return next(unit for unit in self.view["units"] if unit["hex"] == name)

    @property
    def view(self):
        return self.state.view(None)

    @property
    def legal(self):
        return [self.state.to_text(action) for action in self.state.legal_actions()]

    @property
    def alive(self):
        return {unit["hex"] for unit in self.view["units"]}

    @property
    def netted(self):
        return {unit["hex"] for unit in self.view["units"] if unit["netted"]}

    @property
    def gambles(self):
        return sum(self.state.board.gambles)

    @property
    def battles(self):
        return [event.text for event in self.events if event.data.get("battle")]

    def phases(self, name):
        """The phases in which the unit on a hex struck."""
        cell = HEXES.index(name)
        return [e.data["phase"] for e in self.events if cell in e.data.get("acting", ())]


def fight(armies, *answers, **position):
    table = Table(armies, **position).fight(*answers)
    assert table.state.is_over(), f"The battle still asks for one of {table.legal}."
    return table


def crowded(armies, filler, empty, **position):
    """A board with a harmless unit on every hex but the given ones and `empty`."""
    return Table(armies, **{name: filler for name in HEXES if name != empty} | position)
