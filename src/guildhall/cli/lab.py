"""`guildhall lab`: balance studies."""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from guildhall.bots.specs import BotSpec, parse_bots
from guildhall.cli import common
from guildhall.cli.common import AsJson, GameId, Options, PackPath, Players, Scheduler, Workers
from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.text import printable
from guildhall.packs.reading import is_expansion
from guildhall.registry import game_type

if TYPE_CHECKING:
    from guildhall.lab.batches import Method
    from guildhall.lab.runner import Runner
    from guildhall.lab.study import Study

Bot = Annotated[str, typer.Option(help="Who plays: a level, LEVEL:ITERATIONS or module:Class.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same numbers.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Stop a game after this many decisions.")]
Out = Annotated[
    Path | None, typer.Option(help="The .html page, or a folder for it. JSON and CSV go beside it.")
]
Site = Annotated[str, typer.Option(metavar="URL", help="Where the page's games open.")]
_HERE = "http://127.0.0.1:8000"


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Study a game's balance with bots.", no_args_is_help=True)
    for command in (report, compare, tune):
        group.command()(command)
    app.add_typer(group, name="lab")


def report(
    game_id: GameId,
    pack: PackPath = None,
    players: Players = None,
    option: Options = None,
    revision: common.Revision = None,
    games: Annotated[int, typer.Option(min=2, help="How many games to play.")] = 1000,
    bot: Bot = "easy",
    skill: Annotated[
        str, typer.Option(metavar="A,B", help="Bots from weak to strong, to measure skill.")
    ] = "random,easy,normal",
    skill_games: Annotated[
        int | None,
        typer.Option(min=0, help="Games for each of those; by default, a twentieth of --games."),
    ] = None,
    seed: Seed = 1,
    limit: Limit = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    site: Site = _HERE,
    as_json: AsJson = False,
) -> None:
    """Report win rates, game length, the worth of skill and each card's effect."""
    game = common.load_game(game_id, players, option, pack, revision)
    method = _method(game, bot, seed, limit, option)
    each = max(min(games, 10), games // 20) if skill_games is None else skill_games
    ladder = parse_bots(skill) if each else []

    def study(runner: "Runner") -> "Study":
        from guildhall.lab.report import report

        return report(runner, game, method, games, ladder, each)

    _run(study, _page(out, game, "report"), site, workers, scheduler, as_json)


def compare(
    game_id: GameId,
    packs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[BEFORE] [AFTER]", help="With one, BEFORE is --pack or the standard pack."
        ),
    ] = None,
    with_option: Annotated[
        list[str] | None, typer.Option("--with", metavar="K=V", help="An option for AFTER alone.")
    ] = None,
    pack: PackPath = None,
    players: Players = None,
    option: Options = None,
    revision: common.Revision = None,
    games: Annotated[int, typer.Option(min=2, help="How many deals both sides play.")] = 1000,
    bot: Bot = "easy",
    seed: Seed = 1,
    other_seed: Annotated[int | None, typer.Option(help="Give AFTER deals of its own.")] = None,
    limit: Limit = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    site: Site = _HERE,
    as_json: AsJson = False,
) -> None:
    """Test two packs, or two sets of options, on the same deals."""
    if not (packs or with_option or other_seed is not None):
        raise GuildhallError("Name a pack to compare, or an option, as in --with NAME=VALUE.")
    both = [*(option or ()), *(with_option or ())]
    old, new = _sides(game_type(game_id), pack or [], packs or [])
    after = common.load_game(game_id, players, both, new, revision)
    cards = after.pack if old == new else common.load_pack(type(after), old, revision)
    try:
        before = type(after)(cards, players, common.parse_options(option), revision)
    except GuildhallError as error:
        raise GuildhallError(
            f"Before the change: {error} An option for the new pack alone goes in --with."
        ) from None
    method = _method(before, bot, seed, limit, both)

    def study(runner: "Runner") -> "Study":
        from guildhall.lab.compare import compare

        return compare(runner, before, after, method, games, other_seed)

    _run(study, _page(out, before, "compare"), site, workers, scheduler, as_json)


