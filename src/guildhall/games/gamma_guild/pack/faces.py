"""What is printed on each card, for refusals, the view and the printer alike."""

from typing import TypedDict, cast

from guildhall.core.pack import Pack, Row
from guildhall.games.gamma_guild.pack.effects import PERKS, trait_texts
from guildhall.games.gamma_guild.pack.sheets import MemberRow, PerkRow, QuestRow, guild_cards
from guildhall.games.gamma_guild.rules.rulings import Rulings


class OwnCells(TypedDict, total=False):
    art: str
    back_art: str
    wording: str
    wording_only: bool


class QuestFace(OwnCells):
    name: str
    level: int | None
    lead: str | None
    picture: str
    text: str
    flavour: str


class PerkFace(OwnCells):
    name: str
    text: str
    picture: str
    flavour: str


class MemberFace(OwnCells):
    name: str
    level: int
    type: str
    picture: str
    flavour: str
    perk: PerkFace


class Faces:
    """Numbered as the rules number them."""

    def __init__(self, pack: Pack, rulings: Rulings) -> None:
        rows = pack.rows(QuestRow)
        self._traits = [trait_texts(row.trait, rulings) for row in rows]
        self.quests = [_quest(*quest) for quest in zip(rows, self._traits, strict=True)]
        self.members = [_member(*card) for card in guild_cards(pack)]
        # A table shows a back only if all quests share it, since any other would tell them apart.
        backs = [row.own_face.back() for row in rows]
        self.quest_back = backs[0] if backs.count(backs[0]) == len(backs) else {}

    def trait_text(self, quest: int, trait: str) -> str:
        return " ".join(text for name, text in self._traits[quest] if name == trait)


def _quest(row: QuestRow, traits: list[tuple[str, str]]) -> QuestFace:
    return {
        "name": row.name,
        "level": row.level,
        "lead": row.lead,
        "picture": row.picture,
        "text": " ".join(text for _, text in traits),
        "flavour": row.flavour,
        **_own(row),
    }


def _member(name: str, row: MemberRow, perk: PerkRow) -> MemberFace:
    return {
        "name": name,
        "level": row.level,
        "type": row.type,
        "picture": row.picture,
        "flavour": row.flavour,
        "perk": {
            "name": perk.name,
            "text": PERKS.text(perk.effect),
            "picture": perk.picture,
            "flavour": perk.flavour,
            **_own(perk),
        },
        **_own(row),
    }


def _own(row: Row) -> OwnCells:
    return cast("OwnCells", row.own_face.cells())
