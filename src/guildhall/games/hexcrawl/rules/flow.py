"""The order of a turn: what each step offers, what each move does, and what follows by itself."""

from mypy_extensions import i64

from guildhall.core.packed.axial import beside
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.hexcrawl.rules import (
    actions,
    barter,
    buildings,
    campaign_flow,
    days,
    dice,
    embark,
    encounters,
    exploring,
    facts,
    fights,
    muster,
    paces,
    prepare,
    provisioning,
    recover,
    rumours,
    spoils,
    steps,
)
from guildhall.games.hexcrawl.rules.limits import FLEE_STAMINA, FOUNDERS, MOST_MEMBERS, MOST_SKILLS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import EXPLORED, STAMINA
from guildhall.games.hexcrawl.rules.world import HOME


def moves(s: Position) -> list[int]:
    step = s.step
    if s.interrupt == steps.LUCK:
        return [actions.REROLL, actions.KEEP]
    if step == steps.PLAY_OR_PASS:
        return [actions.PLAY, actions.PASS]
    if step == steps.ABILITIES or step == steps.PROVISIONING:
        return prepare.camp_moves(s)
    if step == steps.PLANNING:
        return prepare.planning_moves(s)
    if step == steps.STEERING:
        return encounters.steering_moves(s)
    if step == steps.BUILDING_PARTY:
        return muster.building_moves(s)
    if step == steps.SELECTING:
        return prepare.selecting_moves(s)
    if step == steps.COUNTING:
        return provisioning.counting_moves(s)
    if step == steps.SHARING:
        return provisioning.sharing_moves(s)
    if step == steps.PAYING:
        return [actions.RATION, actions.HUNGER]
    if step == steps.WORKING:
        return embark.working_moves(s)
    if step == steps.AVOIDING:
        return [actions.AVOID, actions.FACE]
    if step == steps.FIGHTING:
        return fights.fighting_moves(s)
    if step == steps.GROUPING:
        return [actions.GROUP + fewer for fewer in range(s.meeting.loot_dice)]
    if step >= steps.CHOOSING_KNACK:
        return campaign_flow.moves(s)
    return [actions.CHOOSE + slot for slot in range(len(s.party.members))]


