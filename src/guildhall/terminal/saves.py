"""Records as files."""

import os
import tempfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from guildhall.core.errors import GuildhallError, RecordError
from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.loading import game_of


def open_match(path: Path, secret: int | None = None) -> tuple[Match, list[str]]:
    """With the players' names, if the record has them."""
    try:
        record = Record.from_json(path.read_bytes())
        return Match.resume(game_of(record), record.entries, secret), record.names
    except OSError as error:
        raise GuildhallError(f"Cannot read {path}: {error.strerror}.") from None
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def save_match(match: Match, path: Path, names: Sequence[str] = ()) -> None:
    """Write beside the file and then rename, so that a failure leaves the old save whole."""
    record = match.record().model_copy(update={"names": list(names)})
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8") as file:
                file.write(record.to_json())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise GuildhallError(f"Cannot save to {path}: {error.strerror}.") from None


def refuse_to_overwrite(path: Path) -> None:
    if os.path.lexists(path):
        raise GuildhallError(f"{path} already exists. Choose another name, or --resume it.")


def fresh_path(game_id: str) -> Path:
    """Where a game goes when its player named no file."""
    try:
        folder = user_data_path("guildhall", appauthor=False, ensure_exists=True)
    except OSError:
        folder = Path()
    return folder / f"{game_id}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.json"
