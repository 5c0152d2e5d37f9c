"""`guildhall serve`, `backup` and `restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from guildhall.cli.common import origin, say_if_interpreted
from guildhall.core.errors import GuildhallError
from guildhall.core.text import count

if TYPE_CHECKING:
    from guildhall.web.settings import Watched

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="GUILDHALL_DATABASE",
        help="A SQLite file or a postgresql:// URL; by default, a file in your data folder.",
    ),
]


def serve(
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where to listen; by default, loopback.")
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    database: DatabaseUrl = None,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="Several need PostgreSQL.")
    ] = 1,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The address to put in links.")
    ] = "",
    lan: Annotated[
        bool, typer.Option("--lan", metavar="", help="Let phones on this network in.")
    ] = False,
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESSES", help="Reverse proxies to trust.")
    ] = "127.0.0.1,::1",
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="Change a limit. Repeat it.")
    ] = None,
    push_service: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Replaces the known push services. Repeat it."),
    ] = None,
    push_contact: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Your e-mail, for push services.")
    ] = "",
    smtp: Annotated[
        str, typer.Option(metavar="URL", envvar="GUILDHALL_SMTP", help="A mail server to send by.")
    ] = "",
    mail_from: Annotated[str, typer.Option(metavar="ADDRESS", help="Whom mail comes from.")] = "",
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=BOT", help="Offer a module:Class or a weights file. Repeat it."),
    ] = None,
    bot_pause: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0, max=10, help="Seconds a bot's move takes at least."),
    ] = 0.6,
    watch: Annotated[
        list[Path] | None,
        typer.Option(metavar="PACK", help="Show a pack anew each time it is saved."),
    ] = None,
    game: Annotated[
        str, typer.Option(metavar="ID", help="Its game, if its columns do not tell.")
    ] = "",
) -> None:
    """Serve the web tables."""
    from guildhall.tables.limits import Limits
    from guildhall.tables.mail.smtp import MailServer
    from guildhall.tables.roster import Roster
    from guildhall.tables.storage.database import Database, read_url, sole_server
    from guildhall.tables.workers.push import KNOWN_SERVICES
    from guildhall.web import serving
    from guildhall.web.settings import Settings

    limits = Limits.read(dict(given.partition("=")[::2] for given in limit or ()))
    Roster.read(bot or ())
    public_url = public_url and origin(public_url, "--public-url")
    if smtp:
        MailServer.read(smtp, mail_from, public_url)
    elif mail_from:
        raise GuildhallError("--mail-from needs --smtp, or GUILDHALL_SMTP.")
    services = tuple(origin(s, "--push-service") for s in push_service or () if s != "none")
    if workers > 1 and read_url(database).get_backend_name() == "sqlite":
        raise GuildhallError("Several workers need PostgreSQL: give --database postgresql://….")
    watched = _watched(watch or [], game, workers)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with serving.listen(host, port) as listener, sole_server(database):
        port = listener.getsockname()[1]
        if lan and not public_url:
            public_url = f"http://{serving.lan_address() if host == '0.0.0.0' else host}:{port}"
        opened = Database(database)
        opened.close()
        say_if_interpreted()
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{here}]' if ':' in here else here}:{port}"
        print(f"Guildhall is at {address}")
        if watched:
            print(f"Your pack is at {address}/watch, and is drawn again each time you save it.")
        if public_url:
            print(f"Friends reach it at {public_url}")
        if lan:
            _print_qr_code(public_url)
        if not opened.holds_any_text:
            print(
                f"The database's encoding is {opened.encoding}, so some names and moves cannot be "
                "saved. Back it up, and restore into one that is UTF8."
            )
        if opened.copy_from_before:
            print(f"The database was upgraded. {opened.copy_from_before} is a copy from before.")
        print(f"Tables are kept in {opened.name}. Stop with Ctrl+C.", flush=True)
        settings = Settings(
            database=database,
            public_url=public_url,
            limits=limits,
            push_services=services if push_service else KNOWN_SERVICES,
            push_contact=push_contact and f"mailto:{push_contact.removeprefix('mailto:')}",
            smtp=smtp,
            mail_from=mail_from,
            bots=tuple(bot or ()),
            bot_pause=bot_pause,
            watched=watched,
        )
        serving.run(settings, listener, workers, proxy)


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    database: DatabaseUrl = None,
) -> None:
    """Copy all tables to one file, even while the server runs."""
    from guildhall.tables.storage.backup import back_up

    print(f"Saved {count(back_up(database, file), 'table')} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    database: DatabaseUrl = None,
) -> None:
    """Fill a new database from a backup."""
    from guildhall.tables.storage import backup

    print(f"Restored {count(backup.restore(file, database), 'table')}.")


def _watched(packs: list[Path], game_id: str, workers: int) -> "Watched | None":
    from guildhall.packs.owners import game_for
    from guildhall.registry import game_type
    from guildhall.web.settings import Watched

    if game_id and not packs:
        raise GuildhallError("--game names the game of a pack, so it needs --watch PACK.")
    if packs and workers > 1:
        raise GuildhallError("--watch needs one worker.")
    if not packs:
        return None
    kind = game_type(game_id) if game_id else game_for(packs)
    return Watched(game=kind.id, packs=tuple(path.absolute() for path in packs))


def _print_qr_code(url: str) -> None:
    import sys

    import segno

    if sys.stdout.isatty():
        segno.make_qr(url).terminal(compact=True)


def register(app: typer.Typer) -> None:
    for command in (serve, backup, restore):
        app.command()(command)
