"""The lots made of each trade, by the market's hex, where they could close a loop.

A campaign keeps one ledger for all the parties, and the first rules one for each. Clones share
ledgers, so they are replaced and never edited.
"""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.arrays import zeros
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import Market


def in_use(s: Position) -> dict[int, vec[i64]]:
    return s.commons.ledger if s.tables.rulings.shared_ledger else s.party.ledger


def lots_made(s: Position, where: i64, line: i64) -> i64:
    ledger = in_use(s)
    return ledger[where][line] if where in ledger else i64(0)


def page(s: Position, where: i64, market: Market) -> vec[i64]:
    ledger = in_use(s)
    return ledger[where] if where in ledger else zeros(len(market.trades))


def write(s: Position, where: i64, lots: vec[i64]) -> None:
    ledger = in_use(s).copy()
    ledger[where] = lots
    if s.tables.rulings.shared_ledger:
        s.share().ledger = ledger
    else:
        s.party.ledger = ledger


def close(s: Position, where: i64) -> None:
    """The market is gone, which happens only in a campaign."""
    commons = s.share()
    commons.ledger = {at: lots for at, lots in commons.ledger.items() if at != where}
    commons.slate = [at for at in commons.slate if at != where]
