"""Small positions for tests, written as `c3="1 Hybrid s"`: the seat, the tile, where it points.

     c1            Columns a to e run from the left. A tile points with its strongest side.
  b1    d1         After the direction may come `w2` for wounds, and then any of `unpaid`,
a1   c2    e1      `zombie`, `venom`, `paralyzed`, `steel_net` and `tentacles`.
  b2    d2         `c3_under` is the foundation under the unit on c3.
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
from guildhall.games.neuroshima.rules import actions, flow, rounds
from guildhall.games.neuroshima.rules.holds import find_holds
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.position import DRAWING, ON_ITS_OWN, Turn
from guildhall.games.neuroshima.rules.tiles import FOUNDATION
from guildhall.games.neuroshima.text import log
from guildhall.games.neuroshima.text.words import HEXES, MARKERS
from guildhall.packs import read_pack

GUILD = "merchants-guild"
ARMIES = (GUILD, "moloch", "borgo", "outpost", "hegemony", "vegas", "dancer")
MORE_ARMIES = (
    *("new-york", "smart", "neojungle", "steel-police"),
    *("death-breath", "sharrash", "uranopolis", "doomsday-machine"),
)
WARDENS = Neuroshima.folder() / "examples" / "steel-wardens"
_NOTES = "|".join(("unpaid", "zombie", *MARKERS))
_UNIT = re.compile(rf"([1-4]) (.+?)(?: (n|ne|se|s|sw|nw))?(?: w(\d+))?((?: (?:{_NOTES}))*)")


@cache
def pack(revision=None):
    """The standard armies and the example one, which had a Revival of its own in revision 1."""
    standard = read_pack(Neuroshima, None, revision).contents()
    example = read_pack(Neuroshima, WARDENS).contents()
    if revision == 1:
        rows = {row["name"]: row for row in example["tiles"]}
        rows["HQ"]["abilities"] = ""
        rows["Revenant"].update(north="melee 1", abilities="revival")
    return build_pack(Neuroshima, {sheet: standard[sheet] + example[sheet] for sheet in standard})


@cache
def game(armies, revision=None, **options):
    armies = armies.replace("guild", GUILD).split(",")
    settings = {"players": len(armies), "armies": armies, "revision": revision, **options}
    return guildhall.load("neuroshima", pack=pack(revision), **settings)


def edited(tile, armies="merchants-guild,moloch", revision=None, **cells):
    """A game in which the first tile of that name has other cells."""
    contents = pack(revision).contents()
    next(row for row in contents["tiles"] if row["name"] == tile).update(cells)
    return guildhall.load(
        "neuroshima", pack=build_pack(Neuroshima, contents), armies=armies, revision=revision
    )


class Table:
    """The first seat's turn, with its hand drawn."""

    def __init__(self, armies, hand=(), gambles=0, discards=(), decks=(), pool=(), **units):
        self.state = (game(armies) if isinstance(armies, str) else armies).new_state()
        self.events = []
        position = self.state.position
        board, lineup = position.board, position.board.lineup
        for name, text in units.items():
            self._put(HEXES.index(name[:2]), *_UNIT.fullmatch(text).groups())
        find_holds(board)
        board.greeted = board.taken
        for seat, army in enumerate(lineup.armies):
            board.reserves.gambles[seat] = gambles if army.gamble_limit else 0
        for player, deck in zip(position.players, decks, strict=False):
            if deck is not None:
                for tile in player.army.tiles:
                    player.deck[tile.index] = deck.count(tile.name)
                player.left = len(deck)
        for name in hand:
            position.players[0].hold(self.tile(0, name))
        for name in discards:
            board.reserves.discard(self.tile(0, name))
        board.reserves.pool = [self.tile(0, name) for name in pool]
        position.turn = Turn(5, list(lineup.turns).index(0), 0, DRAWING, len(hand))
        self._listen(flow.carry_on)

    def _put(self, cell, seat, name, way, wounds, notes):
        board, seat = self.state.position.board, int(seat) - 1
        army, notes = board.lineup.armies[seat], notes.split()
        forms = army.deactivated if "unpaid" in notes else army.tiles
        tile = (army.zombies if "zombie" in notes else forms)[self.tile(seat, name).index]
        if tile.kind == FOUNDATION:
            board.lay(cell, tile)
            return
        board.put(cell, tile, (DIRECTION_NAMES.index(way) - tile.front) % 6 if way else 0)
        board.wound(cell, int(wounds or 0))
        for note in set(MARKERS) & set(notes):
            for _ in range(notes.count(note)):
                board.mark(Marker(MARKERS.index(note), 1 if seat == 0 else 0, cell))

    def _listen(self, rule):
        position = self.state.position
        position.question = actions.NOTHING
        self.events += log.told(position, lambda position, _: rule(position), 0)
        self.state.acting = position.acting

    def tile(self, seat, name):
        return next(tile for tile in self.state.game.lineup.armies[seat].tiles if tile.name == name)

    def play(self, *moves):
        for move in moves:
            self.events += self.state.apply_and_tell(self.state.from_text(move))
        return self

    def point(self, way):
        """Answers a question of facing with the direction that the tile is to point in."""
        front = self.state.position.board.tiles[self.state.position.cell].front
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
        self._listen(lambda at: (rounds.start_battle(at, ON_ITS_OWN), flow.carry_on(at)))
        return self.play(*answers)

    def refusal(self, move):
        with pytest.raises(guildhall.IllegalAction) as refused:
            self.play(move)
        return str(refused.value)

    def __getitem__(self, name):
        return next(unit for unit in reversed(self.view["units"]) if unit["hex"] == name)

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
        return sum(self.state.position.board.reserves.gambles)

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
