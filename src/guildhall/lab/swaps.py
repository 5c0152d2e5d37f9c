"""Packs in which some cards keep their names but do what another card does."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from guildhall.core.game import Game
from guildhall.core.pack import Pack
from guildhall.packs.schema import columns

SHARE = 0.25  # Of the games in which each card is swapped.


class Swap(NamedTuple):
    sheet: str
    row: int
    peers: tuple[int, ...]  # The rows that may stand in for it.

    def peer_on(self, deal: str) -> int | None:
        """Drawn by lot, apart from the deal's own luck and from every other swap."""
        lot = blake2b(f"swap|{deal}|{self.sheet}|{self.row}".encode(), digest_size=8).digest()
        chance = int.from_bytes(lot) / 2**64 / SHARE
        return self.peers[int(chance * len(self.peers))] if chance < 1 else None


def swapped(pack: Pack, pairs: Sequence[tuple[str, int, int]]) -> Pack:
    """Each row takes its peer's numbers, choices and effects. Its words and copies stay."""
    sheets = {name: list(rows) for name, rows in pack.sheets.items()}
    for sheet, row, peer in pairs:
        card, other = pack.sheets[sheet][row], pack.sheets[sheet][peer]
        cells = {
            name: getattr(other, name)
            for name, column in columns(type(card)).items()
            if (column.holds is not str or column.vocabulary or column.choices)
            and name not in (*card.unique, "copies")
        }
        sheets[sheet][row] = card.model_copy(update=cells)
    return Pack({name: tuple(rows) for name, rows in sheets.items()})


def is_playable(kind: type[Game], pack: Pack) -> bool:
    return all(problem.warning for problem in kind.check_pack(pack))


def pack_on(kind: type[Game], pack: Pack, swaps: Sequence[Swap], deal: str) -> Pack:
    pairs = [(s.sheet, s.row, peer) for s in swaps if (peer := s.peer_on(deal)) is not None]
    if is_playable(kind, together := swapped(pack, pairs)):
        return together
    # Swaps that are each allowed can clash. Leaving some out only understates their effects.
    kept: list[tuple[str, int, int]] = []
    for pair in pairs:
        if is_playable(kind, swapped(pack, [*kept, pair])):
            kept.append(pair)
    return swapped(pack, kept)
