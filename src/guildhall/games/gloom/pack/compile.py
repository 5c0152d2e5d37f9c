"""Compiles a pack into the tables that the rules read."""

from collections.abc import Iterable

from guildhall.core.arrays import array
from guildhall.core.bits import set_of
from guildhall.core.effects import Effect
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of
from guildhall.games.gloom.pack.sheets import DeckCard, Event, Layer, Modifier
from guildhall.games.gloom.rules import faces, tables, tasks
from guildhall.games.gloom.rules.rulings import Rulings
from guildhall.games.gloom.rules.tables import Box, Card, Lasting

SORTS = {
    "death": tables.DEATH,
    "event": tables.EVENT,
    "modifier": tables.MODIFIER,
    "negative": tables.NEGATIVE,
    "positive": tables.POSITIVE,
}
_SIDES = {"left": tasks.LEFT, "right": tasks.RIGHT}
_TASKS = {
    "draw": tasks.DRAW,
    "draw_up": tasks.DRAW_UP,
    "discard": tasks.DISCARD,
    "discard_hand": tasks.DISCARD_ALL,
    "discard_any": tasks.DISCARD_ANY,
    "discard_down": tasks.DISCARD_DOWN,
    "skip_draw": tasks.SKIP_DRAW,
    "miss_turn": tasks.MISS_TURN,
    "rivals_draw": tasks.RIVALS_DRAW,
    "rivals_discard": tasks.RIVALS_DISCARD,
    "take_from_rivals": tasks.TAKE_FROM_RIVALS,
    "neighbour_discards": tasks.NEIGHBOUR_DISCARDS,
    "neighbour_takes": tasks.NEIGHBOUR_TAKES,
    "free_play": tasks.FREE_PLAY,
    "play_taken": tasks.PLAY_TAKEN,
    "free_death_here": tasks.DEATH_HERE,
    "may": tasks.CHOOSE,
}
_DEEDS = {
    "move_modifier": tables.MOVE_MODIFIER,
    "remove_modifier": tables.REMOVE_MODIFIER,
    "remove_all_modifiers": tables.REMOVE_ALL_MODIFIERS,
    "swap_modifiers": tables.SWAP_MODIFIERS,
    "replace_modifier": tables.REPLACE_MODIFIER,
    "revive": tables.REVIVE,
    "move_death": tables.MOVE_DEATH,
    "free_death": tables.FREE_DEATH,
    "remove_characters": tables.REMOVE_CHARACTERS,
    "cancel": tables.CANCEL,
    "redirect": tables.REDIRECT,
}


def build_box(catalogue: Catalogue, players: int, rulings: Rulings) -> Box:
    deck = [_card(catalogue, row, number) for number, row in enumerate(catalogue.cards)]
    families: list[int] = [set_of(catalogue.born_into(row)) for row in catalogue.families[:-1]]
    return Box(deck, families, players, rulings)


def longest_game(box: Box) -> int:
    """A bound on the moves of players and chance, from the caps on rounds and on plays."""
    rivals, deck = box.players - 1, sum(box.copies)
    tolls = max(card.continuous.toll + card.persistent.toll for card in box.cards)
    effect = max(
        _most_moves(card, steps, rivals, deck)
        + (card.names_two() or card.deed in (tables.FREE_DEATH, tables.REPLACE_MODIFIER))
        for card in box.cards
        for steps in (card.immediate, card.after_retort)
    )
    # A card is played and asked about, may choose a destination, and reopens the card beneath.
    play = 2 + 2 * rivals + effect + tolls * (2 * tables.FAMILY_SIZE + 1)
    turn = 2 + (tables.MOST_PLAYS + 2) * play + deck
    return 1 + box.players * (2 + tables.HAND_SIZE + tables.MOST_ROUNDS * turn)


def _most_moves(card: Card, steps: Iterable[int], rivals: int, deck: int) -> int:
    moves = 0
    for step in steps:
        kind, cards = tasks.kind(step), max(tasks.number(step), 1)
        if kind == tasks.CHOOSE:
            branches = card.choices[tasks.detail(step)]
            moves += 1 + max(_most_moves(card, branch, rivals, deck) for branch in branches)
        elif kind in (tasks.DRAW_UP, tasks.DISCARD_ANY, tasks.DISCARD_DOWN):
            moves += deck + 1
        elif kind in (tasks.RIVALS_DRAW, tasks.RIVALS_DISCARD, tasks.TAKE_FROM_RIVALS):
            moves += cards * rivals
        else:
            moves += 1 if tasks.is_free_play(kind) else cards + tasks.asks_a_neighbour(kind)
    return moves


