"""The pack's rows as cards, for the workshop and for print."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from guildhall.core.game import Card, Face
from guildhall.core.pack import Row
from guildhall.core.text import count, listed, signed
from guildhall.games.hexcrawl.pack import campaign_sheets, sheets
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.campaign import blow_of
from guildhall.games.hexcrawl.pack.effects import BONUSES, HAPPENING, SKILL, slug
from guildhall.games.hexcrawl.pack.lore import Lore, index_of, variations
from guildhall.games.hexcrawl.rules.tables import Tables

_LINES_ON_A_CARD = 12
_INKS = {
    "Skill": "#2f5d50",
    "Site": "#7a3b12",
    "Foe": "#7b2230",
    "Market": "#2b4a73",
    "Terrain": "#4d4a2a",
    "Scenario": "#16222e",
    "Knack": "#1f5a66",
    "Activity": "#6b4a12",
    "Item": "#44505c",
    "Dispute": "#5b3a7a",
    "Information": "#33407a",
    "Crisis": "#3a1430",
}


@lru_cache(maxsize=1024)
def skill_text(row: sheets.SkillRow) -> str:
    terms = SKILL.parse(row.effect)
    always = [term.text() for term in terms if term.name in BONUSES]
    ability = " ".join(term.text() for term in terms if term.name not in BONUSES)
    when = "Prepare, once a turn" if row.once else "Prepare"
    price = f"{when}, for {row.wits} Wits:" if row.wits else f"{when}:"
    return " ".join([*always, price, ability] if ability else always)


def foe_text(lore: Lore, row: sheets.FoeRow) -> str:
    loot = "no loot" if row.loot is None else f"loot {signed(row.loot)}"
    blow = f"blow {blow_of(row)}, " if lore.scenarios else ""
    return f"impact {row.impact}, {row.health} health, {blow}{loot}"


def encounter_text(lore: Lore, row: sheets.EncounterRow | sheets.SiteRow) -> str:
    text = HAPPENING.text(row.effect)
    if isinstance(row, sheets.SiteRow) and (dispute := lore.disputes.get(slug(row.name))):
        pieces = f"{dispute.first} and {dispute.second}"
        return f"A dispute, which turns on {pieces}.{text and ' Accord: ' + text}"
    if row.foe:
        foe = lore.foes[index_of(lore.foes, row.foe)]
        text = f"Fight the {foe.name} ({foe_text(lore, foe)}).{text and ' Win: ' + text}"
    if isinstance(row, sheets.SiteRow):
        return f"{text} Returns after {count(row.returns, 'day')}." if row.returns else text
    if row.talk and lore.scenarios:
        price = words.PRICE.text(row.pay).removesuffix(".")
        gain = HAPPENING.text(row.success) or "They let you by."
        talk = f"Talk ({row.talk}){price and ' or pay ' + price}: {gain}"
        return f"{talk} Or else: {text}" if row.foe else talk
    return f"{text} {row.avoid} Wits avoid it." if row.avoid else text or "Nothing happens."


def activity_text(row: campaign_sheets.ActivityRow) -> str:
    parts = [row.price and f"Pay {words.PRICE.text(row.price)}", words.PASTIME.text(row.effect)]
    by_die = enumerate((row.four, row.five, row.six), 4)
    parts += [f"On {die}: {words.PASTIME.text(cell)}" for die, cell in by_die if cell]
    return " ".join(filter(None, [*parts, "Each repeat costs double." * row.repeats]))


def crisis_text(row: campaign_sheets.CrisisRow) -> str:
    pieces = listed([name for name in (row.first, row.second) if name])
    weakness = f" {pieces}: impact {signed(-row.weakness)} each." if pieces else ""
    health = f"{row.health} health and {row.growth} more for each party"
    return f"Impact {row.impact}, blow {row.blow}, {health}.{weakness}"


def use_of(lore: Lore, piece: campaign_sheets.InformationRow) -> str:
    def names_it(row: campaign_sheets.DisputeRow | campaign_sheets.CrisisRow) -> bool:
        return slug(piece.name) in (slug(row.first or ""), slug(row.second or ""))

    uses = [f"Evidence at {row.site}." for row in lore.disputes.values() if names_it(row)]
    uses += [f"The {x.name}’s impact is {x.weakness} lower." for x in lore.crises if names_it(x)]
    return " ".join(uses)


def _card(kind: str, row: Row, name: str, icon: str, under: str, **more: Any) -> Card:
    more |= row.own_face.cells()
    face = {"kind": kind, "name": name, "icon": icon, "under": under, "ink": _INKS[kind]}
    back = Face("back.svg", {"kind": kind, "ink": face["ink"], **row.own_face.back()})
    return Card(
        name, 1, Face("card.svg", {"rules": "", "lines": [], "text": "", **face, **more}), back
    )


def cards(lore: Lore, tables: Tables) -> list[Card]:
    whole = Lore(lore.pack)  # With the sites of every scenario.
    made = [*_skills(whole), *_sites(whole), *_foes(whole), *_markets(whole, tables), *_land(whole)]
    return [*made, *_scenarios(whole), *_campaign(whole)] if tables.campaign else made


def _skills(lore: Lore) -> Iterator[Card]:
    for skill in lore.skills:
        calling = lore.classes[index_of(lore.classes, skill.learner)]
        under, rules = f"{calling.name} · {skill.pp} PP", skill_text(skill)
        yield _card("Skill", skill, skill.name, calling.icon, under, rules=rules, text=skill.text)


def _sites(lore: Lore) -> Iterator[Card]:
    for site in lore.sites:
        kind = "Old fire site" if site.beacon else "Site"
        under = f"{kind} · {count(site.distance, 'hex', 'hexes')} from home"
        if site.scenario:
            under = f"{site.scenario} · {kind} · {count(site.distance, 'hex', 'hexes')} out"
        cache = words.CACHE.text(site.cache)
        rules = encounter_text(lore, site) + (cache and f" Cache: {cache}")
        yield _card("Site", site, site.name, site.icon, under, rules=rules, text=site.rumour)


def _foes(lore: Lore) -> Iterator[Card]:
    for foe in lore.pack.rows(sheets.FoeRow):
        trait = f" On a 6, {foe.trait}. {words.TRAIT_TEXT[foe.trait]}" if foe.trait else ""
        rules = f"{foe_text(lore, foe).capitalize()}.{trait}"
        yield _card("Foe", foe, foe.name, foe.icon, "Foe", rules=rules)


def _markets(lore: Lore, tables: Tables) -> Iterator[Card]:
    for market, row in zip(tables.markets, lore.markets, strict=True):
        trades = [lore.trade(trade) for trade in market.trades]
        for first in range(0, len(trades), _LINES_ON_A_CARD):
            name = f"{row.name} ({first // _LINES_ON_A_CARD + 1})" if first else row.name
            lines = trades[first : first + _LINES_ON_A_CARD]
            yield _card("Market", row, name, "scale-balanced", "Market", lines=lines)
    for shift in tables.shifts:
        row, trades = lore.markets[shift.row], list(map(lore.trade, shift.trades))
        for first in range(tables.fixed_trades, len(trades), _LINES_ON_A_CARD):
            name, lines = f"{row.name}, table {shift.table}", trades[first:][:_LINES_ON_A_CARD]
            under = f"Shifting market · on a {shift.table}"
            yield _card("Market", row, name, "scale-balanced", under, lines=lines)


def _land(lore: Lore) -> Iterator[Card]:
    for land in lore.terrains:
        table = [x for x in lore.encounters if slug(x.terrain) == slug(land.name)]
        if table and (lore.scenarios or not land.blocked):
            under = f"Forage {land.forage} · Scouting {land.scouting}"
            under += f" · Gather {land.yields}" if land.yields else ""
            table.sort(key=lambda line: line.roll)
            lines = [f"{x.roll}. {x.name}: {encounter_text(lore, x)}" for x in table]
            yield _card("Terrain", land, land.name, land.icon, under, lines=lines)
        tile = Face("tile.svg", land.model_dump())
        yield Card(f"{land.name} tile", min(50, max(1, land.weight)), tile, None, 46.2, 40, "hex")


def _scenarios(lore: Lore) -> Iterator[Card]:
    for rows in lore.scenarios.values():
        first, *_ = rows = sorted(rows, key=lambda row: row.players)
        lines = [
            f"{count(x.players, 'party', 'parties')}, {x.days} days: {words.GOAL.text(x.goal)}"
            + f" Wariness {x.wariness}." * bool(x.wariness)
            for x in rows
        ]
        under = " · ".join(filter(None, ["Scenario", first.length]))
        yield _card("Scenario", first, first.name, "flag", under, lines=lines)


def _campaign(lore: Lore) -> Iterator[Card]:
    for calling in lore.classes:
        if rules := words.KNACK.text(calling.knack):
            name, under = f"{calling.name}’s knack", f"While a {calling.name} lives"
            yield _card("Knack", calling, name, calling.icon, under, rules=rules, text=calling.text)
    for deed in lore.activities:
        rules, text = activity_text(deed), next(iter(variations(deed.text)), "")
        yield _card("Activity", deed, deed.name, deed.icon, "In a town", rules=rules, text=text)
    for item in lore.items:
        rules, under = words.ITEM.text(item.effect), f"Item · {item.gold} Gold"
        yield _card("Item", item, item.name, item.icon, under, rules=rules, text=item.text)
    for case in lore.disputes.values():
        name, under = f"{case.plaintiff} v. {case.defendant}", f"Dispute · {case.site}"
        rules = (
            f"For each of {case.first} and {case.second} that you hold, persuade the "
            f"{case.plaintiff} ({case.easier}) and the {case.defendant} ({case.harder})."
        )
        yield _card("Dispute", case, name, "gavel", under, rules=rules, text=case.accord)
    for piece in lore.information:
        about = {"rules": use_of(lore, piece), "text": piece.text}
        yield _card("Information", piece, piece.name, piece.icon, "Information", **about)
    for beast in lore.crises:
        under = f"Crisis · wakes {count(beast.distance, 'hex', 'hexes')} from home"
        about = {"rules": crisis_text(beast), "text": beast.text}
        yield _card("Crisis", beast, beast.name, beast.icon, under, **about)
