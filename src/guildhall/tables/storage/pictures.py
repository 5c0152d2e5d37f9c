"""The pictures of packs, each stored once under its hash, for as long as something uses it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.pack import PICTURE_NAME, Pack
from guildhall.packs.pictures import for_screen
from guildhall.tables import clock
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import links, packs, pictures, tables

UNUSED_KEPT = clock.DAY
_PACK = re.compile(r"[0-9a-f]{64}")  # Searched for, since a damaged table may not parse.


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, given: Mapping[str, bytes], small: Mapping[str, bytes] | None = None) -> None:
        """One to a transaction, so that no move waits. `small` has screen copies made so far."""
        for name in given.keys() - self.renew(given.keys()):
            screen = (small or {}).get(name) or for_screen(given[name])
            row = {"name": name, "wanted": clock.now(), "screen": screen, "paper": given[name]}
            with self._database.writing() as connection:
                connection.execute(self._database.insert_if_new(pictures), row)

    def renew(self, names: Collection[str]) -> set[str]:
        """Those of the names that are stored, none of which will now be cleared for a day."""
        if not names:
            return set()
        renewing = pictures.update().where(pictures.c.name.in_(names)).values(wanted=clock.now())
        with self._database.writing() as connection:
            return set(connection.scalars(renewing.returning(pictures.c.name)))

    def require(self, pack: Pack) -> Pack:
        """A pack from the workshop's page, whose pictures came with an earlier request."""
        if set(names := pack.picture_names()) - self.renew(names):
            raise GuildhallError("This pack's pictures are no longer here. Upload it again.")
        return pack

    def fetch(self, pack: Pack) -> Pack:
        """The pack with its pictures, as they are printed."""
        if not (names := self.require(pack).picture_names()):
            return pack
        query = sa.select(pictures.c.name, pictures.c.paper).where(pictures.c.name.in_(names))
        return replace(pack, pictures={row.name: row.paper for row in self._database.rows(query)})

    def for_screen(self, name: str) -> bytes | None:
        rows = self._database.rows(sa.select(pictures.c.screen).where(pictures.c.name == name))
        return rows[0].screen if rows else None

    def for_a_table(self, game: Game) -> Game:
        """Stores the game's pictures. A card whose picture is not here gets its drawn one back."""
        if not (names := game.pack.picture_names()):
            return game
        self.keep(game.pack.pictures)
        pack = game.pack.showing(self.renew(names))
        return type(game)(pack, game.players, game.options, game.revision)

    def clear_unused(self) -> None:
        stale = pictures.c.wanted < clock.now() - UNUSED_KEPT
        if names := {
            row.name for row in self._database.rows(sa.select(pictures.c.name).where(stale))
        }:
            used = self._in_use()
            for name in names:
                if name in used:
                    self.renew([name])
                    continue
                with self._database.writing() as connection:
                    # Asked again, in case a table has just been started with it.
                    connection.execute(pictures.delete().where(pictures.c.name == name, stale))

    def _in_use(self) -> set[str]:
        """By a table, or by a challenge, which can outlive its table."""
        rows = self._database.rows
        setups = sa.select(tables.c.setup).distinct()
        challenges = sa.select(links.c.data).where(links.c.kind == "challenge")
        texts = (text for query in (setups, challenges) for (text,) in rows(query))
        return {
            name
            for digest in {found for text in texts for found in _PACK.findall(text)}
            for row in rows(sa.select(packs.c.contents).where(packs.c.digest == digest))
            for name in re.findall(PICTURE_NAME, row.contents)
        }
