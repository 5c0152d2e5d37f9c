"""Adds what only a campaign has to the compiled tables."""

from typing import Any

from guildhall.core.arrays import array
from guildhall.core.bits import bit, set_of
from guildhall.games.hexcrawl.pack import campaign_sheets, sheets, terms
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import Lore, index_of
from guildhall.games.hexcrawl.pack.numbers import field_of
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.house import House

SINGLE_USE = {"strike": t.STRIKE, "shield": t.SHIELD, "recall": t.RECALL}


def compile_campaign(lore: Lore, tables: t.Tables) -> None:
    for number in lore.numbers:
        setattr(tables.house, field_of(number.name), number.value)
    setting = lore.setting()
    tables.oil, tables.coal = lore.role("oil"), lore.role("coal")
    tables.only_ready_made = setting is not None and setting.ready
    tables.encounter_rows = len(lore.encounters)
    tables.activities = [_activity(lore, row) for row in lore.activities]
    tables.items = [_item(lore, row) for row in range(len(lore.items))]
    _add_knacks(lore, tables)
    _add_land(lore, tables)
    _add_sites(lore, tables)
    for foe, row in zip(tables.foes, lore.foes, strict=True):
        foe.blow = blow_of(row)
        if not lore.crisis(foe.row):
            foe.variants = [_variant(foe, row, die, tables.house) for die in range(1, 7)]
    if setting and setting.crisis:
        tables.beast = _beast(lore, tables, index_of(lore.crises, setting.crisis))
    elif tables.endless and lore.crises:
        tables.beast = _beast(lore, tables, 0)


def blow_of(row: sheets.FoeRow) -> int:
    return min(3, max(1, row.impact - 7)) if row.blow is None else row.blow


def _variant(plain: t.Foe, row: sheets.FoeRow, die: int, house: House) -> t.Foe:
    if die < t.FIERCE or (die == t.MARKED and row.trait is None):
        return plain.alike()
    foe = plain.alike()
    foe.variant = die
    foe.impact += house.fierce_impact * (die == t.FIERCE)
    foe.health += house.hardy_health * (die == t.HARDY)
    if die == t.MARKED:
        foe.trait = words.TRAITS.index(str(row.trait))
        foe.blow += foe.trait == t.SAVAGE
    return foe


def _add_knacks(lore: Lore, tables: t.Tables) -> None:
    for calling, row in zip(tables.callings, lore.classes, strict=True):
        given = {term.name: term.values[0] for term in words.KNACK.parse(row.knack)}
        calling.knack = array(given.get(knack, 0) for knack in words.KNACKS)
        calling.has_knack = bool(given)
    tables.ready_knacks = array(
        next((index_of(lore.classes, row.member) for row in rows if row.knack), -1)
        for rows in lore.ready_made
    )


def _add_land(lore: Lore, tables: t.Tables) -> None:
    for terrain, kind in zip(tables.terrains, lore.terrains, strict=True):
        terrain.harvest = index_of(lore.goods, kind.yields or "")
        for encounter in terrain.encounters:
            row = lore.encounters[encounter.row]
            if row.talk:
                encounter.parley = t.Parley(
                    row.talk,
                    terms.read(lore, words.PRICE, row.pay),
                    terms.read(lore, words.HAPPENING, row.success),
                    terms.read(lore, words.HAPPENING, row.failure),
                )


def sources(lore: Lore) -> list[int]:
    """The site that gives each piece of Information, or -1."""
    givers = {
        term.values[0]: site
        for site, row in enumerate(lore.sites)
        for term in words.HAPPENING.parse(row.effect)
        if term.name == "info"
    }
    return [givers.get(slug(row.name), -1) for row in lore.information]


def _add_sites(lore: Lore, tables: t.Tables) -> None:
    givers = sources(lore)
    tables.sources = array(givers)
    tables.quest_sites = set_of(site for site, row in enumerate(lore.sites) if row.scenario)
    if not lore.setting():
        tables.quest_sites |= tables.beacon_sites
    tables.keepers = tables.quest_sites & set_of(n for n, row in enumerate(lore.sites) if row.foe)
    for number, (site, row) in enumerate(zip(tables.sites, lore.sites, strict=True)):
        site.cache = terms.read(lore, words.CACHE, row.cache)
        if dispute := lore.dispute(number):
            pieces = [index_of(lore.information, name) for name in (dispute.first, dispute.second)]
            site.dispute = t.Dispute(pieces, [dispute.easier, dispute.harder])
            tables.disputes |= bit(number)
            earlier, later = sorted(givers[piece] for piece in pieces)
            if 0 <= earlier < later:
                tables.sites[later].apart_from = earlier


def _activity(lore: Lore, row: campaign_sheets.ActivityRow) -> t.Activity:
    cells = ("", "", "", row.four, row.five, row.six)
    by_die = [terms.read(lore, words.PASTIME, cell) for cell in cells] if any(cells) else []
    price = terms.read(lore, words.PRICE, row.price)
    return t.Activity(price, terms.read(lore, words.PASTIME, row.effect), by_die, row.repeats)


def _item(lore: Lore, row: int) -> t.Item:
    parts = words.ITEM.parse(lore.items[row].effect)
    item = t.Item(row, lore.items[row].gold, SINGLE_USE.get(parts[0].name, t.TOOL))

    def given(name: str) -> list[Any]:
        return [term.values[0] for term in parts if term.name == name]

    item.crosses = set_of(index_of(lore.terrains, land) for land in given("cross"))
    item.swift = set_of(index_of(lore.terrains, land) for land in given("swift"))
    item.kind = t.VEHICLE if item.crosses or item.swift else item.kind
    item.wounds = sum(given("strike"))
    item.bonus = array(sum(given(kind)) for kind in words.BONUSES)
    return item


def _beast(lore: Lore, tables: t.Tables, place: int) -> t.Beast:
    row = lore.crises[place]
    pieces = [index_of(lore.information, name) for name in (row.first, row.second) if name]
    foe = tables.foes[len(lore.foes) - len(lore.crises) + place]
    beast = t.Beast(foe, row.growth, row.distance, pieces)
    beast.weakness, beast.trample = row.weakness, row.trample
    beast.pp, beast.reputation = row.pp, row.reputation
    return beast