def tune(
    game_id: GameId,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NUMBER=LOW..HIGH",
            help="SHEET/ROW/COLUMN, an option, or SHEET/*/COLUMN to add to every row. Repeat it.",
        ),
    ],
    target: Annotated[
        str,
        typer.Option(help="Such as 60%, SIDE=50%, length=80, CARD/use=30% or CARD/effect=+5."),
    ],
    save: Annotated[
        Path | None, typer.Option(help="The new pack; by default, a workbook beside the page.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a pack that exists.")] = False,
    pack: PackPath = None,
    players: Players = None,
    option: Options = None,
    revision: common.Revision = None,
    trials: Annotated[int, typer.Option(min=1, max=1000, help="How many settings to try.")] = 20,
    games: Annotated[int, typer.Option(min=2, help="Games for each trial.")] = 200,
    confirm: Annotated[
        int | None, typer.Option(min=2, help="Fresh deals for the best; by default, twice --games.")
    ] = None,
    bot: Bot = "easy",
    seed: Seed = 1,
    limit: Limit = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    out: Out = None,
    site: Site = _HERE,
    as_json: AsJson = False,
) -> None:
    """Move chosen numbers toward a target, confirm on fresh deals, and write the new pack."""
    from guildhall.lab.knobs import read_knob
    from guildhall.lab.targets import Target
    from guildhall.lab.tune import tune
    from guildhall.packs.export import export_pack, export_targets

    game = common.load_game(game_id, players, option, pack, revision)
    method = _method(game, bot, seed, limit, option)
    knobs, goal = [read_knob(game, text) for text in vary], Target.parse(game, target)
    page = _page(out, game, "tune")
    new_pack = save or page.with_suffix(".xlsx")
    if game.sheets:
        export_targets(type(game), new_pack, overwrite=force)

    def study(runner: "Runner") -> "Study":
        found, tuned = tune(runner, game, method, knobs, goal, trials, games, confirm or 2 * games)
        if game.sheets:
            export_pack(type(game), tuned.pack, new_pack, overwrite=force)
            print(printable(f"Wrote the new pack to {new_pack}."), file=sys.stderr)
        return found

    _run(study, page, site, workers, scheduler, as_json)


def _sides(kind: type[Game], beneath: list[Path], packs: list[Path]) -> list[list[Path]]:
    """The stacks before and after. Whole sheets take the place of those of `--pack`."""
    if len(packs) > 2:
        raise GuildhallError(f"A comparison takes two packs, not {len(packs)}.")
    stacks = [
        [*beneath, top] if any(is_expansion(kind, path) for path in (*beneath, top)) else [top]
        for top in packs
    ]
    return [beneath, beneath, *stacks][-2:]


def _method(
    game: Game, bot: str, seed: int, limit: int | None, options: list[str] | None
) -> "Method":
    from guildhall.lab.batches import Method, mixable

    fixed = common.parse_options(options)
    mixed = tuple(name for name in mixable(game) if name not in fixed)
    return Method(BotSpec.parse(bot), seed, mixed, limit)


def _page(out: Path | None, game: Game, study: str) -> Path:
    from guildhall.packs.saving import check_replaceable

    page = out or Path()
    if page.suffix.lower() not in (".html", ".htm"):
        page /= f"{game.id}-{study}.html"
    # With `--pack cards.csv --out cards.html`, the figures would land on the cards.
    check_replaceable(page.with_suffix(".csv"), b"section,label,")
    check_replaceable(page.with_suffix(".json"), b'{\n "study"')
    return page


def _run(
    study: Callable[["Runner"], "Study"],
    page: Path,
    site: str,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    from guildhall.lab.examples import recorded
    from guildhall.lab.progress import Shown
    from guildhall.lab.runner import runner
    from guildhall.lab.workers import RESUME

    site = common.origin(site, "--site")
    common.say_if_interpreted()
    typed = sys.argv[1:]
    command = shlex.join(["guildhall", *typed]) if typed[:1] == ["lab"] else ""
    try:
        with (
            common.progress_bar(refreshes=4, redirect_stdout=False) as bar,
            runner(page.with_suffix(".progress"), workers, scheduler, Shown(bar)) as running,
        ):
            found = study(running)
            from guildhall.lab.output import write_study

            data = write_study(found, recorded(running, found.findings), page, site, command)
    except KeyboardInterrupt:
        print(f"Stopped. The games so far are kept. {RESUME}", file=sys.stderr)
        raise typer.Exit(130) from None
    print(data if as_json else "\n".join(map(printable, found.findings)))
    print(printable(f"Wrote {page}, with JSON, CSV and its games beside it."), file=sys.stderr)
