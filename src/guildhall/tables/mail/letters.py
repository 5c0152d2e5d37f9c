"""What each letter says. A link's letter holds nothing that the asker typed."""

from typing import NamedTuple

from guildhall.core.text import listed
from guildhall.tables import clock
from guildhall.tables.model.pace import Wait, roughly
from guildhall.tables.model.table import Table


class Letter(NamedTuple):
    to: str
    subject: str
    text: str
    stop: str = ""  # The link that unsubscribes.


def confirmation(to: str, site: str, token: str) -> Letter:
    text = f"""\
Someone asked to use this address for their games at {site}.
If that was you, open this link within a day:

{site}/mail/confirm#{token}

You will then be told when it is your turn, and can sign in on any device.

If it was not you, do not open it. Nothing will happen.
"""
    return Letter(to, "Confirm your address for Guildhall", text)


def sign_in(to: str, site: str, token: str) -> Letter:
    text = f"""\
Open this link on the device where you want to play. It works once, within an hour:

{site}/mail/sign-in#{token}

Whoever opens it gets your seats, so do not pass it on.

If you did not ask for it, do nothing. Your games are safe.
"""
    return Letter(to, "Sign in to Guildhall", text)


def notice(to: str, site: str, token: str, table: Table, wait: Wait, warning: bool) -> Letter:
    """It names the game and the players, and tells nothing of the position."""
    title, stop = table.game.title, f"{site}/mail/stop/{token}"
    seats = zip(table.room.seats, table.room.names(), strict=True)
    me = table.room.seats[wait.seat].person
    others = listed([name for seat, name in seats if seat.is_human and seat.person != me])
    subject, time = f"Your turn in {title}", ""
    if wait.overdue:
        time = " Your time has run out, but you can still move."
    elif wait.deadline:
        left = roughly(wait.deadline - clock.now())
        time = f" You have about {left} left." + " After that, they need not wait." * warning
        subject = f"About {left} left for your turn in {title}" if warning else subject
    text = f"""\
It is your turn in {title}, with {others}.{time}

{site}/tables/{table.id}

To get no more of these notices:
{stop}
"""
    return Letter(to, subject, text, stop)
