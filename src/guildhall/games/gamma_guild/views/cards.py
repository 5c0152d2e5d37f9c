"""What is printed on each card, for the view, the screen and the printer alike."""

from typing import Any

from guildhall.core.game import Card, Face
from guildhall.core.pack import Pack
from guildhall.games.gamma_guild.pack.effects import PERKS, TRAITS
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow, guild_cards


def quest_face(row: QuestRow) -> dict[str, Any]:
    return row.model_dump(exclude={"trait"}) | {"text": TRAITS.text(row.trait)}


def member_face(name: str, row: MemberRow, perk: PerkRow) -> dict[str, Any]:
    back = {"name": perk.name, "text": PERKS.text(perk.effect), "picture": perk.picture}
    return {
        "name": name,
        "level": row.level,
        "type": row.type,
        "picture": row.picture,
        "perk": back,
    }


def cards(pack: Pack) -> list[Card]:
    sundial = Face("sundial.svg", {})
    quests = [
        Card(row.name, 1, Face("quest.svg", quest_face(row)), sundial)
        for row in pack.rows(QuestRow)
    ]
    guild = [
        Card(name, row.copies, Face("member.svg", face), Face("perk.svg", face))
        for name, row, perk in guild_cards(pack)
        if name == row.name
        for face in [member_face(name, row, perk)]
    ]
    mission, hard = (Face("mission.svg", {"size": size}) for size in (3, 4))
    return [*quests, *guild, Card("Guild Perk Mission", 1, mission, hard)]