def _card(catalogue: Catalogue, row: DeckCard, number: int) -> Card:
    card = Card(SORTS[kind_of(row)], row.copies)
    sorts = [card.kind]
    if isinstance(row, Event):
        _event(catalogue, row, number, card)
    elif isinstance(row, Layer):
        _layer(catalogue, row, number, card)
    if card.kind == tables.MODIFIER and (points := faces.points(card.prints)):
        sorts.append(tables.NEGATIVE if points < 0 else tables.POSITIVE)
    card.sorts = set_of(sorts)
    return card


def _event(catalogue: Catalogue, row: Event, number: int, card: Card) -> None:
    response, own_turn = map(effects.EVENT.parse, row.uses)
    card.requires = catalogue.icon_number(row.requires)
    card.only_responds = not own_turn
    if row.answers:
        card.answers = SORTS[row.answers]
        card.retort = _DEEDS.get(response[0].name, tables.NOTHING)
        card.after_retort = array(_tasks(response, number, card))
    if own_turn:
        card.deed = _DEEDS.get(own_turn[0].name, tables.NOTHING)
        card.immediate = array(_tasks(own_turn, number, card))
    if card.deed == tables.FREE_DEATH:
        card.deed_icon = catalogue.icon_number(own_turn[0].values[0])


def _layer(catalogue: Catalogue, row: Layer, number: int, card: Card) -> None:
    card.requires = catalogue.icon_number(row.requires)
    card.forbids = catalogue.icon_number(row.forbids)
    card.trigger = catalogue.icon_number(row.trigger)
    card.immediate = array(_tasks(effects.IMMEDIATE.parse(row.immediate), number, card))
    card.continuous, card.lasts = _lasting(catalogue, row.continuous), bool(row.continuous)
    card.print_in(faces.TEXT, faces.print_text(number))
    for slot, points in enumerate(row.points):
        if points is not None:
            card.print_in(faces.slot_place(slot), faces.print_points(slot, points))
    if row.covers_icon:  # The mark is a ring in the icon's place.
        card.print_in(faces.ICON | faces.MARK, faces.print_icon(catalogue.icon_number(row.icon)))
    if isinstance(row, Modifier):
        _modifier(catalogue, row, number, card)
    else:
        card.print_in(faces.MARK | faces.REMINDER | faces.DEAD, faces.DEAD)


def _modifier(catalogue: Catalogue, row: Modifier, number: int, card: Card) -> None:
    card.on_living = row.played_on != "dead"
    card.on_dead = row.played_on != "living"
    card.persistent = _lasting(catalogue, row.persistent)
    if row.picture:
        card.print_in(faces.REMINDER, 0)
    if row.persistent:
        card.print_in(
            faces.PERSISTENT | faces.MARK | faces.REMINDER, faces.print_persistent(number)
        )


def _tasks(run: list[Effect], number: int, card: Card) -> list[int]:
    """The tasks of a cell or a branch. Its choices are added to the card's."""
    found: list[int] = []
    for place, effect in enumerate(run):
        if effect.name not in _TASKS:
            continue
        kind, amount, detail, flag = _TASKS[effect.name], 0, 0, 0
        if kind == tasks.CHOOSE:
            amount, detail = number, len(card.choices)
            branches = effects.branches(effect.values[0])
            card.choices.append([_tasks(branch, number, card) for branch in branches])
        elif kind == tasks.FREE_PLAY:
            amount = set_of(SORTS[sort] for sort in effect.values[0].split("/") if sort)
        elif tasks.asks_a_neighbour(kind):
            amount, detail = effect.values[1], _SIDES[effect.values[0]]
        elif effect.values:
            amount = effect.values[0]
        if kind == tasks.TAKE_FROM_RIVALS and any(e.name == "play_taken" for e in run[place:]):
            flag = tasks.TO_PLAY
        found.append(tasks.task(kind, 0, amount, 0, detail) | flag)
    return found


def _lasting(catalogue: Catalogue, cell: str) -> Lasting:
    parsed = effects.LASTING.parse(cell)
    values = {effect.name: effect.values for effect in parsed}
    lasting = Lasting()
    (lasting.hand_size,) = values.get("hand_size", (0,))
    (lasting.toll,) = values.get("discard_on_modifier", (0,))
    lasting.cannot_die = "cannot_die" in values
    lasting.inconsolable = "inconsolable" in values
    lasting.no_events = "no_events" in values
    lasting.late_death = "late_death" in values
    if bonuses := [effect.values for effect in parsed if effect.name == "bonus"]:
        names = [icon.name for icon in catalogue.icons]
        lasting.bonuses = array(
            sum(points for icons, points in bonuses if name in effects.icons_in(icons, names))
            for name in (None, *names)
        )
    return lasting
