"""Which rule forbids a move. Nothing here may depend on a secret of another seat."""

from guildhall.core.bits import has
from guildhall.core.sentences import sentence, who
from guildhall.games.hexcrawl.pack.effects import COST
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import flow, limits, provisioning, steps
from guildhall.games.hexcrawl.rules.buildings import has_room
from guildhall.games.hexcrawl.rules.limits import MOST_SKILLS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import WITS
from guildhall.games.hexcrawl.text import campaign_refusals
from guildhall.games.hexcrawl.text.notation import split

_CAMP = (steps.PROVISIONING, steps.ABILITIES)
_NOW = {
    steps.PLAY_OR_PASS: "A turn starts with Play or Pass.",
    steps.SELECTING: "Select one of your parties first.",
    steps.BUILDING_PARTY: "Building a party takes the whole turn.",
    steps.PLANNING: "Planning comes first: choose an adjacent hex.",
    steps.PROVISIONING: "Now the party may trade, use abilities, and then forage or eat.",
    steps.COUNTING: "Give a quantity that the party can pay for, and then the trade.",
    steps.SHARING: "Share out the Market Collapse’s PP among your characters first.",
    steps.ABILITIES: "Now the party may use abilities, and then forage or eat.",
    steps.PAYING: "Foraging failed, so the party must eat a ration or lose 2 Stamina.",
    steps.WORKING: "Work on a building, or move on.",
    steps.STEERING: "Add or subtract the whole scouting bonus, or keep the roll.",
    steps.AVOIDING: "Spend Wits to avoid the encounter, or face it.",
    steps.FIGHTING: "Fight another round, or retreat.",
    steps.GROUPING: "Group the loot dice that are left into a roll.",
    steps.MOURNING: "Choose which character dies.",
    steps.FALTERING: "Choose whose skills stop until Will returns.",
    **campaign_refusals.NOW,
}


def near_misses(s: Position) -> list[int]:
    if s.interrupt == steps.LUCK:
        return []
    tries: list[int] = []
    skills = [
        (slot * MOST_SKILLS + index, has(member.skills, index), bool(skill.uses))
        for slot, member in enumerate(s.party.members)
        for index, skill in enumerate(member.calling.skills)
    ]
    if s.step == steps.BUILDING_PARTY and s.tables.only_ready_made:
        return []
    if s.step in (*_CAMP, steps.BUILDING_PARTY):
        tries += [a.HIRE + row for row in range(len(s.tables.callings))]
        tries += [a.LEARN + n for n, known, _ in skills if not known]
    if s.step in (*_CAMP, steps.PLANNING):
        tries += [a.GO + way for way in range(6)]
        tries += [a.FORAGE, a.RATION]
        tries += [a.USE + n for n, known, active in skills if known and active]
        tries += [a.CONSUME + good for good in s.tables.usable if s.party.goods[good]]
    if s.step in (*_CAMP, steps.PLANNING, steps.COUNTING):
        place = s.world.place(s.party.where)
        if place is not None and place.market is not None:
            tries += [a.TRADE + line for line in range(len(place.market.trades))]
    elif s.step == steps.BUILDING_PARTY:
        tries.append(a.SET_OUT)
    elif s.step == steps.SELECTING:
        tries += [a.RECRUIT + index for index in range(len(s.own_parties()))]
    elif s.step == steps.WORKING:
        tries += [a.WORK + kind for kind in range(3)]
    elif s.step == steps.STEERING:
        tries += [a.ENTRY + line for line in range(6)]
    if s.tables.campaign:
        tries += campaign_refusals.tries(s)
    return sorted(set(tries) - set(flow.moves(s)))


def why_not(lore: Lore, s: Position, action: int) -> str:
    if s.interrupt == steps.LUCK:
        return "Spend 1 Luck to re-roll the 1, or keep the roll."
    verb, n = split(action)
    if s.tables.campaign and (reason := campaign_refusals.why_not(lore, s, verb, n)):
        return reason
    if s.step in _CAMP:
        reason = _in_camp(lore, s, verb, n)
    elif s.step == steps.BUILDING_PARTY:
        reason = _in_building(lore, s, verb, n)
    else:
        reason = _elsewhere(lore, s, verb, n)
    return reason or _NOW[s.step]


def why_no_event(event: str, seat: int) -> str:
    if event == "skip":
        return sentence("Skip ’em: the game is not waiting for {}.", who(seat))
    return sentence("{} is already {}.", who(seat), "away" if event == "leave" else "playing")


