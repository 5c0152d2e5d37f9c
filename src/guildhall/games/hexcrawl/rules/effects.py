"""What encounters, loot, abilities and goods do to the active party."""

from mypy_extensions import i64

from guildhall.games.hexcrawl.rules import coals, facts, information
from guildhall.games.hexcrawl.rules.exploring import explore
from guildhall.games.hexcrawl.rules.limits import MOST_REPUTATION
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.rumours import unheard
from guildhall.games.hexcrawl.rules.steps import PLANNING
from guildhall.games.hexcrawl.rules.tables import (
    BOOST,
    BURY,
    CHANGE_GOOD,
    CHANGE_POOL,
    GAIN_INFORMATION,
    GAIN_ITEM,
    GAIN_PP,
    GET_LOST,
    GREAT_DEED,
    HEAR_RUMOUR,
    LEAD,
    LOOK,
    LOOT_DICE,
    REPUTATION,
    SHAKE_OFF,
    Effect,
    changed,
)


def take(s: Position, effects: list[Effect], again: bool = False) -> None:
    """`again` is for an ability that is repeated, whose boost does not stack with itself."""
    party = s.party
    for effect in effects:
        kind, what, amount = effect.kind, effect.what, effect.amount
        if kind == CHANGE_GOOD:
            amount = party.stock(what, amount)
            if what == s.tables.coal and amount > 0:
                coals.take(s, amount)
        elif kind == CHANGE_POOL:
            amount = party.adjust(what, amount)
        elif kind == GET_LOST:
            party.lost = not s.world.is_near_beacon(party.where)
        elif kind == HEAR_RUMOUR:
            s.sites.rumours_due += 1
            s.sites.quest_rumour_due = s.sites.quest_rumour_due or what == LEAD
        elif kind == GAIN_PP:
            party.earn(amount)
        elif kind == BURY:
            kind, amount, party.unburied = GAIN_PP, party.unburied, 0
            party.earn(amount)
        elif kind == REPUTATION:
            most = i64(MOST_REPUTATION) if what == GREAT_DEED else s.tables.house.common_fame
            amount = party.repute(amount, most)
        elif kind >= GAIN_INFORMATION:
            _find(s, effect)
            continue
        elif kind == BOOST:
            if again:
                continue
            s.turn.boost = changed(s.turn.boost, what, s.turn.boost[what] + amount)
        elif kind == SHAKE_OFF:
            if not s.turn.wandering or s.turn.destination == party.where:
                continue
            s.turn.wandering = False
            s.step = PLANNING
        else:
            explore(s, s.turn.destination)
        if s.heard():
            s.report(facts.Affected(kind, what, amount, party.lost))


def _find(s: Position, effect: Effect) -> None:
    if effect.kind == LOOT_DICE:
        s.meeting.loot_dice += effect.amount
    elif effect.kind == GAIN_ITEM:
        item = s.tables.items[effect.what]
        kept = s.party.has_room_for(item)
        if kept:
            s.party.pack(item)
        if s.heard():
            s.report(facts.FoundItem(item.row, kept))
    else:
        information.learn(s, effect.what)


def change_pool(s: Position, pool: i64, amount: i64) -> None:
    amount = s.party.adjust(pool, amount)
    if s.heard():
        s.report(facts.Affected(CHANGE_POOL, pool, amount, s.party.lost))


def change_good(s: Position, good: i64, amount: i64) -> None:
    take(s, [Effect(CHANGE_GOOD, good, amount)])


def can_pay(party: Party, price: list[Effect], times: i64) -> bool:
    for part in price:
        held = party.goods[part.what] if part.kind == CHANGE_GOOD else party.pools[part.what]
        if held < part.amount * times:
            return False
    return True


def pay(party: Party, price: list[Effect], times: i64) -> None:
    for part in price:
        if part.kind == CHANGE_GOOD:
            party.stock(part.what, -part.amount * times)
        else:
            party.adjust(part.what, -part.amount * times)


def would_help(s: Position, effects: list[Effect], again: bool = False) -> bool:
    """Whether an ability would do anything. One that would not is not offered."""
    party = s.party
    for effect in effects:
        if effect.kind == CHANGE_POOL:
            helps = effect.amount > 0 and party.pools[effect.what] < party.most[effect.what]
        elif effect.kind == SHAKE_OFF:
            helps = s.turn.wandering and s.turn.destination != party.where
        elif effect.kind == LOOK:
            helps = not s.world.is_explored(s.turn.destination)
        elif effect.kind == HEAR_RUMOUR:
            helps = unheard(s) != 0
        elif effect.kind == BURY:
            helps = party.unburied > 0
        elif effect.kind == REPUTATION:
            helps = effect.amount > 0 and party.reputation < s.tables.house.common_fame
        else:
            helps = effect.kind != BOOST or not again
        if helps:
            return True
    return False
