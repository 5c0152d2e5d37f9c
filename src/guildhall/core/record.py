"""The record of a game: its save file, replay, bug report and test fixture."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from guildhall.core.errors import RecordError
from guildhall.core.events import TableEvent
from guildhall.core.game import Game

FORMAT = 1
LONGEST_NOTE = 280


class Entry(BaseModel):
    """A move in notation, by a seat or by chance, or a table event."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    by: int | Literal["chance"]
    move: str | None = None
    event: TableEvent | None = None
    note: Annotated[str, Field(max_length=LONGEST_NOTE)] | None = None
    auto: bool = False  # The table made it, because there was no other choice.
    stand_in: bool = False  # A bot made it, in a person's seat.

    @model_validator(mode="after")
    def _is_one_thing(self) -> Entry:
        if (self.move is None) == (self.event is None):
            raise ValueError("it needs either a move or an event")
        if self.event and self.by == "chance":
            raise ValueError("a table event needs a seat")
        return self


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    format: int = FORMAT
    game: str
    revision: int
    players: int
    names: list[str] = Field(default_factory=list)  # One for each seat, or none.
    options: dict[str, Any]
    pack: dict[str, list[dict[str, Any]]]
    entries: list[Entry]

    @model_validator(mode="after")
    def _names_every_seat(self) -> Record:
        if self.names and len(self.names) != self.players:
            raise ValueError(f"it has {self.players} players, so it needs as many names, or none")
        return self

    @classmethod
    def of(cls, game: Game, entries: Iterable[Entry], names: Iterable[str] = ()) -> Record:
        return cls(
            game=game.id,
            revision=game.revision,
            players=game.players,
            names=list(names),
            options=game.options,
            pack=game.pack.contents(),
            entries=list(entries),
        )

    @classmethod
    def from_json(cls, text: str | bytes) -> Record:
        try:
            data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise RecordError(f"The record is damaged at {place}: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise RecordError("This is not a Guildhall record: it is not JSON text.") from None
        return cls.from_data(data)

    @classmethod
    def from_data(cls, data: object) -> Record:
        if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
            raise RecordError(
                "This is not a Guildhall record: it has no format version, such as 1."
            )
        if data["format"] > FORMAT:
            raise RecordError(
                f"The record has format version {data['format']}, and this Guildhall reads "
                f"up to version {FORMAT}. Upgrade Guildhall to open it."
            )
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = _place(fault["loc"])
            raise RecordError(f"The record is damaged at {place}: {fault['msg']}.") from None

    def to_json(self) -> str:
        """JSON with one card or move a line, so that a change makes a small diff."""
        head = self.model_dump(exclude={"pack", "entries", *(() if self.names else ["names"])})
        lines = [f"{_json(name)}: {_json(value)}" for name, value in head.items()]
        sheets = ",\n".join(f"{_json(name)}: {_list(rows)}" for name, rows in self.pack.items())
        entries = [entry.model_dump(exclude_defaults=True) for entry in self.entries]
        lines += [f'"pack": {{\n{sheets}\n}}', f'"entries": {_list(entries)}']
        return "{\n" + ",\n".join(lines) + "\n}\n"


def _place(location: tuple[int | str, ...]) -> str:
    match location:
        case ("entries", int(index), "by", *_):
            return f'move {index + 1}, where "by" is a seat or "chance"'
        case ("entries", int(index), *_):
            return f"move {index + 1}"
        case ():
            return "'names'"
        case _:
            return repr(".".join(map(str, location))[:80])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _list(items: Iterable[object]) -> str:
    return "[\n" + ",\n".join(f"  {_json(item)}" for item in items) + "\n]"
