"""Puts a game together from its id, pack and options, or from a record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.errors import GuildhallError, RecordError
from guildhall.core.game import Game
from guildhall.registry import game_type

if TYPE_CHECKING:
    from guildhall.core.pack import Pack
    from guildhall.core.record import Record
    from guildhall.packs.reading import Paths


def load(
    game: str | type[Game],
    /,
    *,
    players: int | None = None,
    pack: Paths | Pack = None,
    revision: int | None = None,
    **options: object,
) -> Game:
    """Load a game by its id, with the standard pack and the latest rules unless told otherwise."""
    # Imported here so that `import guildhall` stays quick.
    from guildhall.core.pack import Pack
    from guildhall.packs import read_pack

    kind = game_type(game) if isinstance(game, str) else game
    cards = pack if isinstance(pack, Pack) else read_pack(kind, pack, revision)
    return kind(cards, players, options, revision)


def game_of(record: Record, kind: type[Game] | None = None) -> Game:
    """The game as it was when the record was made: same pack, options and rules revision."""
    from guildhall.core.pack import build_pack

    try:
        kind = kind or game_type(record.game)
        return kind(build_pack(kind, record.pack), record.players, record.options, record.revision)
    except GuildhallError as error:
        raise RecordError(f"The record's game cannot be set up. {error}") from error