def decide(s: Position, action: i64) -> None:
    if action < actions.PARTY:
        _decide_plainly(s, action)
    elif action >= actions.FIRST_ACTIONS:
        campaign_flow.decide(s, action)
    elif action < actions.RECRUIT:
        prepare.select(s, action - actions.PARTY)
    elif action < actions.GO:
        prepare.recruit(s, action - actions.RECRUIT)
    elif action < actions.DIGIT and s.step == steps.HURRYING:
        paces.hurry_to(s, beside(s.turn.destination, action - actions.GO))
    elif action < actions.DIGIT:
        prepare.plan(s, action - actions.GO)
    elif action < actions.WORK:
        s.visit.lots = s.visit.lots * 10 + action - actions.DIGIT
    elif action < actions.ENTRY:
        buildings.work(s, action - actions.WORK)
    elif action < actions.GROUP:
        encounters.steer(s, action - actions.ENTRY)
    elif action < actions.CHOOSE:
        spoils.group(s, action - actions.GROUP + 1)
    elif action < actions.DISMISS:
        recover.choose(s, action - actions.CHOOSE)
    elif action < actions.SHARE:
        muster.dismiss(s, action - actions.DISMISS)
    elif action < actions.HIRE:
        taker = action - actions.SHARE
        provisioning.share(s, taker // MOST_MEMBERS, taker % MOST_MEMBERS)
    elif action < actions.READY_MADE:
        muster.hire(s, action - actions.HIRE)
    elif action < actions.LEARN:
        muster.take_ready_made(s, action - actions.READY_MADE)
    elif action < actions.TRADE:
        _decide_on_skill(s, action)
    elif action < actions.CONSUME:
        provisioning.deal(s, action - actions.TRADE)
    elif action < actions.SPREAD:
        prepare.leave_market(s)
        prepare.consume(s, action - actions.CONSUME)
    else:
        prepare.leave_market(s)
        rumours.spread(s, action - actions.SPREAD)


def _decide_plainly(s: Position, action: i64) -> None:
    if action == actions.PLAY:
        days.take_seat(s)
        prepare.play(s)
    elif action == actions.PASS:
        days.take_seat(s)
        days.sit_out(s)
        if s.heard():
            s.report(facts.Passed())
    elif action == actions.SET_OUT:
        muster.set_out(s)
    elif action == actions.SEVERAL:
        s.step = steps.COUNTING
    elif action == actions.FORAGE:
        s.throw(2, steps.FORAGE_ROLL)
    elif action == actions.RATION:
        prepare.eat_ration(s)
    elif action == actions.HUNGER:
        prepare.go_hungry(s)
    elif action == actions.REROLL:
        dice.reroll(s)
    elif action == actions.KEEP:
        s.interrupt = steps.NOTHING
    elif action == actions.MOVE_ON:
        s.step = steps.MEETING
    elif action == actions.AVOID:
        encounters.avoid(s)
    elif action == actions.FACE and s.step == steps.APPROACHING:
        encounters.enter_site(s)
    elif action == actions.FACE:
        encounters.face(s)
    elif action == actions.FIGHT:
        fights.fight_on(s, False)
    else:
        fights.retreat(s)


def _decide_on_skill(s: Position, action: i64) -> None:
    slot = (action - actions.LEARN) // MOST_SKILLS % MOST_MEMBERS
    index = (action - actions.LEARN) % MOST_SKILLS
    if action < actions.FORGET:
        muster.learn(s, slot, index)
    elif action < actions.USE:
        muster.forget(s, slot, index)
    else:
        prepare.leave_market(s)
        prepare.use(s, slot, index)


def reveals(s: Position, action: i64) -> bool:
    """Looking ahead shows the mover a secret, and spreading a rumour shows everyone one."""
    if action >= actions.FIRST_ACTIONS:
        return campaign_flow.reveals(s, action)
    if action >= actions.SPREAD or s.step == steps.HURRYING:
        return True
    if not (actions.USE <= action < actions.TRADE or action >= actions.CONSUME):
        return False
    twin = s.copy()
    decide(twin, action)
    return twin.deeds[EXPLORED] != s.deeds[EXPLORED]


def settle(s: Position) -> i64:
    """Run on until someone must move, and say who: a seat, CHANCE or GAME_OVER."""
    while s.interrupt <= steps.LUCK:
        if s.interrupt == steps.NOTHING and s.survey.charting:
            exploring.chart_next(s)
        elif s.interrupt == steps.NOTHING and s.sites.rumours_due:
            rumours.listen(s)
        elif s.step == steps.ENDED:
            return GAME_OVER
        elif s.interrupt == steps.NOTHING and s.step >= steps.FIRST_AUTOMATIC:
            _run(s)
        elif s.step == steps.HURRYING and paces.is_stopped(s):
            paces.hurry_to(s, s.turn.destination)
        elif s.turn.cautious:
            _go_cautiously(s)
        else:
            return s.seat
    return CHANCE


def _run(s: Position) -> None:
    step = s.step
    if step == steps.ENDING_TURN:
        days.end_turn(s)
    elif step == steps.WEATHER_ROLL:
        days.read_weather(s)
    elif step == steps.LOST_ROLL:
        prepare.plan(s, s.dice.total() - 1)
    elif step == steps.FORAGE_ROLL:
        prepare.read_forage(s)
    elif step == steps.EMBARKING:
        paces.embark(s)
    elif step == steps.SCOUTING_ROLL:
        embark.read_scouting(s)
    elif step == steps.ARRIVING:
        embark.arrive(s)
    elif step == steps.SETTLING:
        embark.settle(s)
    elif step == steps.MEETING:
        encounters.begin(s)
    elif step == steps.ENCOUNTER_ROLL:
        encounters.read_encounter(s)
    elif step == steps.COMBAT_ROLL:
        fights.read_combat(s)
    elif step == steps.SPOILS_ROLL:
        spoils.read_spoils(s)
    elif step == steps.LOOT_ROLL:
        spoils.read_loot(s)
    elif step == steps.AFTER_ENCOUNTER:
        encounters.move_on(s)
    elif step == steps.RECOVERING:
        recover.recover(s)
    elif step == steps.WOUNDS_ROLL or step == steps.EXHAUSTION_ROLL:
        recover.read_peril(s)
    elif step != steps.SETTING_UP:
        campaign_flow.run(s)
    elif not rumours.hide_next_site(s):
        s.survey.charting = 0 if s.tables.drawn_map else HOME
        if provisioning.can_shift(s):
            s.throw(1, steps.SHIFT_ROLL)
        else:
            days.dawn(s)


def _go_cautiously(s: Position) -> None:
    """Skip 'em, in mid-turn: no trade, retreat from a fight, pay a ration."""
    step, party = s.step, s.party
    if s.interrupt == steps.LUCK:
        decide(s, actions.KEEP)
    elif step == steps.BUILDING_PARTY and len(party.members) >= FOUNDERS:
        muster.set_out(s)
    elif step <= steps.PLANNING and s.turn.destination == 0:
        days.sit_out(s)  # Nothing is under way, so the party sits the turn out.
    elif step == steps.SHARING:
        provisioning.share(
            s, s.own_parties().index(party), s.visit.pp_to_share % len(party.members)
        )
    elif step <= steps.PAYING:
        s.visit.lots = 0
        decide(s, actions.RATION if party.goods[s.tables.ration] > 0 else actions.HUNGER)
    elif step == steps.STEERING:
        decide(s, actions.ENTRY + _safest_entry(s))
    elif step == steps.FIGHTING:
        options = moves(s)
        can_flee = actions.FLEE in options and party.pools[STAMINA] > FLEE_STAMINA
        way_out = actions.FLEE if can_flee else actions.RETREAT
        decide(s, way_out if way_out in options else actions.FIGHT)
    elif step == steps.OFFERING or step == steps.PRICING:
        barter.close(s)
    elif step == steps.DISPUTING:
        encounters.nightfall(s)  # Nobody's absence should bring on a schism.
    elif step == steps.APPROACHING:
        decide(s, actions.LEAVE)
    else:  # Build nothing, avoid the hazard, take loot die by die; the last to join suffers.
        options = moves(s)
        decide(s, options[-1] if steps.MOURNING <= step <= steps.FALTERING else options[0])


def _safest_entry(s: Position) -> i64:
    """The line rolled, unless it is a fight that scouting can steer round."""
    table = s.terrain(s.party.where).encounters
    if table[s.dice.total() - 1].foe is not None:
        for action in encounters.steering_moves(s):
            if action != actions.LAY_LOW and table[action - actions.ENTRY].foe is None:
                return action - actions.ENTRY
    return s.dice.total() - 1


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    rumours.redeal(s, seat, rng)
    if s.tables.campaign:
        campaign_flow.redeal(s, seat, rng)
