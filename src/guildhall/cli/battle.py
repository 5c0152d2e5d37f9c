"""`guildhall battle`: resolves Neuroshima Hex positions."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from guildhall.cli.common import AsJson, PackPath, Revision, console, load_pack
from guildhall.core.errors import GuildhallError
from guildhall.core.game import revision_of
from guildhall.packs.decoding import decoded


def register(app: typer.Typer) -> None:
    app.command()(battle)


def battle(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A position in JSON, or one a line. - is stdin.")
    ],
    as_json: AsJson = False,
    pack: PackPath = None,
    revision: Revision = None,
) -> None:
    """Resolve Neuroshima Hex battles, with a reason for every blow."""
    from guildhall.games.neuroshima.calculator.fight import Calculator
    from guildhall.games.neuroshima.calculator.reading import documents
    from guildhall.games.neuroshima.calculator.report import battle_report
    from guildhall.games.neuroshima.game import Neuroshima

    calculator = Calculator(
        load_pack(Neuroshima, pack, revision), revision_of(Neuroshima, revision)
    )
    name = "standard input" if str(file) == "-" else str(file)
    results = []  # All are resolved before any is printed, so a mistake leaves no half answer.
    try:
        for line, position in documents(_read(file)):
            try:
                results.append((line, calculator.resolve(position)))
            except GuildhallError as error:
                raise GuildhallError(f"Line {line}: {error}") from None
        if not results:
            raise GuildhallError("It holds no position.")
    except GuildhallError as error:
        raise GuildhallError(f"{name}: {error}") from None
    for line, result in results:
        if as_json:
            print(json.dumps(result.as_data()))
        else:
            console().print(battle_report(result, f"Line {line}" if len(results) > 1 else ""))


def _read(file: Path) -> str:
    try:
        data = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
    except OSError as error:
        raise GuildhallError(f"It cannot be read: {error.strerror}.") from None
    if (text := decoded(data)) is None:
        raise GuildhallError("It is not text in a known encoding. Save it again in UTF-8.")
    return str(text)
