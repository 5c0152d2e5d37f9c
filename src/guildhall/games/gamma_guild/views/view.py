"""What the player sees. The only unknowns are the face-down quests and the deck's order."""

from typing import TypedDict

from guildhall.core import bits
from guildhall.games.gamma_guild.pack.faces import Faces, MemberFace, QuestFace
from guildhall.games.gamma_guild.rules import perks, quests, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.text import prompts
from guildhall.games.gamma_guild.text.notation import PLACE_NAMES

LevelChange = TypedDict("LevelChange", {"by": int, "from": str})


class MemberView(MemberFace):
    """`level` and `type` are as perks have left them."""

    id: int
    printed_level: int
    printed_type: str
    worth: int  # What it adds to its quest's total.


class QuestView(QuestFace):
    """`level` is as traits and perks have left it."""

    id: int
    printed_level: int | None
    level_changes: list[LevelChange]
    total: int
    lacks: list[str]
    held_by_tie: bool
    silenced: bool
    lead_waived: bool
    days_up: int
    adjacent: list[str]
    members: list[MemberView]


class ColumnView(TypedDict):
    name: str
    row: int
    quest: QuestView | None


class MissionView(TypedDict):
    size: int
    members: list[MemberView]


class View(TypedDict):
    day: int
    days: int
    completed: int
    daily_draw: int
    lowered_today: int
    asking: str
    prompt: str
    perk_in_use: int | None
    member_chosen: int | None
    from_exhausted: bool
    in_reach: list[int]  # The members whom the perk in use is for.
    columns: list[ColumnView]
    mission: MissionView
    hand: list[MemberView]
    perks: list[MemberView]
    deck: list[MemberView]
    exhausted: list[MemberView]
    unseen_quests: list[int]


def view(position: Position, faces: Faces, over: bool) -> View:
    setup = position.setup
    return {
        "day": position.day,
        "days": setup.days,
        "completed": position.completed,
        "daily_draw": traits.daily_draw(position),
        "lowered_today": position.lowered_today,
        "asking": prompts.ASKING[position.asking],
        "prompt": prompts.prompt(position, over),
        "perk_in_use": None if position.perk == t.NONE else position.perk,
        "member_chosen": None if position.member == t.NONE else position.member,
        "from_exhausted": position.mid_perk() and perks.in_use(position) == t.WAKE_MEMBER,
        "in_reach": _in_reach(position),
        "columns": [_column(position, faces, place) for place in range(t.COLUMNS)],
        "mission": {"size": setup.mission_size, "members": _members(position, faces, t.MISSION)},
        "hand": _members(position, faces, t.HAND),
        "perks": _members(position, faces, t.HELD_AS_PERK),
        "deck": _members(position, faces, t.DECK),
        "exhausted": _members(position, faces, t.EXHAUSTED),
        "unseen_quests": [card for card, unseen in enumerate(position.unseen) if unseen],
    }


def _in_reach(position: Position) -> list[int]:
    if position.asking != t.ASK_MEMBER:
        return []
    return bits.members(perks.reach(position.guild, perks.in_use(position)))


def _members(position: Position, faces: Faces, place: int) -> list[MemberView]:
    cards = position.guild.cards_at(place)
    return [_member(position, faces.members[card], card, place) for card in cards]


def _member(position: Position, face: MemberFace, card: int, place: int) -> MemberView:
    level = position.guild.levels[card]
    return {
        **face,
        "id": card,
        "level": level,
        "type": t.TYPE_NAMES[position.guild.types[card]],
        "printed_level": face["level"],
        "printed_type": face["type"],
        "worth": traits.worth(position, card, place) if place < t.COLUMNS else level,
        "perk": face["perk"].copy(),
    }


def _column(position: Position, faces: Faces, place: int) -> ColumnView:
    column = position.columns[place]
    quest = _quest(position, faces, place) if column.is_open() else None
    return {"name": PLACE_NAMES[place], "row": column.row, "quest": quest}


def _quest(position: Position, faces: Faces, place: int) -> QuestView:
    column = position.columns[place]
    face = faces.quests[column.card]
    level = traits.level(position, place)
    return {
        **face,
        "id": column.card,
        "printed_level": face["level"],
        "level": level or None,
        "level_changes": _level_changes(position, place) if level else [],
        "total": traits.total(position, place),
        "lacks": prompts.needs(position, place),
        "held_by_tie": quests.is_held_by_tie(position, place),
        "silenced": column.silenced,
        "lead_waived": column.lead_waived,
        "days_up": position.day - column.turned_up_on,
        "adjacent": [
            PLACE_NAMES[other]
            for other in range(t.COLUMNS)
            if position.columns[other].is_open() and traits.are_adjacent(position, place, other)
        ],
        "members": _members(position, faces, place),
    }


def _level_changes(position: Position, place: int) -> list[LevelChange]:
    names = [column.quest.name for column in position.columns]
    names[place] = "its trait"
    changes = [(traits.level_shift(position, at, place), name) for at, name in enumerate(names)]
    changes.append((-position.columns[place].lowered, "a perk"))
    changes.append((-position.lowered_today, "a perk, today"))
    return [{"by": by, "from": source} for by, source in changes if by]
