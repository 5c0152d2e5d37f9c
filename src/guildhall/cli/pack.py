"""`guildhall pack`: a designer's cards, out to a spreadsheet, back in, and onto paper."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from guildhall.cli.common import AsJson, GameId, PackPath, load_pack, stacked, warn
from guildhall.core.text import count, printable
from guildhall.packs.export import export_pack
from guildhall.packs.reading import read_pack, read_path
from guildhall.registry import game_type

Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="[PATH]", help="A workbook, folder, zip or sheet; by default, the standard pack."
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


def check(
    game: GameId, path: Source = None, pack: PackPath = None, as_json: AsJson = False
) -> None:
    """Read a pack and report everything that is wrong with it."""
    from guildhall.packs.changes import changes
    from guildhall.packs.faces import text_problems

    kind = game_type(game)
    reading = read_path(kind, stacked(kind, pack, path))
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
        if sheet in reading.supplied:
            print(printable(f"{sheet}: {count(len(rows), 'row')} from {reading.supplied[sheet]}"))
    if standard := [sheet for sheet in reading.pack.sheets if sheet not in reading.supplied]:
        print(f"From the standard pack: {', '.join(standard)}")
    if reading.pack.pictures:
        print(count(len(reading.pack.pictures), "picture"))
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
    out: Annotated[Path, typer.Option(help="A .pdf, .png, .svg or .json file; a folder; a .zip.")],
    path: Source = None,
    pack: PackPath = None,
    form: Annotated[
        Literal["pdf", "png", "svg", "tts"] | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="By default, from the ending of --out. tts is for Tabletop Simulator.",
        ),
    ] = None,
    paper: Annotated[
        Literal["a4", "letter", "card"],
        typer.Option(case_sensitive=False, help="A PDF's pages. card is one card a page."),
    ] = "a4",
    bleed: Annotated[
        float, typer.Option(metavar="MM", help="Colour beyond each edge, to be cut off.")
    ] = 0,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="Dots an inch: 300, or 200 for tts.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        typer.Option("--card", metavar="NAME", help="A card, a deck or a pattern. Repeat it."),
    ] = None,
    url: Annotated[
        str, typer.Option(metavar="FOLDER", help="Where Tabletop Simulator will find the sheets.")
    ] = "",
    backs: Annotated[bool, typer.Option(help="Make the backs too.")] = True,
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
    """Make a PDF of the cards and tiles, a picture of each, or decks for Tabletop Simulator."""
    from guildhall.packs.faces import text_problems
    from guildhall.packs.printing import PrintOptions, print_pack
    from guildhall.packs.printing.output import Destination

    kind, to = game_type(game), Destination.of(out, form)
    if to.format == "tts" and not (url or to.is_zip):
        url = to.folder.absolute().as_uri()
    film = transparency or mirror
    options = PrintOptions(
        paper, backs, film, mirror, to.format, bleed, dpi, cards or (), url.strip(), to.stem
    )
    reading = read_path(kind, stacked(kind, pack, path))
    printed = kind(reading.pack)
    printout = print_pack(printed, options, kind(read_pack(kind)) if changed else None)
    written = to.write(printout)
    on_cards = text_problems(printed, [one.card for one in printout.chosen])
    warn([*reading.notes, *reading.warnings, *on_cards])
    print(printable(f"Wrote {written}: {printout.summary()}."))
    print(printable(" ".join(printout.advice)))
