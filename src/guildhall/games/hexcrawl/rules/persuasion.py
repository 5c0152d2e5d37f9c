"""Social encounters: talk, pay, or else fight or leave."""

from guildhall.games.hexcrawl.rules import effects, facts, fights, odds, rolls
from guildhall.games.hexcrawl.rules.actions import FACE, LEAVE, PAY, TALK, URGE
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import AFTER_ENCOUNTER
from guildhall.games.hexcrawl.rules.tables import WILL


def parleying_moves(s: Position) -> list[int]:
    price = s.meeting.parley().price
    moves: list[int] = [LEAVE if s.meeting.current().foe is None else FACE, TALK]
    if s.party.pools[WILL] > 0:
        moves.append(URGE)
    if price and effects.can_pay(s.party, price, 1):
        moves.append(PAY)
    return moves


def urge(s: Position) -> None:
    """Beforehand, 1 Will buys +1."""
    s.party.adjust(WILL, -1)
    s.meeting.urged += 1
    if s.heard():
        s.report(facts.Urged())


def read_talk(s: Position) -> None:
    parley, foe = s.meeting.parley(), s.meeting.current().foe
    persuaded = rolls.persuasion_margin(s, parley.difficulty, s.dice.total()) >= 0
    if s.heard():
        s.report(facts.Talked(odds.thrown(s), persuaded))
    s.step = AFTER_ENCOUNTER
    effects.take(s, parley.success if persuaded else parley.failure)
    if foe is not None and not persuaded:
        s.meeting.surprised = True
        fights.begin(s, foe)


def pay(s: Position) -> None:
    effects.pay(s.party, s.meeting.parley().price, 1)
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Paid(s.meeting.current().row))
    effects.take(s, s.meeting.parley().success)


def leave(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Left())
