"""A view as numbers from 0 to 1, for learning programs."""

from collections.abc import Mapping
from typing import Any

from guildhall.core.observations import one_hot, share
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.views.view import ASKING


def observe(view: Mapping[str, Any], quests: int) -> list[float]:
    numbers = [view["day"] / view["days"], view["completed"] / 12, share(view["lowered_today"], 10)]
    numbers += [float(view["asking"] == name) for name in ASKING]
    numbers += [float(card in view["unseen_quests"]) for card in range(quests)]
    places = []
    for column in view["columns"]:
        quest = column["quest"] or {}
        places.append(quest.get("members", []))
        numbers += one_hot(quest.get("id"), quests)
        numbers += [share(quest.get(name) or 0, 30) for name in ("level", "total", "days_up")]
        numbers += [float(quest.get(name, False)) for name in ("silenced", "lead_waived")]
        numbers.append(column["row"] / t.ROWS)
    places += [
        view["mission"]["members"],
        *(view[n] for n in ("hand", "deck", "exhausted", "perks")),
    ]
    cards = {card["id"]: (place, card) for place, cards in enumerate(places) for card in cards}
    for number, (place, card) in sorted(cards.items()):
        numbers += one_hot(place, len(places))
        numbers += [float(card["type"] == name) for name in t.TYPE_NAMES]
        numbers += [share(card["level"], 12)]
        numbers += [float(view[name] == number) for name in ("perk_in_use", "member_chosen")]
    return numbers