def _elsewhere(lore: Lore, s: Position, verb: str, n: int) -> str:
    match verb, s.step:
        case "go", steps.PLANNING:
            return "That hex is blocked. Choose an adjacent hex that is open."
        case "trade", steps.COUNTING if s.visit.lots:
            return _no_trade(lore, s, n)
        case "recruit", steps.SELECTING if not has(s.guild.hall_owners, s.seat):
            return "Only a player who owns a Guildhall may recruit another party."
        case "recruit", steps.SELECTING if len(s.own_parties()) >= limits.MOST_PARTIES:
            return f"A guild holds {limits.MOST_PARTIES} parties at most."
        case "recruit", steps.SELECTING if s.commons.purse:
            owed = limits.RECRUIT_FEE - s.commons.purse
            return f"Recruiting costs 1,000 Gold, and the common purse leaves {owed:,} to pay."
        case "recruit", steps.SELECTING:
            return "Recruiting costs 1,000 Gold, all from one of your parties."
        case "build", steps.WORKING if not has_room(s, n):
            return "A hex takes one building and one market, and an old fire site only a Beacon."
        case "build", steps.WORKING:
            row = lore.building(n)
            return f"A day’s work takes {COST.text(row.cost)} {row.stamina} Stamina."
    return ""


def _in_building(lore: Lore, s: Position, verb: str, n: int) -> str:
    if s.tables.only_ready_made:
        return "This scenario is played with ready-made parties."
    if verb == "set out":
        return f"A new party needs {limits.FOUNDERS} characters."
    if verb == "ready" and s.party.members:
        return "Dismiss the characters chosen so far, to take a ready-made party."
    if verb in ("forget", "dismiss") and s.turn.changes >= limits.MOST_CHANGES:
        return f"A party can be changed {limits.MOST_CHANGES} times while it is built."
    return _no_spending(lore, s, verb, n)


def _no_spending(lore: Lore, s: Position, verb: str, n: int) -> str:
    members = s.party.members
    if verb == "hire" and len(members) == limits.MOST_MEMBERS:
        return f"A party has {limits.MOST_MEMBERS} characters at most."
    if verb == "hire" and n < len(s.tables.callings):
        return f"Another character costs {limits.HIRE_PP} PP, and the party has {s.party.pp}."
    slot, index = divmod(n, MOST_SKILLS)
    if verb != "learn" or slot >= len(members) or index >= len(members[slot].calling.skills):
        return ""
    skill = lore.skill(members[slot], index)
    if has(members[slot].skills, index):
        return f"That character already knows {skill.name}."
    return (
        f"{skill.name} costs {skill.pp} PP, and only {s.party.pp + members[slot].pp} are to hand."
    )


def _in_camp(lore: Lore, s: Position, verb: str, n: int) -> str:
    match verb:
        case "go" if s.turn.wandering:
            return "A Lost party does not choose its next hex."
        case "go":
            return "The destination is already planned."
        case "ration":
            return "The party has no ration left."
        case "trade" | "several":
            return _no_trade(lore, s, n if verb == "trade" else -1)
        case "use":
            return _no_use(lore, s, *divmod(n, MOST_SKILLS))
        case "consume" if n in s.tables.usable and s.party.goods[n]:
            used = has(s.turn.used_goods, n) and not s.tables.rulings.repeats_abilities
            return "Each good can be used once a turn." if used else "That would do nothing now."
        case "spread":
            return "You can only spread a rumour that you hold."
    return _no_spending(lore, s, verb, n)


def _no_trade(lore: Lore, s: Position, line: int) -> str:
    place = s.world.place(s.party.where)
    if place is None or place.market is None:
        return "There is no market in this hex, and the party has not moved yet."
    if place.collapsed:
        return "This market has collapsed, and is closed for good."
    if place.shut:
        return f"The beast has shut this market until day {s.crisis.shut_until}."
    if s.visit.over:
        return "Provisioning is over: it comes before abilities and rumours."
    if s.visit.deals >= limits.MOST_DEALS:
        return f"A market makes {limits.MOST_DEALS:,} deals in one visit at most."
    if not 0 <= line < len(place.market.trades):
        return "The party can pay for no such trade here."
    trade = place.market.trades[line]
    needed, held = (
        provisioning.needed(s, trade, line, s.visit.lots or 1),
        s.party.goods[trade.given],
    )
    if held < needed:
        return f"That takes {lore.amount(trade.given, needed)}, and the party has {held:,}."
    return f"A party carries {lore.amount(trade.got, limits.MOST_STOCK)} at most."


def _no_use(lore: Lore, s: Position, slot: int, index: int) -> str:
    members = s.party.members
    if slot >= len(members) or not has(
        members[slot].skills & members[slot].calling.abilities, index
    ):
        return "That character has no such ability."
    skill = lore.skill(members[slot], index)
    if slot == s.party.faltering:
        return f"{lore.character(members[slot])}’s skills have stopped until Will returns."
    if has(s.turn.used_skills, slot * MOST_SKILLS + index):
        if not s.tables.rulings.repeats_abilities:
            return "Each ability can be used once a turn."
        if skill.once:
            return f"{skill.name} can be used once a turn."
    if skill.wits > s.party.pools[WITS]:
        return f"{skill.name} costs {skill.wits} Wits, and the party has {s.party.pools[WITS]}."
    return f"{skill.name} would do nothing now."
