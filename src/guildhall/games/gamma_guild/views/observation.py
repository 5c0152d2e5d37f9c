"""A view as numbers from 0 to 1, for learning programs."""

from guildhall.core.observations import one_hot, share
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text.prompts import ASKING
from guildhall.games.gamma_guild.views.view import QuestView, View


def observe(view: View, quests: int) -> list[float]:
    numbers = [view["day"] / view["days"], view["completed"] / t.QUESTS]
    numbers.append(share(view["lowered_today"], 10))
    numbers += [float(view["asking"] == name) for name in ASKING]
    numbers += [float(card in view["unseen_quests"]) for card in range(quests)]
    places = []
    for column in view["columns"]:
        quest = column["quest"]
        places.append(quest["members"] if quest else [])
        numbers += [*_quest(quest, quests), column["row"] / t.ROWS]
    places.append(view["mission"]["members"])
    places += [view["hand"], view["deck"], view["exhausted"], view["perks"]]
    cards = {card["id"]: (place, card) for place, cards in enumerate(places) for card in cards}
    for number, (place, card) in sorted(cards.items()):
        numbers += one_hot(place, len(places))
        numbers += [float(card["type"] == name) for name in t.TYPE_NAMES]
        numbers += [share(card["level"], 12)]
        numbers += [float(view["perk_in_use"] == number), float(view["member_chosen"] == number)]
    return numbers


def _quest(quest: QuestView | None, quests: int) -> list[float]:
    if quest is None:
        return [0.0] * (quests + 5)
    return [
        *one_hot(quest["id"], quests),
        *(share(number, 30) for number in (quest["level"] or 0, quest["total"], quest["days_up"])),
        float(quest["silenced"]),
        float(quest["lead_waived"]),
    ]
