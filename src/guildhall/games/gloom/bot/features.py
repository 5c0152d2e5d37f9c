"""What the trained evaluation weighs: the seat's family, its best rival's, its hand and the turn.

Points are divided by the doubt that is left, so that they add up as log-odds do.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has, lowest, rest, size
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.bot.evaluate import in_reserve, odds
from guildhall.games.gloom.bot.outlook import Outlook
from guildhall.games.gloom.bot.worth import Worth
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import DEATH, EVENT, FAMILY_SIZE, MODIFIER, NOTHING, REVIVE

_TABLE: Final = (
    "by hand", "lead", "left", "crowd", "own turn", "rival's turn", "moves next",
    "own first action", "rival's first action", "deaths unseen", "dead ahead", "winning now",
)  # fmt: skip
_FAMILY: Final = (
    "living", "last alive", "buried", "deepest", "second deepest", "other misery", "joy", "ripe",
    "deepest has an icon", "perks", "cards", "winning death", "two from winning",
)  # fmt: skip
_HAND: Final = (
    "quality", "a death", "spare deaths", "death on the deepest", "death to win", "best woe",
    "second woe", "best cheer", "events", "revivals", "answers to deaths", "answer to the end",
    "answers to modifiers", "answers to events", "free plays",
)  # fmt: skip
FEATURES: Final = (
    _TABLE
    + tuple([f"{whose} {name}" for whose in ("own", "rival's") for name in _FAMILY])
    + tuple([f"in hand: {name}" for name in _HAND])
)


@mypyc_attr(acyclic=True)
class _Family:
    def __init__(self, position: Position, outlook: Outlook, seat: i64, other: i64) -> None:
        tableau = position.tableau
        self.seat = seat
        self.household = outlook.households[seat]
        self.deepest: i64 = 0
        self.second: i64 = 0
        self.misery: i64 = 0
        self.joy: i64 = 0
        self.has_icon = False
        left = tableau.members[seat] & tableau.living & tableau.stacked
        while left != 0:
            character, left = lowest(left), rest(left)
            misery = -tableau.worth[character]
            self.misery += max(misery, i64(0))
            self.joy += max(-misery, i64(0))
            if not has(tableau.cannot_die, character):
                self.second = max(self.second, min(misery, self.deepest))
                if misery > self.deepest:
                    self.deepest = misery
                    self.has_icon = faces.icon(tableau.faces[character]) != faces.NO_ICON
        ahead = self.household.buried - outlook.households[other].buried
        ahead += float(self.deepest + self.second)
        self.ending = _softened(ahead + 5.0) if self.deepest > 0 else -1.0  # If they died now.
        self.could_win = self.household.living == 1 and self.ending > 0

    def write(self, position: Position, sure: float, row: list[float]) -> None:
        tableau, household = position.tableau, self.household
        row.append(float(household.living))
        row.append(1.0 if household.living == 1 else 0.0)
        row.append(sure * household.buried)
        row.append(sure * float(self.deepest))
        row.append(sure * float(self.second))
        row.append(sure * float(self.misery - self.deepest - self.second))
        row.append(sure * float(self.joy))
        row.append(
            sure * float(size(tableau.members[self.seat] & tableau.living & tableau.miserable))
        )
        row.append(sure if self.has_icon else 0.0)
        row.append(sure * household.perks)
        row.append(sure * float(position.piles.held(self.seat)))
        row.append(self.ending if self.could_win else 0.0)
        row.append(self.ending if household.living == 2 else 0.0)


def measure(position: Position, seat: i64, dials: Dials) -> list[float]:
    outlook, worth = Outlook(position, seat, dials), Worth(position, seat, dials)
    players, rival = position.box.players, outlook.leader
    for other in range(players):
        outlook.households[other].perks += in_reserve(position, worth, other)
    quality, rivals = worth.of_hand(), float(players - 1)
    outlook.households[seat].perks += quality
    own, theirs = _Family(position, outlook, seat, rival), _Family(position, outlook, rival, seat)
    lead, sure = outlook.lead(), 1.0 / (outlook.doubt * rivals)
    ahead = own.household.buried - theirs.household.buried
    opening = tasks.kind(position.task) == tasks.FIRST_ACTION
    row = [
        odds(lead, rivals),
        lead / rivals,
        float(outlook.fewest) / FAMILY_SIZE,
        1.0 - 1.0 / rivals,
        sure if position.turn == seat else 0.0,
        sure if position.turn == rival else 0.0,
        sure if (position.turn + 1) % players == seat else 0.0,
        sure if opening and position.turn == seat else 0.0,
        sure if opening and position.turn == rival else 0.0,
        _deaths_unseen(position, seat) * (1.0 if ahead > 0 else -1.0) * sure,
        _softened(ahead) / float(outlook.fewest),
        1.0 if opening and position.turn == seat and own.could_win and outlook.deaths > 0 else 0.0,
    ]
    own.write(position, sure, row)
    theirs.write(position, sure, row)
    row.append(sure * quality)
    row.append(sure if outlook.deaths > 0 else 0.0)
    row.append(sure * float(max(outlook.deaths - 1, i64(0))))
    row.append(sure * float(own.deepest) if outlook.deaths > 0 else 0.0)
    row.append(1.0 if outlook.deaths > 0 and own.could_win else 0.0)
    _write_modifiers(position, seat, rival, sure, row)
    _write_events(position, seat, theirs.could_win, sure, row)
    return row


def _softened(points: float) -> float:
    return points / (abs(points) + 15.0)


def _deaths_unseen(position: Position, seat: i64) -> float:
    """Their share of the deck and the other hands together, which any seat can count."""
    cards, piles = position.box.cards, position.piles
    deaths: i64 = 0
    for card in position.box.deaths:
        deaths += piles.deck[card]
    unseen = piles.deck_size
    for other in range(position.box.players):
        if other != seat:
            unseen += piles.held(other)
            for held in piles.hands[other]:
                deaths += i64(cards[held].kind == DEATH)
    return float(deaths) / float(max(unseen, i64(1)))


def _write_modifiers(
    position: Position, seat: i64, rival: i64, sure: float, row: list[float]
) -> None:
    """The deepest misery that its two best cards could each make, and the most it could undo."""
    tableau = position.tableau
    woe: i64 = 0
    second: i64 = 0
    cheer: i64 = 0
    for held in position.piles.hands[seat]:
        card = position.box.cards[held]
        if card.kind == MODIFIER:
            cheers = card.is_positive()
            most: i64 = 0
            left = tableau.takers(card) & tableau.members[rival if cheers else seat]
            while left != 0:
                face, left = tableau.faces[lowest(left)], rest(left)
                before, after = faces.points(face), faces.points(card.over(face))
                most = max(most, min(after, i64(0)) - before if cheers else -after)
            if cheers:
                cheer = max(cheer, most)
            else:
                woe, second = max(woe, most), max(second, min(woe, most))
    row.append(sure * float(woe))
    row.append(sure * float(second))
    row.append(sure * float(cheer))


def _write_events(
    position: Position, seat: i64, threatened: bool, sure: float, row: list[float]
) -> None:
    events, revivals, to_deaths, to_modifiers, to_events, free = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    for held in position.piles.hands[seat]:
        card = position.box.cards[held]
        for effect in card.immediate:
            free += sure if tasks.is_free_play(tasks.kind(effect)) else 0.0
        if card.kind == EVENT:
            events += sure if card.answers == NOTHING else 0.0
            revivals += sure if card.deed == REVIVE else 0.0
            to_deaths += sure if card.answers == DEATH else 0.0
            to_modifiers += sure if card.answers == MODIFIER else 0.0
            to_events += sure if card.answers == EVENT else 0.0
    row.append(events)
    row.append(revivals)
    row.append(to_deaths)
    row.append(1.0 if threatened and to_deaths > 0 else 0.0)
    row.append(to_modifiers)
    row.append(to_events)
    row.append(free)
