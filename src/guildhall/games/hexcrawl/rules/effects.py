"""What encounters, loot, abilities and goods do to the active party."""

from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.limits import MOST_PP
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.rumours import unheard
from guildhall.games.hexcrawl.rules.steps import PLANNING
from guildhall.games.hexcrawl.rules.tables import (
    BOOST,
    CHANGE_GOOD,
    CHANGE_POOL,
    GAIN_PP,
    GET_LOST,
    HEAR_RUMOUR,
    LOOK,
    SHAKE_OFF,
    Effect,
    changed,
    clamp,
)
from guildhall.games.hexcrawl.rules.world import NEAR_BEACON, SEEN
from guildhall.games.hexcrawl.text import camp as story


def take(s: Position, effects: list[Effect]) -> None:
    party = s.party
    for effect in effects:
        kind, what, amount = effect.kind, effect.what, effect.amount
        if kind == CHANGE_GOOD:
            amount = party.stock(what, amount)
        elif kind == CHANGE_POOL:
            amount = party.adjust(what, amount)
        elif kind == GET_LOST:
            party.lost = s.world.cell(party.where) & NEAR_BEACON == 0
        elif kind == HEAR_RUMOUR:
            s.rumours_due += 1
        elif kind == GAIN_PP:
            party.pp = clamp(party.pp + amount, 0, MOST_PP)
        elif kind == BOOST:
            s.boost = changed(s.boost, what, s.boost[what] + amount)
        elif kind == SHAKE_OFF:
            if not s.wandering or s.destination == party.where:
                continue
            s.wandering = False
            s.step = PLANNING
        else:
            explore(s, s.destination)
        if s.log is not None:
            story.affected(s, kind, what, amount)


def would_help(s: Position, effects: list[Effect]) -> bool:
    """Whether an ability would do anything. One that would not is not offered."""
    party = s.party
    for effect in effects:
        if effect.kind == CHANGE_POOL:
            helps = effect.amount > 0 and party.pools[effect.what] < party.most[effect.what]
        elif effect.kind == SHAKE_OFF:
            helps = s.wandering and s.destination != party.where
        elif effect.kind == LOOK:
            helps = s.world.cell(s.destination) & SEEN == 0
        elif effect.kind == HEAR_RUMOUR:
            helps = unheard(s) != 0
        else:
            helps = True
        if helps:
            return True
    return False
