"""The board in a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.columns import Columns
from rich.console import Group
from rich.panel import Panel
from rich.text import Text

from guildhall.core import hexes
from guildhall.core.sentences import who
from guildhall.core.text import count, listed, signed
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, GOAL, TRAIT_TEXT
from guildhall.games.hexcrawl.text.rolls import percent
from guildhall.games.hexcrawl.views import cards
from guildhall.games.hexcrawl.views.campaign_scene import CampaignScene
from guildhall.games.hexcrawl.views.scene import Scene

Data = Mapping[str, Any]

_COLUMNS, _LINES = 5, 7  # Drawn on each side of the party. A hex is two lines from the next.
_KEY = "1-6 party  $ market  x collapsed  ^ fire site\n* lit  ? site  # building  % gear  > planned"


def board(s: Scene) -> Group:
    shown = s.turn.get("draft") or s.party
    panels = [Panel(_map(s), title="Map"), *([_party(s, shown)] if shown else [])]
    news, step = [*_news(s)], [*_step(s)]
    if isinstance(s, CampaignScene):
        news, step = [*news, *_campaign(s)], [*step, *_choices(s)]
    return Group(_almanac(s), Columns(panels), *map(Text, news), _strip(s), *map(Text, step))


def _almanac(s: Scene) -> Text:
    limit = f" of {s.view['last_day']}" if s.view["last_day"] else ""
    parts = [f"Day {s.view['day']}{limit}"]
    if s.weather:
        parts.append(f"{s.weather.season}, {s.weather.name} ({s.book.weather_text(s.weather)})")
    for deed, done, n in s.goals():
        goal = f"{s.book.goal_text(deed, n)}:" if s.view["campaign"] else GOAL.text(f"{deed} {n}")
        parts.append(f"{goal} {done}/{n}")
    return Text(" · ".join(parts), "bold")


def _strip(s: Scene) -> Text:
    steps = (Text(f"[{n}]", "bold") if at == "now" else Text(n, "dim") for n, at in s.strip())
    return Text(" › ").join(steps)


def _map(s: Scene) -> Text:
    drawing = Text(no_wrap=True)
    for line in range(-_LINES, _LINES + 1):
        for column in range(-_COLUMNS, _COLUMNS + 1):
            at = (s.focus[0] + column, s.focus[1] + (line - column) // 2)
            drawing.append(Text("    ") if (line - column) % 2 else _hex(s, at))
        drawing.append("\n")
    beast = "  ! beast" if s.book.tables.beast else ""
    return drawing.append(f"{_KEY}\nExplored terrain is in capitals.{beast}", "dim")


def _hex(s: Scene, at: hexes.Hex) -> Text:
    kind, mark = s.chart.terrain(at), _mark(s, at)
    if kind is None:
        return Text(f" {mark or '·'}  ", "bold" if mark else "dim")
    land, explored = s.lore.terrains[kind], s.chart.is_explored(at)
    name = land.name[:2].upper() if explored else land.name[:2].lower()
    text = Text(f"{name}{mark}", f"black on {land.colour}" if explored else land.colour)
    text.truncate(4, pad=True)
    return text


def _mark(s: Scene, at: hexes.Hex) -> str:
    here = [str(party["owner"] + 1) for party in s.view["parties"] if tuple(party["at"]) == at]
    site, place = s.chart.sites.get(at), s.chart.place(at)
    crisis = s.view["campaign"] and s.view["campaign"]["crisis"]
    marks = ["!"] if crisis and crisis["at"] == list(at) else []
    marks += here[:1] + [">"] * (s.turn.get("destination") == list(at))
    if site:
        marks.append("*" if site["lit"] else "^" if s.lore.sites[site["site"]].beacon else "?")
    if place and place["name"]:
        marks.append("x" if place["collapsed"] else "$")
    if place:
        marks += ["#"] * bool(place["building"]) + ["%"] * place["gear"]
    return "".join(marks[:2])


def _party(s: Scene, party: Data) -> Panel:
    pools = [f"{pool.title()} {n}/{party['most'][pool]}" for pool, n in party["pools"].items()]
    bonus = [f"{kind} {signed(n)}" for kind, n in party["bonus"].items() if n]
    goods = [s.lore.amount(good, n) for good, n in enumerate(party["goods"]) if n]
    lines = [", ".join(pools), ", ".join([*bonus, f"{party['pp']} PP"]), ", ".join(goods)]
    if s.view["campaign"]:
        lines.append(", ".join(_belongings(s, party)))
    for slot, member in enumerate(party["members"], 1):
        notes = [s.lore.skills[skill].name for skill in member["skills"]]
        notes += [f"{member['pp']} PP"] * bool(member["pp"]) + ["faltering"] * member["faltering"]
        calling = s.lore.classes[member["class"]].name
        lines.append(f"{slot} {member['name']}, {calling}: {', '.join(notes) or 'no skills'}")
    state = ", Lost" if party["lost"] or (party is s.active and s.turn["wandering"]) else ""
    title = Text(f"{who(party['owner'])}: {party['name']}{state}")
    return Panel(Text("\n".join(lines)), title=title, width=50)


def _belongings(s: Scene, party: Data) -> Iterator[str]:
    yield f"Reputation {party['reputation']}"
    if party["knack"] is not None:
        yield f"{s.lore.classes[party['knack']].name}’s knack"
    yield from (s.lore.items[item].name for item in party["items"])
    yield from (s.lore.information[piece].name for piece in party["pieces"] or ())
    if party["pieces"] is None and party["information"]:
        yield f"{party['information']} Information"
    if party["pursuer"] is not None:
        yield f"pursued by the {s.lore.foes[party['pursuer']].name}"
    yield from ["venom"] * party["poisoned"] + ["must camp"] * party["must_camp"]


def _campaign(s: CampaignScene) -> Iterator[str]:
    campaign, lore = s.view["campaign"], s.lore
    assert campaign is not None
    if crisis := campaign["crisis"]:
        health = f"{crisis['health']} of {crisis['full_health']} health"
        where = f"{lore.foes[crisis['foe']].name}, {s.bearing(crisis['at'])}"
        yield f"! {where}: {health}, and it moves on day {crisis['moves_on']}"
    for lot in campaign["stall"]:
        price = lore.amount(s.book.tables.gold, lot["price"])
        wares = lore.thing(lot["thing"], lot["count"])
        yield f"On the stall: {wares} from {who(lot['seller'])}, for {price}"
    for ask in campaign["asks"]:
        yield f"{who(ask['seat'])} is asked for {lore.thing(ask['thing'], ask['count'])}"
    if campaign["schisms"] and campaign["fatal_schisms"]:
        yield f"Schisms: {campaign['schisms']}, and {campaign['fatal_schisms']} lose the game."
    if s.errand.text and s.view["turn"]:
        yield f"Next: {s.errand.text}"


def _choices(s: CampaignScene) -> Iterator[str]:
    """The terms of each move. Those of telling and spreading are said once."""
    said = set()
    for choice in s.turn.get("choices", ()):
        chance, verb = choice["chance"], choice["verb"]
        odds = "" if chance is None else f"{percent(chance)} {choice['chance_of']}."
        cost = choice["cost"] and f"Cost: {choice['cost']}."
        terms = " ".join(filter(None, [cost, choice["gives"], odds]))
        name = verb if verb in ("tell", "spread") else choice["move"]
        if terms and name not in said:
            said.add(name)
            yield f"{name}: {terms}"


def _news(s: Scene) -> Iterator[str]:
    for site in s.sites:
        mark = "*" if site.lit else "^" if site.row.beacon else "?"
        yield f"{mark} {site.row.name}, {site.bearing}: {site.status.lower()}"
    if s.fires:
        lacking = s.book.lacking(s.own["goods"]) if s.own else ""
        yield f"A Beacon takes {s.book.cost(0)}." + f" You lack {lacking}." * bool(lacking)


def _step(s: Scene) -> Iterator[str]:
    turn, step = s.turn, s.turn["step"]
    if step == "building a party":
        for member in {member["class"] for member in turn["draft"]["members"]}:
            for _, skill in s.book.skills_of(member):
                yield f"{skill.name} ({skill.learner}, {skill.pp} PP): {cards.skill_text(skill)}"
    elif step in ("planning", "hurrying"):
        for way in s.ways:
            land = ", ".join(filter(None, [way.land.name, way.landmark]))
            said = [f"{way.compass.capitalize()}: {land}."]
            if way.odds:
                chances = f"{percent(way.odds['chance'])}, ambush {percent(way.odds['ambush'])}"
                said.append(f"Scouting {chances}.")
            if way.open:
                yield " ".join(said + ["This way."] * (way.best and not way.nearer))
    elif step == "sharing":
        for x in turn["loop"]:
            paid, got = s.lore.amount(x["given"], x["pay"]), s.lore.amount(x["got"], x["receive"])
            yield f"The loop: {paid} for {got}, {count(x['lots'], 'time')}."
        left = f" {turn['pp_to_share']} PP are left to share." if "pp_to_share" in turn else ""
        yield s.book.loop_gain(turn["loop"]) + left
    elif step in ("provisioning", "counting", "abilities") and "trades" in turn:
        for line, x in enumerate(turn["trades"], 1):
            paid, got = s.lore.amount(x["given"], x["pay"]), s.lore.amount(x["got"], x["receive"])
            toast = ", and a round trip drinks one" if x["pairs"] or x["owed"] else ""
            yield f"trade {line}: {paid} for {got} (up to {x['most']:,} times){toast}"
        forage = turn["forage"]
        yield f"Foraging needs {forage['needs']} on 2d6: {percent(forage['chance'])}."
    elif step == "luck":
        roll = turn["roll"]
        chance, dice = roll["chance"], listed([str(face) for face in roll["dice"]])
        yield f"The {roll['purpose']} roll shows {dice}, for a result of {roll['total']}."
        if roll["purpose"] in ("wounds", "exhaustion"):
            yield f"Kept, it kills a character. After a re-roll the risk is {percent(1 - chance)}."
        elif chance is not None:
            yield f"A re-roll succeeds {percent(chance)} of the time."
    elif step == "steering":
        assert s.active is not None
        yield f"Rolled {turn['die']}, with a scouting bonus of {turn['margin']}."
        for row in s.book.table(s.terrain(s.active)):
            yield f"{row.roll} {row.name}: {cards.encounter_text(s.lore, row)}"
    elif step == "working" and (not isinstance(s, CampaignScene) or s.choices("build")):
        yield from (f"{name.title()}: {s.book.cost(kind)}." for kind, name in enumerate(BUILDINGS))
    elif step == "grouping":
        yield f"Loot dice left: {turn['encounter']['loot_dice']}. Higher sums are better."
    elif step in ("avoiding", "fighting", "parleying", "disputing", "pleading"):
        yield f"{s.encounter().name}: {cards.encounter_text(s.lore, s.encounter())}"
        if fight := turn.get("fight"):
            wound, finish, hurt = (percent(fight[key]) for key in ("chance", "finish", "hurt"))
            yield f"{fight['health']} health left. Wound {wound}, win {finish}, be hurt {hurt}."
            if s.view["campaign"]:
                variant = fight["variant"] or ""
                kind = variant and f" {variant.title()}. {TRAIT_TEXT.get(variant, '')}"
                yield f"Impact {fight['impact']}, blow {fight['blow']}.{kind}".strip()
