"""Moves as text: the notation of records and the terminal, and plain words for buttons."""

from bisect import bisect_right

from guildhall.core.events import NotePrompt
from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.packed.axial import beside
from guildhall.core.text import count
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, slug
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import provisioning, steps
from guildhall.games.hexcrawl.rules.limits import MOST_MEMBERS, MOST_SKILLS, RECRUIT_FEE
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.text import campaign_notation
from guildhall.games.hexcrawl.text.bearings import COMPASS, coordinates

# In the order of their numbers, from PLAY.
_PLAIN = {
    "play": "Play this turn",
    "pass": "Pass this turn",
    "set out": "Set out with this party",
    "several": "Trade several lots at once",
    "forage": "Forage",
    "ration": "Eat a ration",
    "hunger": "Go hungry, for 2 Stamina",
    "reroll": "Spend 1 Luck to re-roll the 1",
    "keep": "Keep the roll",
    "move on": "Build nothing",
    "avoid": "Spend Wits to avoid it",
    "face": "Face it",
    "fight": "Fight another round, for 1 Stamina",
    "retreat": "Retreat",
}
_RUNS = {
    a.PARTY: "party",
    a.RECRUIT: "recruit",
    a.GO: "go",
    a.DIGIT: "digit",
    a.WORK: "build",
    a.ENTRY: "entry",
    a.GROUP: "loot",
    a.CHOOSE: "choose",
    a.DISMISS: "dismiss",
    a.SHARE: "share",
    a.HIRE: "hire",
    a.READY_MADE: "ready",
    a.LEARN: "learn",
    a.FORGET: "forget",
    a.USE: "use",
    a.TRADE: "trade",
    a.CONSUME: "consume",
    a.SPREAD: "spread",
}
_STARTS, _PLAIN_VERBS = list(_RUNS), list(_PLAIN)


def split(action: int) -> tuple[str, int]:
    """An action's verb, and its place in that verb's run."""
    if action >= a.FIRST_ACTIONS:
        return campaign_notation.split(action)
    if action < a.PARTY:
        return _PLAIN_VERBS[action], 0
    start = _STARTS[bisect_right(_STARTS, action) - 1]
    return _RUNS[start], action - start


def to_text(lore: Lore, s: Position, action: int) -> str:
    if s.interrupt > steps.LUCK:
        return _chance_text(lore, s, action)
    if action >= a.FIRST_ACTIONS:
        return campaign_notation.to_text(lore, s, action)
    verb, n = split(action)
    match verb:
        case _ if verb in _PLAIN:
            return verb
        case "go":
            return f"go {DIRECTION_NAMES[n]}"
        case "digit":
            return f"digit {n}"
        case "build":
            return f"build {slug(BUILDINGS[n])}"
        case "share":
            return f"share {n // MOST_MEMBERS + 1} {n % MOST_MEMBERS + 1}"
        case "hire":
            return f"hire {slug(lore.classes[n].name)}"
        case "ready":
            return f"ready {slug(lore.ready_made[n][0].party)}"
        case "learn" | "forget" | "use":
            slot, index = divmod(n, MOST_SKILLS)
            return f"{verb} {slot + 1} {slug(lore.skill(s.party.members[slot], index).name)}"
        case "consume":
            return f"consume {slug(lore.goods[n].name)}"
        case "spread":
            return f"spread {slug(lore.sites[n].name)}"
    return f"{verb} {n + 1}"


def _chance_text(lore: Lore, s: Position, outcome: int) -> str:
    if s.interrupt == steps.DICE:
        faces = (outcome // 6**die % 6 + 1 for die in range(min(s.dice.due, 3)))
        return f"roll {' '.join(map(str, faces))}"
    if s.interrupt == steps.HIDING_SITE:
        spot = s.tables.sites[s.sites.hidden].spots[outcome]
        return f"site {slug(lore.sites[s.sites.hidden].name)} {coordinates(spot)}"
    if s.interrupt == steps.HEARING:
        return f"rumour {slug(lore.sites[outcome].name)}"
    if s.interrupt == steps.CHARTING:
        return f"terrain {coordinates(s.survey.spot)} {slug(lore.terrains[outcome].name)}"
    return f"market {slug(lore.markets[outcome - 1].name)}" if outcome else "no town"


def describe(lore: Lore, s: Position, action: int) -> str:
    if action >= a.FIRST_ACTIONS:
        return campaign_notation.describe(lore, s, action)
    (verb, n), members = split(action), s.party.members
    match verb:
        case "move on" if s.tables.campaign:
            return "Go on"
        case "fight" if s.meeting.rounds == 0:
            return "Fight"
        case "face" if s.step == steps.APPROACHING:
            return f"Enter {lore.sites[s.site_here()].name}"
        case "face" if s.step == steps.PARLEYING:
            return "Fight"
        case "recruit" if s.commons.purse:
            owed, payer = max(0, RECRUIT_FEE - s.commons.purse), lore.party(s.own_parties()[n])
            return f"Recruit a party, with the common purse and {owed:,} Gold from {payer}"
        case "party":
            return f"Lead {lore.party(s.own_parties()[n])}"
        case "recruit":
            return f"Recruit a party, with 1,000 Gold from {lore.party(s.own_parties()[n])}"
        case "go":
            start = s.turn.destination if s.step == steps.HURRYING else s.party.where
            terrain = s.world.terrain(beside(start, n))
            return f"Head {COMPASS[n]}, into the {lore.terrains[terrain].name}"
        case "digit":
            return f"Make it {count(s.visit.lots * 10 + n, 'lot')}"
        case "build":
            return f"Work on a {BUILDINGS[n].title()}"
        case "entry":
            return f"Meet {lore.encounters[s.terrain(s.party.where).encounters[n].row].name}"
        case "loot":
            return f"Roll {count(n + 1, 'loot die', 'loot dice')} together"
        case "choose":
            fate = "dies" if s.step == steps.MOURNING else "loses heart"
            return f"{lore.character(members[n])} {fate}"
        case "dismiss":
            return f"Dismiss {lore.character(members[n])}"
        case "share":
            member = s.own_parties()[n // MOST_MEMBERS].members[n % MOST_MEMBERS]
            return f"Give 1 PP to {lore.character(member)}"
        case "hire":
            return f"Take on a {lore.classes[n].name}"
        case "ready":
            return f"Set out with {lore.ready_made[n][0].party}"
        case "learn" | "forget" | "use":
            member = members[n // MOST_SKILLS]
            return f"{lore.character(member)} {verb}s {lore.skill(member, n % MOST_SKILLS).name}"
        case "trade":
            market = s.world.market(s.party.where)
            assert market is not None
            lots = s.visit.lots or 1
            pairs = min(lots, provisioning.open_pairs(s, n)) + provisioning.owed(s, n)
            toast = f", and drink {pairs:,} to the round trip" if pairs else ""
            return f"Trade {lore.trade(market.trades[n], lots)}{toast}"
        case "consume":
            return f"Use {lore.amount(n, 1)}"
        case "spread":
            return f"Spread the rumour of {lore.sites[n].name}"
    return _PLAIN[verb]


def picks(lore: Lore, s: Position, action: int) -> list[str]:
    """Each move is one click, named for its notation. Setting out waits for the party's name."""
    pick = to_text(lore, s, action).replace(" ", "-")
    return [pick, "confirm"] if action == a.SET_OUT else [pick]


def note_prompt(lore: Lore, s: Position, action: int) -> NotePrompt | None:
    if action != a.SET_OUT:
        return None
    return NotePrompt("Name the party", lore.party(s.party), f"party-{s.party.number}")
