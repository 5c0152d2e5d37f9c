"""Databases as operators really set them up."""

import asyncio
import logging
from urllib.parse import quote

import psycopg
import pytest
import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.storage.database import Database, sole_server
from guildhall.tables.workers import relay
from guildhall.web import serving
from tests.tables.clients import ok, refused


def administer(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


@pytest.mark.parametrize("password", ["open sesame", "open%20sesame", quote("@ +/%'", safe="")])
def test_any_password_carries_live_updates_and_stays_out_of_the_log(
    open_hall, postgres, caplog, password
):
    url = postgres.new_database().replace("guildhall@", f"guildhall:{password}@")
    caplog.set_level(logging.WARNING)
    ann = open_hall(url).table("march")
    watcher = ann.spectator().at(open_hall(url))

    with watcher.socket() as socket:
        socket.receive_json()
        ann.play("step")
        assert socket.receive_json()["version"] == 1

    assert url.rpartition("/")[2] not in caplog.text
    assert "sesame" not in caplog.text + ann.http.site.database.name


def test_a_bare_at_sign_in_a_password_is_explained_without_showing_it():
    with pytest.raises(GuildhallError, match="%40") as error:
        Database("postgresql://club:open@sesame@127.0.0.1/guildhall")
    assert "sesame" not in str(error.value)


def test_a_sql_ascii_database_keeps_any_text(open_hall, postgres):
    url = postgres.new_database()
    name = f"{url.rpartition('/')[2]}_ascii"
    administer(url, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING SQL_ASCII LOCALE 'C'")
    me = open_hall(f"{url}_ascii").table("march", names=["Zoë 李"])
    ok(me.post("/chat", text="Ça va 🎲"))

    again = me.at(open_hall(f"{url}_ascii"))

    assert (again.look()["names"], again.chat()) == (["Zoë 李"], ["Ça va 🎲"])


def test_serve_warns_of_an_encoding_that_cannot_hold_every_name(postgres, cli, monkeypatch):
    url = postgres.new_database()
    name = f"{url.rpartition('/')[2]}_latin"
    administer(url, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
    monkeypatch.setattr(serving, "run", lambda *_: None)

    assert "encoding" not in cli("serve", "--port", 0, "--database", url).out
    assert "is LATIN1" in cli("serve", "--port", 0, "--database", f"{url}_latin").out


def test_news_arrives_on_an_event_loop_that_cannot_watch_sockets(postgres, monkeypatch):
    """Such is the default one on Windows."""
    url = postgres.new_database()
    listener, speaker = Database(url), Database(url)

    async def hear():
        for name in ("add_reader", "add_writer"):
            monkeypatch.setattr(asyncio.get_running_loop(), name, None)
        heard = asyncio.Queue()
        task = asyncio.create_task(relay.listen(listener, heard.put_nowait, announce))
        try:
            return await asyncio.wait_for(heard.get(), 60)
        finally:
            task.cancel()

    def announce():
        with speaker.writing() as connection:
            speaker.announce(connection, "a table")

    assert asyncio.run(hear()) == "a table"
    listener.close()
    speaker.close()


def test_a_database_that_can_only_be_read_is_not_healthy(open_hall, new_database):
    hall = open_hall(new_database())
    database, me = hall.site.database, hall.table("march")
    freeze = "SET default_transaction_read_only=on" if database.shared else "PRAGMA query_only=ON"
    ok(hall.get("/healthz"))

    @sa.event.listens_for(database.engine, "connect")
    def read_only(connection, _):
        connection.execute(freeze)
        connection.commit()

    database.engine.dispose()

    refused(hall.get("/healthz"), 503, "could not save")
    assert me.look()["version"] == 0


def test_a_second_server_on_one_sqlite_file_is_refused_by_any_name(tmp_path, cli):
    file, alias = tmp_path / "new" / "tables.sqlite3", tmp_path / "alias"
    alias.symlink_to(file)
    with sole_server(str(file)):
        second = cli("serve", "--port", 0, "--database", f"sqlite:///{alias}")

    assert (second.code, "Another Guildhall server" in second.err) == (2, True)
    with sole_server(str(alias)):
        assert not file.exists()
