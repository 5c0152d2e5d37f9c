"""Which rule forbids a move, in a sentence."""

from __future__ import annotations

from guildhall.core.text import count
from guildhall.games.gamma_guild.pack.faces import Faces
from guildhall.games.gamma_guild.rules import actions, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.text.notation import PLACE_NAMES, split
from guildhall.games.gamma_guild.text.prompts import prompt

_TRAIT_BEHIND = {
    t.QUEST_FULL: "max_members",
    t.TYPE_BANNED: "ban_type",
    t.LEVEL_TOO_HIGH: "member_max_level",
    t.LEVEL_TOO_LOW: "member_min_level",
}


def near_misses(position: Position) -> list[int]:
    setup, at = position.setup, position.guild.cards_at
    tried = [setup.end_day]
    if position.asking == t.ASK_MOVE:
        tried += [card * t.PLACES + place for card in at(t.HAND) for place in range(t.PLACES)]
        tried += [setup.use + card for card in at(t.HELD_AS_PERK)]
    elif position.asking == t.ASK_MEMBER:
        tried += [setup.on_member + card for place in range(t.HAND + 1) for card in at(place)]
    elif position.asking == t.ASK_PLACE:
        tried += range(setup.on_place, setup.as_type)
    elif position.asking == t.ASK_TYPE:
        tried += range(setup.as_type, setup.end_day)
    return [action for action in tried if not actions.allows(position, action)]


def why_not(position: Position, faces: Faces, action: int) -> str:
    kind, number = split(position, action)
    card, place = divmod(number, t.PLACES) if kind == "send" else (number, number)
    match reason := actions.refusal(position, action):
        case t.NOT_IN_HAND:
            return f"{position.setup.cards[card].name} is not in your hand."
        case t.NO_QUEST:
            return f"Column {PLACE_NAMES[place]} has no quest left."
        case t.QUEST_FULL | t.TYPE_BANNED | t.LEVEL_TOO_HIGH | t.LEVEL_TOO_LOW:
            return _forbids(faces, position.quest_at(place), _TRAIT_BEHIND[reason])
        case t.PERKS_BANNED:
            return _forbids(faces, position.quest_at(traits.perk_ban(position)), "ban_perks")
        case t.HAND_NOT_EMPTY:
            left = count(position.guild.counts[t.HAND], "member")
            return f"Every member must be assigned before the day ends. You still hold {left}."
        case t.PERK_NOT_HELD:
            return f"You do not hold that {position.setup.cards[card].perk_name}."
        case t.NOT_ON_MISSION:
            return "The perk must come from a card on the mission."
        case t.TRAIT_IS_REQUIREMENT:
            name = position.columns[place].quest.name
            return f"{name} has no level. Its trait is its requirement, and cannot be ignored."
        case t.WRONG_TARGET | t.NO_TARGET:
            perk = faces.members[card if kind == "use" else position.perk]["perk"]
            fault = "has nothing to act on now" if kind == "use" else "does nothing there"
            return f"{perk['name']} {fault}. It says: {perk['text']}"
        case _:
            return f"That is not possible now. {prompt(position)}"


def _forbids(faces: Faces, quest: int, trait: str) -> str:
    """Of a quest's traits, it quotes the one that is in the way."""
    return f"{faces.quests[quest]['name']} forbids it: {faces.trait_text(quest, trait)}"
