"""From a pack's rows to the tables that the rules read."""

from collections.abc import Mapping
from typing import Any

from guildhall.core.pack import Pack
from guildhall.games.gamma_guild.pack.effects import PERK_CODES, PERKS, TRAITS
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow, guild_cards
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.rulings import Rulings
from guildhall.games.gamma_guild.rules.tables import GuildCard, Quest, Setup, Traits


def compile_pack(pack: Pack, options: Mapping[str, Any], rulings: Rulings) -> Setup:
    quests, guild = pack.rows(QuestRow), guild_cards(pack)
    asked = [(row.level, row.lead, row.trait) for row in quests]
    offered = [(row.level, row.type) for _, row, _ in guild]
    return Setup(
        [compile_quest(row) for row in quests],
        [_guild_card(*card) for card in guild],
        rulings,
        days=options["days"],
        mission_size=options["mission"],
        ties_lead=options["lead"] == "ties",
        columns_adjacent=options["adjacency"] == "columns",
        cards_key=repr((asked, offered)),
    )


def compile_quest(row: QuestRow) -> Quest:
    lead = t.NONE if row.lead is None else t.TYPE_NAMES.index(row.lead)
    return Quest(row.name, row.level or 0, lead, _traits(row.trait))


def _traits(cell: str) -> Traits | None:
    given: dict[str, Any] = {}
    for effect in TRAITS.parse(cell):
        match effect.values:
            case []:
                given[effect.name] = True
            case [str(type), *amount]:
                by_type = given.setdefault(effect.name, [0] * t.TYPES)
                by_type[t.TYPE_NAMES.index(type)] = amount[0] if amount else 1
            case [number]:
                given[effect.name] = number
    return Traits(**given) if given else None


def _guild_card(name: str, row: MemberRow, perk: PerkRow) -> GuildCard:
    [effect] = PERKS.parse(perk.effect)
    amount = effect.values[0] if effect.values else 0
    type = t.TYPE_NAMES.index(row.type)
    return GuildCard(name, row.level, type, perk.name, PERK_CODES[effect.name], amount)
