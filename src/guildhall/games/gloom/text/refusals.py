"""Why a move is refused. A reason uses the table and the acting seat's own hand, and no more."""

from guildhall.core.bits import has, members
from guildhall.core.text import signed
from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of, with_article
from guildhall.games.gloom.pack.sheets import Event
from guildhall.games.gloom.rules import actions, faces, tables, targets, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    DISCARD_HAND,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    PASS,
    Card,
)
from guildhall.games.gloom.text import offers

_DEMANDS = {
    tasks.SET_ASIDE: "Set aside one member of your own family.",
    tasks.MOVE: "The modifier must move to another living character.",
    tasks.DISCARD: "You must discard a card from your hand first.",
    tasks.DISCARD_ANY: "Discard one card from your hand, or pass to stop.",
    tasks.CHOOSE: "A card gives you a choice. Take one of its options, or pass to decline.",
    tasks.NEIGHBOUR_DISCARDS: "First make your neighbour discard, or pass to spare them.",
    tasks.NEIGHBOUR_TAKES: "First take from your neighbour's hand, or pass to spare them.",
}
_NEEDS = {
    tables.REVIVE: "a dead character",
    tables.SWAP_MODIFIERS: "two living characters who each have a modifier",
    tables.REPLACE_MODIFIER: "a living character with a modifier, and one in your hand to go there",
    tables.MOVE_DEATH: "a dead character, and a living one who could take their death",
    tables.REMOVE_CHARACTERS: "one of your own living characters, and a dead one",
    tables.FREE_DEATH: "a living character who shows the {}, and a death in your hand for them",
}


def near_misses(position: Position) -> list[int]:
    box, tableau = position.box, position.tableau
    present = members(tableau.living | tableau.dead)
    if tasks.kind(position.task) == tasks.CHOOSE_FAMILY:
        tried = [FIRST_FAMILY + family for family in range(box.misfits + 1)]
    elif actions.picks_a_character(position):
        tried = [FIRST_CHARACTER + character for character in present]
    elif actions.picks_a_play(position):
        tried = [PASS, DISCARD_HAND]
        for card in sorted(set(position.piles.hands[position.acting])):
            legal = actions.targets_now(position, card)
            if not has(legal, box.nobody):
                # With no legal target, picking the card alone is enough to hear why.
                named = present if legal else [box.nobody, *present]
                tried += [box.play_action(card, target) for target in named]
    else:
        tried = [PASS]
    return [action for action in tried if not actions.allows(position, action)]


def why_not(catalogue: Catalogue, position: Position, action: int) -> str:
    box, kind = position.box, tasks.kind(position.task)
    if kind == tasks.CHOOSE_FAMILY:
        return _about_a_family(position, action - FIRST_FAMILY)
    if position.begun:
        return _about_the_second(catalogue, position, action - FIRST_CHARACTER)
    if kind in _DEMANDS:
        return _DEMANDS[kind]
    if action < box.first_play and kind == tasks.REPLACE:
        return (
            f"You must play {offers.free_play(catalogue, position.task)}, in place of the top one."
        )
    if action == DISCARD_HAND:
        if tasks.is_action(kind):
            return "You have no cards to discard."
        return "Discarding your hand takes one of your turn's two actions."
    if action < box.first_play:
        return "Play a card from your hand, or pass."
    card, target = box.card_of(action), box.target_of(action)
    if not position.piles.holds(position.acting, card):
        return "That card is not in your hand."
    return (
        _about_the_free_play(catalogue, position, card)
        or _about_the_moment(catalogue, position, card)
        or _about_the_target(catalogue, position, card, target)
    )


def _about_a_family(position: Position, family: int) -> str:
    if not 0 <= family <= position.box.misfits:
        return "Choose a family first."
    if family in list(position.families):
        return "That family is taken."
    if family == position.box.misfits:
        return "The misfits are a family only when five play."
    return "With five players, one of them must take the misfits."


def _about_the_second(catalogue: Catalogue, position: Position, character: int) -> str:
    box, tableau = position.box, position.tableau
    deed, first = box.cards[box.card_of(position.begun)].deed, box.target_of(position.begun)
    if deed == tables.SWAP_MODIFIERS:
        return "The swap needs a second living character with a modifier."
    if deed == tables.REMOVE_CHARACTERS:
        return f"The one who leaves with {catalogue.name(first)} must be dead."
    if 0 <= character < box.characters and has(tableau.living, character):
        return _about_a_layer(catalogue, position, box.cards[tableau.death_card(first)], character)
    return "The death must move to a living character who could take it."


def _about_the_free_play(catalogue: Catalogue, position: Position, number: int) -> str:
    offer, card = position.task, position.box.cards[number]
    kind, here = tasks.kind(offer), tasks.target(offer)
    if kind == tasks.FREE_PLAY:
        fits = card.is_among(tasks.number(offer))
    elif kind == tasks.PLAY_TAKEN:
        fits = number in position.piles.just_taken(position.acting)
    elif tasks.is_free_play(kind):
        wanted = tables.MODIFIER if kind == tasks.REPLACE else tables.DEATH
        if card.kind == wanted and not actions.targets_now(position, number):
            return _about_a_layer(catalogue, position, card, here)
        fits = False
    else:
        return ""
    return "" if fits else f"This free play is only for {offers.free_play(catalogue, offer)}."


