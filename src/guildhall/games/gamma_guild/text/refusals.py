"""Which rule forbids a move, in a sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.text import count
from guildhall.games.gamma_guild.rules import actions as moves
from guildhall.games.gamma_guild.rules import quests
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text.notation import PLACE_NAMES, split
from guildhall.games.gamma_guild.views.view import faces_of, prompt

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState


def near_misses(state: GuildState) -> list[int]:
    setup = state.setup
    hand, perks = state.cards_at(t.HAND), state.cards_at(t.HELD_AS_PERK)
    tried = [setup.end_day]
    if state.asking == t.ASK_MOVE:
        tried += [card * t.PLACES + place for card in hand for place in range(t.PLACES)]
        tried += [setup.use + card for card in perks]
    elif state.asking == t.ASK_MEMBER:
        tried += [setup.on_member + c for place in range(t.HAND + 1) for c in state.cards_at(place)]
    elif state.asking == t.ASK_PLACE:
        tried += range(setup.on_place, setup.as_type)
    elif state.asking == t.ASK_TYPE:
        tried += range(setup.as_type, setup.end_day)
    return [action for action in tried if not state.allows(action)]


def why_not(state: GuildState, action: int) -> str:
    kind, number = split(state, action)
    card, place = divmod(number, t.PLACES) if kind == "send" else (number, number)
    match moves.refusal(state, action):
        case t.NOT_IN_HAND:
            return f"{state.setup.cards[card].name} is not in your hand."
        case t.NO_QUEST:
            return f"Column {PLACE_NAMES[place]} has no quest left."
        case t.QUEST_FULL | t.TYPE_BANNED | t.LEVEL_TOO_HIGH | t.LEVEL_TOO_LOW:
            return _trait(state, place)
        case t.PERKS_BANNED:
            return _trait(state, quests.perk_ban(state))
        case t.HAND_NOT_EMPTY:
            left = count(state.counts[t.HAND], "member")
            return f"Every member must be assigned before the day ends. You still hold {left}."
        case t.PERK_NOT_HELD:
            return f"You do not hold that {state.setup.cards[card].perk_name}."
        case t.NOT_ON_MISSION:
            return "The perk must come from a card on the mission."
        case t.TRAIT_IS_REQUIREMENT:
            name = state.columns[place].quest.name
            return f"{name} has no level. Its trait is its requirement, and cannot be ignored."
        case t.WRONG_TARGET | t.NO_TARGET:
            perk = faces_of(state).member_faces[card if kind == "use" else state.perk]["perk"]
            fault = "has nothing to act on now" if kind == "use" else "does nothing there"
            return f"{perk['name']} {fault}. It says: {perk['text']}"
        case _:
            return f"That is not possible now. {prompt(state)}"


def _trait(state: GuildState, place: int) -> str:
    face = faces_of(state).quest_faces[state.columns[place].card]
    return f"{face['name']} forbids it: {face['text']}"
