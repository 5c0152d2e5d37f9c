"""Compiles a pack into the tables that the rules read."""

from guildhall.core.arrays import array
from guildhall.core.effects import Effect
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.pack.sheets import Death, DeckCard, Event, Layer, Modifier
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules import tables as cards
from guildhall.games.gloom.rules.tables import Box, Card, Lasting

_KINDS = {"modifier": cards.MODIFIER, "event": cards.EVENT, "death": cards.DEATH}
_TASKS = {
    "draw": tasks.DRAW,
    "discard": tasks.DISCARD,
    "discard_hand": tasks.DISCARD_ALL,
    "free_play": tasks.FREE_PLAY,
    "miss_turn": tasks.MISS_TURN,
    "rivals_draw": tasks.RIVALS_DRAW,
    "rivals_discard": tasks.RIVALS_DISCARD,
}
_DEEDS = {
    "move_modifier": cards.MOVE_MODIFIER,
    "remove_modifier": cards.REMOVE_MODIFIER,
    "remove_all_modifiers": cards.REMOVE_ALL_MODIFIERS,
    "revive": cards.REVIVE,
    "cancel": cards.CANCEL,
    "redirect": cards.REDIRECT,
}


def build_box(catalogue: Catalogue, players: int, first: int) -> Box:
    deck = [_card(catalogue, row, number) for number, row in enumerate(catalogue.cards)]
    families = [
        sum(1 << member for member in catalogue.born_into(family))
        for family in catalogue.families[:-1]
    ]
    return Box(deck, families, players, first)


def longest_game(box: Box) -> int:
    """A bound on the moves of players and chance, from the caps on rounds and on plays."""
    rivals = box.players - 1
    for_all = (tasks.RIVALS_DRAW, tasks.RIVALS_DISCARD)
    effect = max(
        sum(max(tasks.number(t), 1) * (rivals if tasks.kind(t) in for_all else 1) for t in steps)
        for steps in (card.immediate for card in box.cards)
    )
    # A card is played and asked about, may choose a destination, and reopens the card beneath.
    play = 2 + 2 * rivals + effect
    refill = sum(box.copies)
    turn = 2 + (cards.MOST_PLAYS + 2) * play + refill
    return 1 + box.players * (2 + cards.HAND_SIZE + cards.MOST_ROUNDS * turn)


def _card(catalogue: Catalogue, row: DeckCard, number: int) -> Card:
    if isinstance(row, Event):
        card = Card(cards.EVENT, row.copies)
        parsed = effects.EVENT.parse(row.effect)
        card.answers = _KINDS[row.answers] if row.answers else cards.NOTHING
        card.deed = _DEEDS.get(parsed[0].name, cards.NOTHING)
        card.immediate = array(_task(effect) for effect in parsed if effect.name in _TASKS)
        return card
    assert isinstance(row, Layer)
    card = Card(cards.DEATH if isinstance(row, Death) else cards.MODIFIER, row.copies)
    card.requires = catalogue.icon_number(row.requires)
    card.trigger = catalogue.icon_number(row.trigger)
    card.immediate = array(map(_task, effects.IMMEDIATE.parse(row.immediate)))
    card.continuous = _lasting(catalogue, row.continuous)
    card.print_in(faces.TEXT, faces.print_text(number))
    for slot, points in enumerate(row.points):
        if points is not None:
            card.print_in(faces.slot_place(slot), faces.print_points(slot, points))
    if isinstance(row, Modifier):
        _finish_modifier(catalogue, row, number, card)
    else:
        card.print_in(faces.MARK | faces.REMINDER | faces.DEAD, faces.DEAD)
    return card


def _finish_modifier(catalogue: Catalogue, row: Modifier, number: int, card: Card) -> None:
    card.on_living = row.played_on != "dead"
    card.on_dead = row.played_on != "living"
    card.persistent = _lasting(catalogue, row.persistent)
    if row.icon or row.persistent:  # The mark is a ring in the icon's place.
        card.print_in(faces.ICON | faces.MARK, faces.print_icon(catalogue.icon_number(row.icon)))
    if row.picture:
        card.print_in(faces.REMINDER, 0)
    if row.persistent:
        card.print_in(
            faces.PERSISTENT | faces.MARK | faces.REMINDER, faces.print_persistent(number)
        )


def _task(effect: Effect) -> int:
    return tasks.task(_TASKS[effect.name], 0, effect.values[0] if effect.values else 0)


def _lasting(catalogue: Catalogue, cell: str) -> Lasting:
    values = {effect.name: effect.values for effect in effects.LASTING.parse(cell)}
    lasting = Lasting()
    (lasting.hand_size,) = values.get("hand_size", (0,))
    icon, lasting.bonus = values.get("bonus", (None, 0))
    lasting.bonus_icon = catalogue.icon_number(icon)
    lasting.cannot_die = "cannot_die" in values
    lasting.inconsolable = "inconsolable" in values
    lasting.no_events = "no_events" in values
    lasting.late_death = "late_death" in values
    return lasting
