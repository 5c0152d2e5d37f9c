"""`guildhall pack`: a designer's cards, out to a spreadsheet, back in, and onto paper."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from guildhall.cli.common import AsJson, GameId, PackPath, load_pack, warn
from guildhall.core.text import count, printable
from guildhall.packs.export import check_replaceable, export_pack, save
from guildhall.packs.reading import read_pack, read_path
from guildhall.registry import game_type

Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="[PATH]", help="A workbook, a folder or one sheet; by default, the standard pack."
    ),
]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Export, check and print a game's cards.", no_args_is_help=True)
    group.command()(export)
    group.command()(check)
    group.command("print")(print_cards)
    app.add_typer(group, name="pack")


def export(
    game: GameId,
    path: Annotated[Path, typer.Argument(help="An .xlsx workbook, or a folder for CSV files.")],
    pack: PackPath = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
) -> None:
    """Write a game's cards as a spreadsheet to edit."""
    kind = game_type(game)
    export_pack(kind, load_pack(kind, pack), path, overwrite=force)
    print(printable(f"Wrote {path}. Edit it, then run: guildhall pack check {game} {path}"))


def check(game: GameId, path: Source = None, as_json: AsJson = False) -> None:
    """Read a pack and report everything that is wrong with it."""
    from guildhall.packs.changes import changes
    from guildhall.packs.faces import text_problems

    kind = game_type(game)
    reading = read_path(kind, path)
    on_cards = text_problems(kind(reading.pack))
    warnings = [*reading.warnings, *on_cards]
    warn([*reading.notes, *warnings])
    if as_json:
        # Nothing here depends on how the file was saved.
        told = [
            {"sheet": w.sheet, "entry": w.row, "column": w.column, "message": w.message}
            for w in reading.warnings
        ]
        told += [{"sheet": "", "entry": None, "column": "", "message": str(w)} for w in on_cards]
        print(json.dumps({"game": game, "sheets": reading.pack.contents(), "warnings": told}))
        return
    for sheet, rows in reading.pack.sheets.items():
        source = reading.supplied.get(sheet, "the standard pack")
        print(printable(f"{sheet}: {count(len(rows), 'row')} from {source}"))
    found = changes(read_pack(kind), reading.pack)
    for change in found[:20]:
        print(printable(f"  {change}"))
    if found[20:]:
        print(f"  and {count(len(found) - 20, 'more change')} from the standard pack")
    print(
        f"The pack can be played{', with ' + count(len(warnings), 'warning') if warnings else ''}."
    )


def print_cards(
    game: GameId,
    out: Annotated[Path, typer.Option(help="The PDF to write.")],
    path: Source = None,
    pack: PackPath = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
    backs: Annotated[bool, typer.Option(help="Follow each page with its backs.")] = True,
    transparency: Annotated[
        bool, typer.Option("--transparency", help="Lay see-through cards out for clear film.")
    ] = False,
    mirror: Annotated[
        bool, typer.Option("--mirror", help="Mirror the film, to put its ink underneath.")
    ] = False,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only cards that differ from the standard pack.")
    ] = False,
) -> None:
    """Make a PDF of the cards and tiles, at true size, with crop marks."""
    from guildhall.packs.printing import PrintOptions, print_pack

    kind = game_type(game)
    check_replaceable(out, b"%PDF")
    reading = read_path(kind, path or pack)
    options = PrintOptions(paper, backs, transparency or mirror, mirror)
    printed = print_pack(kind(reading.pack), options, kind(read_pack(kind)) if changed else None)
    save({out: printed.pdf})
    warn([*reading.notes, *reading.warnings, *printed.problems])
    print(
        printable(f"Wrote {out}: {count(printed.cards, 'card')} on {count(printed.pages, 'page')}.")
    )
    print(printed.advice)
