"""The cards as they are previewed and printed."""

from guildhall.core.game import Card, Face
from guildhall.core.pack import Pack
from guildhall.games.gamma_guild.pack.faces import Faces
from guildhall.games.gamma_guild.pack.sheets import QuestRow, guild_cards


def cards(pack: Pack, faces: Faces) -> list[Card]:
    quests = [
        Card(row.name, 1, Face("quest.svg", face), Face("sundial.svg", row.own_face.back()))
        for row, face in zip(pack.rows(QuestRow), faces.quests, strict=True)
    ]
    guild = [
        Card(name, row.copies, Face("member.svg", face), Face("perk.svg", face))
        for (name, row, _), face in zip(guild_cards(pack), faces.members, strict=True)
        if name == row.name
    ]
    mission, hard = (Face("mission.svg", {"size": size}) for size in (3, 4))
    return [*quests, *guild, Card("Guild Perk Mission", 1, mission, hard)]
