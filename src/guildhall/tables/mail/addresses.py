"""A person's e-mail address: asking for a link, and what each kind of link does."""

import secrets
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from guildhall.tables import clock
from guildhall.tables.commands import identity
from guildhall.tables.errors import Conflict, NotFound, TooMuch
from guildhall.tables.mail.smtp import read_address
from guildhall.tables.service import Tables
from guildhall.tables.storage import people
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.people import Register
from guildhall.tables.storage.schema import addresses, mail_links, outbox
from guildhall.tables.tokens import digest, new_token

Purpose = Literal["confirm", "sign in", "stop"]

LIFETIME: dict[Purpose, int] = {
    "confirm": clock.DAY,
    "sign in": clock.HOUR,
    "stop": 90 * clock.DAY,
}
ASKING_REMEMBERED = 30 * clock.DAY
_UNANSWERED = ((3, clock.HOUR), (5, clock.DAY))  # The most links to one mailbox, in a period.
_TO_A_STRANGER = 5  # In all the time that is remembered.
_SPENT = "This link is incomplete, used or too old. Ask for a new one."


@dataclass(frozen=True)
class Mailbox:
    address: str = ""  # Confirmed.
    notices: bool = False
    unconfirmed: str = ""  # Where the latest link went, while it can still be used.


def mailbox_of(database: Database, person: people.Person | None) -> Mailbox:
    if person is None:
        return Mailbox()
    asked = sa.select(outbox.c.address).where(
        outbox.c.person == person.id,
        outbox.c.address != "",
        outbox.c.made > clock.now() - LIFETIME["confirm"],
    )
    latest = database.rows(asked.order_by(outbox.c.made.desc()).limit(1))
    unconfirmed = latest[0].address if latest else ""
    for row in database.rows(addresses.select().where(addresses.c.person == person.id)):
        return Mailbox(row.address, row.notices, unconfirmed)
    return Mailbox(unconfirmed=unconfirmed)


def ask(database: Database, typed: str, person: str | None, most_per_hour: int) -> None:
    """Queue a link that confirms the address for `person`, or signs in whoever has it already.

    The caller cannot tell whether the address is known here, nor whether a letter goes out.
    """
    address = read_address(typed)
    mailbox = _mailbox(address)

    def queue(connection: sa.Connection) -> None:
        now = clock.now()
        if database.shared:  # Requests that arrive together are counted one after another.
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(int(mailbox[:15], 16))))
        sent = sa.select(outbox.c.made).where(outbox.c.mailbox == mailbox)
        earlier = list(connection.scalars(sent.order_by(outbox.c.made.desc())))
        for most, period in _UNANSWERED:
            if len(earlier) >= most and (wait := earlier[most - 1] + period - now) > 0:
                reason = "Several links have gone to that address. Use one, or try again later."
                raise TooMuch(reason, wait)
        lately = sa.select(sa.func.count()).where(
            outbox.c.mailbox.is_not(None), outbox.c.made > now - clock.HOUR
        )
        if (connection.scalar(lately) or 0) >= most_per_hour:
            raise TooMuch("This server has sent all the links that it may for now.", clock.HOUR)
        known = owner_of(connection, address) is not None
        goes = known or (person is not None and len(earlier) < _TO_A_STRANGER)
        letter = {
            "id": secrets.token_hex(16),
            "kind": "link",
            "made": now,
            "due": now if goes else None,
            "mailbox": mailbox,
            "person": person,
            "address": address if goes or person else "",
        }
        connection.execute(outbox.insert(), letter)

    database.once("ask for a link", queue)


def owner_of(connection: sa.Connection, address: str) -> sa.Row[Any] | None:
    query = addresses.select().where(addresses.c.folded == address.lower())
    return connection.execute(query).first()


def new_link(connection: sa.Connection, purpose: Purpose, person: str, address: str) -> str:
    """Made as its letter leaves, so that no token waits in the outbox."""
    token, expires = new_token(), clock.now() + LIFETIME[purpose]
    link = {"purpose": purpose, "person": person, "address": address, "expires": expires}
    connection.execute(mail_links.insert(), link | {"digest": digest(token)})
    return token


def confirm(database: Database, token: str) -> str:
    """Give the address to the person who asked, and return their id."""

    def use(connection: sa.Connection) -> str:
        link = _spend(connection, token, "confirm")
        forget(connection, link.person)
        row = {"person": link.person, "address": link.address, "folded": link.address.lower()}
        adding = database.insert_if_new(addresses).returning(addresses.c.person)
        if not connection.scalar(adding, row | {"notices": True}):
            raise Conflict("That address was confirmed on another device. Sign in with it instead.")
        return str(link.person)

    return database.once("confirm an address", use)


def sign_in(tables: Tables, token: str, key: str, agent: str) -> str:
    """The device becomes the link's person, whose id is returned."""

    def prove(register: Register, connection: sa.Connection) -> str:
        person, holder = _spend(connection, token, "sign in").person, digest(key)
        owner = register.person_of(holder)
        another = addresses.select().where(addresses.c.person == owner)
        if owner != person and connection.execute(another).first():
            register.detach(holder)  # Two addresses are two people, who share a computer.
        return str(person)

    return identity.sign_in(tables, prove, key, agent).id


def stop_notices(database: Database, token: str) -> None:
    with database.writing() as connection:
        link = connection.execute(mail_links.select().where(*_valid(token, "stop"))).first()
        if link is None:
            raise NotFound("This link is incomplete or too old. Turn notices off on your own page.")
        set_notices(connection, link.person, False)


def set_notices(connection: sa.Connection, person: str, wanted: bool) -> bool:
    """Returns whether the person has an address."""
    change = addresses.update().where(addresses.c.person == person).values(notices=wanted)
    return bool(connection.execute(change).rowcount)


def forget(connection: sa.Connection, person: str) -> None:
    """Delete the person's address, void its links, and stop the letters that have not left."""
    address = connection.scalar(sa.select(addresses.c.address).where(addresses.c.person == person))
    theirs = outbox.c.person == person
    if address:
        theirs |= sa.func.lower(outbox.c.address) == address.lower()
    connection.execute(outbox.update().where(theirs).values(address="", person=None, due=None))
    for table in (addresses, mail_links):
        connection.execute(table.delete().where(table.c.person == person))


def _spend(connection: sa.Connection, token: str, purpose: Purpose) -> sa.Row[Any]:
    """One answer voids the other links like it, and shows that the letters were welcome."""
    spending = mail_links.delete().where(*_valid(token, purpose)).returning(mail_links)
    link = connection.execute(spending).first()
    if link is None:
        raise NotFound(_SPENT)
    alike = mail_links.c.person == link.person, mail_links.c.purpose == purpose
    connection.execute(mail_links.delete().where(*alike))
    connection.execute(outbox.delete().where(outbox.c.mailbox == _mailbox(link.address)))
    return link


def _valid(token: str, purpose: Purpose) -> tuple[sa.ColumnElement[bool], ...]:
    columns = mail_links.c
    return (
        columns.digest == digest(token),
        columns.purpose == purpose,
        columns.expires > clock.now(),
    )


def _mailbox(address: str) -> str:
    """Many hosts ignore dots and a +tag, so each spelling must not get an allowance of its own."""
    name, _, domain = address.lower().rpartition("@")
    return digest(f"{name.partition('+')[0].replace('.', '')}@{domain}")
