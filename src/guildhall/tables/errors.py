"""Why a table refuses. Any other GuildhallError means that the request itself was wrong."""

from guildhall.core.errors import GuildhallError


class NotFound(GuildhallError):
    """There is no such table or link."""


class Forbidden(GuildhallError):
    """The caller does not hold the seat, or is not the host."""


class Conflict(GuildhallError):
    """The table has moved on since the caller saw it."""


class Damaged(GuildhallError):
    """What is stored for one table cannot be played."""


class Unavailable(GuildhallError):
    """The database did not answer or could not write."""


class TooMuch(GuildhallError):
    """A client has used up an allowance."""

    def __init__(self, reason: str, wait: float = 60) -> None:
        super().__init__(reason)
        self.wait = wait
