"""The pack's skills, sites, foes and markets as cards, for the workshop and for print."""

from typing import Any

from guildhall.core.game import Card, Face
from guildhall.core.pack import Row
from guildhall.core.text import count, signed
from guildhall.games.hexcrawl.pack.effects import BONUSES, HAPPENING, SKILL
from guildhall.games.hexcrawl.pack.lore import Lore, index_of
from guildhall.games.hexcrawl.pack.sheets import EncounterRow, FoeRow, SiteRow, SkillRow
from guildhall.games.hexcrawl.rules.tables import Tables

_LINES_ON_A_CARD = 12
_INKS = {"Skill": "#2f5d50", "Site": "#7a3b12", "Foe": "#7b2230", "Market": "#2b4a73"}


def skill_text(row: SkillRow) -> str:
    terms = SKILL.parse(row.effect)
    always = [term.text() for term in terms if term.name in BONUSES]
    ability = " ".join(term.text() for term in terms if term.name not in BONUSES)
    price = f"Prepare, for {row.wits} Wits:" if row.wits else "Prepare:"
    return " ".join([*always, price, ability] if ability else always)


def foe_text(row: FoeRow) -> str:
    loot = "no loot" if row.loot is None else f"loot {signed(row.loot)}"
    return f"impact {row.impact}, {row.health} health, {loot}"


def encounter_text(lore: Lore, row: EncounterRow | SiteRow) -> str:
    text = HAPPENING.text(row.effect)
    if row.foe:
        foe = lore.foes[index_of(lore.foes, row.foe)]
        text = f"Fight the {foe.name} ({foe_text(foe)}).{text and ' Win: ' + text}"
    if isinstance(row, SiteRow):
        return f"{text} Returns after {count(row.returns, 'day')}." if row.returns else text
    return f"{text} {row.avoid} Wits avoid it." if row.avoid else text or "Nothing happens."


def _card(
    kind: str, row: Row, name: str, icon: str, under: str, ink: str = "", **more: Any
) -> Card:
    more |= row.own_face.cells()
    face = {"kind": kind, "name": name, "icon": icon, "under": under, "ink": ink or _INKS[kind]}
    back = Face("back.svg", {"kind": kind, "ink": face["ink"], **row.own_face.back()})
    return Card(
        name, 1, Face("card.svg", {"rules": "", "lines": [], "text": "", **face, **more}), back
    )


def cards(lore: Lore, tables: Tables) -> list[Card]:
    made = []
    for skill in lore.skills:
        calling = lore.classes[index_of(lore.classes, skill.learner)]
        under, rules = f"{calling.name} · {skill.pp} PP", skill_text(skill)
        made.append(
            _card("Skill", skill, skill.name, calling.icon, under, rules=rules, text=skill.text)
        )
    for site in lore.sites:
        kind = "Old fire site" if site.beacon else "Site"
        under = f"{kind} · {count(site.distance, 'hex', 'hexes')} from home"
        rules = encounter_text(lore, site)
        made.append(_card("Site", site, site.name, site.icon, under, rules=rules, text=site.rumour))
    for foe in lore.foes:
        made.append(
            _card("Foe", foe, foe.name, foe.icon, "Foe", rules=f"{foe_text(foe).capitalize()}.")
        )
    for market, row in zip(tables.markets, lore.markets, strict=True):
        trades = [lore.trade(trade) for trade in market.trades]
        for first in range(0, len(trades), _LINES_ON_A_CARD):
            name = f"{row.name} ({first // _LINES_ON_A_CARD + 1})" if first else row.name
            lines = trades[first : first + _LINES_ON_A_CARD]
            made.append(_card("Market", row, name, "scale-balanced", "Market", lines=lines))
    for land in lore.terrains:
        table = sorted(
            (
                x
                for x in lore.encounters
                if lore.terrains[index_of(lore.terrains, x.terrain)] is land
            ),
            key=lambda line: line.roll,
        )
        if not land.blocked:
            under = f"Forage {land.forage} · Scouting {land.scouting}"
            lines = [f"{x.roll}. {x.name}: {encounter_text(lore, x)}" for x in table]
            made.append(_card("Terrain", land, land.name, land.icon, under, "#4d4a2a", lines=lines))
        tile = Face("tile.svg", land.model_dump())
        copies = min(50, max(1, land.weight))
        made.append(Card(f"{land.name} tile", copies, tile, None, 46.2, 40, "hex"))
    return made