def _about_the_moment(catalogue: Catalogue, position: Position, number: int) -> str:
    row, card, seat = catalogue.cards[number], position.box.cards[number], position.acting
    answers = row.answers if isinstance(row, Event) else None
    if tasks.kind(position.task) == tasks.PENDING:
        waiting = kind_of(catalogue.cards[tasks.number(position.task)])
        if answers != waiting:
            return f"Only a response that answers {with_article(waiting)} can be played now."
    elif answers and card.only_responds:
        return f"This is a response. Keep it until a rival plays {with_article(answers)}."
    if card.kind == tables.EVENT and position.tableau.bars_events(seat):
        return "An effect on your family stops you from playing events."
    if card.kind == tables.EVENT and not targets.has_the_icon_for(position.tableau, seat, card):
        icon = catalogue.icon_name(card.requires)
        return f"This event needs one of your own living characters to show the {icon}."
    if card.kind == tables.DEATH and actions.too_late_for_a_death(position):
        return "A death can be played only as your first action, or as a free play."
    return ""


def _about_the_target(catalogue: Catalogue, position: Position, number: int, target: int) -> str:
    box, tableau = position.box, position.tableau
    legal, card = actions.targets_now(position, number), box.cards[number]
    if has(legal, box.nobody):
        return "This card is not played on a character."
    if tasks.kind(position.task) == tasks.PENDING:  # It redirects the card that waits.
        if target == tasks.target(position.task):
            return "It must be turned on a different character."
        card = box.cards[tasks.number(position.task)]
    if target == box.nobody:
        if legal:
            return "Say which character this card is played on."
        return f"Nobody can take this card now. {_needs(catalogue, card)}"
    if not has(tableau.living | tableau.dead, target):
        return f"{catalogue.name(target)} is not in this game."
    if card.kind == tables.EVENT:
        return _about_an_event(catalogue, position, card, target)
    return _about_a_layer(catalogue, position, card, target)


def _needs(catalogue: Catalogue, card: Card) -> str:
    if card.kind == tables.EVENT:
        needs = _NEEDS.get(card.deed, "a living character with a modifier")
        return f"It needs {needs.format(catalogue.icon_name(card.deed_icon))}."
    if card.requires != faces.NO_ICON:
        return f"It needs the {catalogue.icon_name(card.requires)} to be showing."
    if card.kind == tables.DEATH:
        needs = "A death needs a living character below 0 who is able to die"
    elif not card.on_living:
        needs = "It needs a dead character"
    else:
        needs = f"It needs a character{' who is not inconsolable' * card.is_positive()}"
    forbidden = catalogue.icon_name(card.forbids)
    return f"{needs}, without the {forbidden}." if forbidden else f"{needs}."


def _about_life(catalogue: Catalogue, position: Position, target: int) -> str:
    name = catalogue.name(target)
    if has(position.tableau.dead, target):
        return f"{name} is dead, and the dead take no more cards unless a card says so."
    return f"This card is only for the dead, and {name} is alive."


def _about_an_event(catalogue: Catalogue, position: Position, event: Card, target: int) -> str:
    tableau, deed = position.tableau, event.deed
    dead = has(tableau.dead, target)
    if deed == tables.REMOVE_CHARACTERS:
        return f"This card needs {_NEEDS[deed]}. Name the living one first."
    if deed == tables.MOVE_DEATH and not dead:
        return "First name the dead character whose death is to move."
    if dead != (deed in (tables.REVIVE, tables.MOVE_DEATH)):
        return _about_life(catalogue, position, target)
    if deed != tables.FREE_DEATH and not has(tableau.stacked, target):
        return f"{catalogue.name(target)} has no modifier."
    return f"This card cannot be played on {catalogue.name(target)}. {_needs(catalogue, event)}"


def _about_a_layer(catalogue: Catalogue, position: Position, card: Card, target: int) -> str:
    tableau, name, kind = position.tableau, catalogue.name(target), tasks.kind(position.task)
    if not (card.on_dead if has(tableau.dead, target) else card.on_living):
        return _about_life(catalogue, position, target)
    if card.kind == tables.DEATH:
        if kind != tasks.DEATH_REGARDLESS and not has(tableau.miserable, target):
            worth = signed(tableau.worth[target])
            return f"A death needs self-worth below 0, and {name} is at {worth}."
        if has(tableau.cannot_die, target):
            return f"An effect says that {name} cannot die."
    replacing = kind == tasks.REPLACE
    icon = faces.icon(tableau.face_uncovered(target) if replacing else tableau.faces[target])
    if card.accepts(icon):
        return f"{name} is inconsolable: no positive modifier may be played there."
    beneath = " beneath the top card" if replacing else ""
    if required := catalogue.icon_name(card.requires):
        return f"This card needs the {required}, and {name} does not show it{beneath}."
    return f"This card forbids the {catalogue.icon_name(icon)}, and {name} shows it{beneath}."
