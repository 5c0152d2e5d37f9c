"""`flow`, for the steps and moves that only a campaign has."""

from mypy_extensions import i64

from guildhall.core.bits import lowest
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import (
    barter,
    buildings,
    crisis,
    days,
    disputes,
    encounters,
    fights,
    information,
    muster,
    paces,
    persuasion,
    prepare,
    provisioning,
    rumours,
    stall,
    steps,
    towns,
)
from guildhall.games.hexcrawl.rules.limits import MOST_PLAYERS
from guildhall.games.hexcrawl.rules.position import Position


def moves(s: Position) -> list[int]:
    step = s.step
    if step == steps.PACING:
        return paces.pacing_moves(s)
    if step == steps.HURRYING:
        return paces.hurrying_moves(s)
    if step == steps.PARLEYING:
        return persuasion.parleying_moves(s)
    if step == steps.APPROACHING:
        return [a.FACE, a.LEAVE]
    if step == steps.OFFERING:
        selling = barter.in_hand(s).verb == a.SELL
        return stall.listing_moves(s) if selling else barter.offering_moves(s)
    if step == steps.PRICING:
        return [a.PRICE, a.PRICE + 1, a.PRICE + 2]
    if step == steps.DISPUTING:
        return disputes.disputing_moves(s)
    if step == steps.PLEADING:
        return disputes.pleading_moves(s)
    return muster.knack_moves(s)


def decide(s: Position, action: i64) -> None:
    if action < a.CAMP:
        _decide_plainly(s, action)
    elif action < a.KNACK:
        paces.camp(s, action - a.CAMP)
    elif action < a.STAKE:
        muster.take_knack(s, action - a.KNACK)
    elif action < a.PRICE:
        disputes.stake(s, action - a.STAKE)
    elif action < a.USE_ITEM:
        stall.put_up(s, action - a.PRICE)
    elif action < a.BUY_ITEM and s.step == steps.PACING:
        paces.recall(s, action - a.USE_ITEM)
    elif action < a.BUY_ITEM:
        fights.use_item(s, action - a.USE_ITEM)
    elif action < a.BUY_LOT:
        stall.buy_item(s, action - a.BUY_ITEM)
    elif action < a.ACTIVITY:
        stall.buy(s, action - a.BUY_LOT)
    elif action < a.STORE:
        towns.do(s, action - a.ACTIVITY)
    elif action < a.GIVE:
        buildings.store(s, action - a.STORE)
        if s.step == steps.WORKING:
            s.step = steps.SETTLING
    elif action < a.ASK:
        barter.begin(s, a.GIVE, action - a.GIVE)
    elif action < a.AGREE:
        barter.begin(s, a.ASK, action - a.ASK)
    elif action < a.REFUSE:
        barter.answer(s, action - a.AGREE, True)
    elif action < a.TELL:
        barter.answer(s, action - a.REFUSE, False)
    elif action < a.THING:
        prepare.leave_market(s)
        rumours.tell(s, (action - a.TELL) // MOST_PLAYERS, (action - a.TELL) % MOST_PLAYERS)
    elif barter.in_hand(s).verb == a.SELL:
        stall.choose(s, (action - a.THING) // a.AMOUNTS, (action - a.THING) % a.AMOUNTS)
    else:
        barter.make(s, (action - a.THING) // a.AMOUNTS, (action - a.THING) % a.AMOUNTS)


def _decide_plainly(s: Position, action: i64) -> None:
    if action == a.MARCH:
        paces.march(s)
    elif action == a.HURRY:
        paces.hurry(s)
    elif action == a.LAY_LOW:
        encounters.lay_low(s)
    elif action == a.LEAVE and s.step == steps.APPROACHING:
        encounters.nightfall(s)
    elif action == a.LEAVE:
        persuasion.leave(s)
    elif action == a.TALK:
        s.throw(2, steps.PLEA_ROLL if s.step == steps.PLEADING else steps.TALK_ROLL)
    elif action == a.URGE:
        persuasion.urge(s)
    elif action == a.PAY:
        persuasion.pay(s)
    elif action == a.DARE:
        fights.fight_on(s, True)
    elif action == a.FLEE:
        fights.flee(s)
    elif action == a.BACK_WAY:
        fights.take_back_way(s)
    elif action == a.ADJOURN:
        disputes.adjourn(s)
    elif action == a.LURE:
        prepare.leave_market(s)
        crisis.lure(s)
    elif action == a.TRUST:
        barter.change_trust(s)
    else:
        barter.begin(s, a.SELL, -1)


def run(s: Position) -> None:
    step = s.step
    if step == steps.OPENING_DAY:
        days.open_day(s)
    elif step == steps.CAMP_ROLL:
        encounters.read_camp(s)
    elif step == steps.VARIANT_ROLL:
        fights.read_variant(s)
    elif step == steps.SHIFT_ROLL:
        provisioning.read_shift(s)
        s.step = steps.EMBARKING
        if s.calendar.day == 0:
            days.dawn(s)
    elif step == steps.STRANGER_ROLL:
        stall.read_stranger(s)
        crisis.stir(s)
    elif step == steps.TALE_ROLL:
        rumours.read_tale(s)
        s.step = steps.SETTLING
    elif step == steps.ACTIVITY_ROLL:
        towns.read_activity(s)
    elif step == steps.TALK_ROLL:
        persuasion.read_talk(s)
    elif step == steps.PLEA_ROLL:
        disputes.read_plea(s)
    elif step == steps.VERDICT_ROLL:
        disputes.read_verdict(s)
    elif step == steps.LURE_ROLL:
        crisis.read_lure(s)
    elif step == steps.WAKING_ROLL:
        crisis.wake(s, s.dice.total() - 1)
    else:
        crisis.prowl(s, s.dice.total() - 1)


def reveals(s: Position, action: i64) -> bool:
    """Whether the move may show someone a hex, a rumour or an Information that was hidden."""
    if action in (a.HURRY, a.ADJOURN, a.BACK_WAY) or a.TELL <= action < a.THING:
        return True
    if a.BUY_LOT <= action < a.ACTIVITY:
        return s.commons.lots[action - a.BUY_LOT].thing >= a.AN_INFORMATION
    if a.AGREE <= action < a.REFUSE:
        return s.commons.asks[action - a.AGREE].thing >= a.AN_INFORMATION
    return action >= a.THING + a.AN_INFORMATION * a.AMOUNTS


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    information.redeal(s, seat, rng)
    offer = s.offer
    if offer is not None and offer.thing >= a.AN_INFORMATION and seat != s.seat:
        stall.choose(s, a.AN_INFORMATION + lowest(information.held_by(s, s.party)), 1)
