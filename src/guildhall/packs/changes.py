"""How one pack differs from another, row by row."""

import re
from dataclasses import dataclass

from guildhall.core.pack import PICTURE_COLUMNS, PICTURE_NAME, Pack, Row


@dataclass(frozen=True)
class Change:
    sheet: str
    identity: tuple[str, ...]
    before: Row | None
    after: Row | None

    def columns(self) -> list[str]:
        """Those that differ, in a row that is in both packs."""
        old, new = (row.model_dump() if row else {} for row in (self.before, self.after))
        return [c for c in old | new if old and new and old.get(c) != new.get(c)]

    def __str__(self) -> str:
        if self.before is None or self.after is None:
            what = "added" if self.after else "removed"
        else:
            old, new = self.before.model_dump(), self.after.model_dump()
            what = "; ".join(_told(c, old.get(c), new.get(c)) for c in self.columns())
        return f"{'/'.join((self.sheet, *self.identity))}: {what}"


def changes(before: Pack, after: Pack) -> list[Change]:
    found = []
    for sheet in after.sheets:
        old, new = by_identity(before.sheets[sheet]), by_identity(after.sheets[sheet])
        found += [
            Change(sheet, identity, old.get(identity), new.get(identity))
            for identity in new | old
            if old.get(identity) != new.get(identity)
        ]
    return found


def by_identity(rows: tuple[Row, ...]) -> dict[tuple[str, ...], Row]:
    """Rows by name, or by their number in a sheet whose rows have none."""
    return {row.identity() or (str(number),): row for number, row in enumerate(rows, 1)}


def _told(column: str, old: object, new: object) -> str:
    if column in PICTURE_COLUMNS and re.fullmatch(PICTURE_NAME, str(old or new)):
        return f"{column} {'replaced' if old and new else 'added' if new else 'removed'}"
    return f"{column} {_shown(old)} → {_shown(new)}"


def _shown(value: object) -> str:
    text = "empty" if value in (None, "") else str(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
