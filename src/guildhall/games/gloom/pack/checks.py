"""Errors and warnings about a pack that no single cell shows."""

from collections import Counter
from collections.abc import Iterator

from guildhall.core.effects import Effect
from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Pack
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.catalogue import MISFITS, deck_rows, signs
from guildhall.games.gloom.pack.sheets import (
    BLANK,
    Character,
    Death,
    DeckCard,
    Event,
    Family,
    Icon,
    Layer,
    Modifier,
)
from guildhall.games.gloom.rules.tables import FAMILY_SIZE, HAND_SIZE, MOST_FAMILIES

MOST_ICONS = 15
MOST_CARDS = 1000
MOST_BONUSES = 3
_FEWEST_FAMILIES = 4
_FEWEST_CARDS = 5 * HAND_SIZE


def problems(pack: Pack) -> Iterator[Problem]:
    yield from _families(pack)
    yield from _icons(pack)
    yield from _titles(pack)
    yield from _deck(pack)
    for kind in (Modifier, Death):
        for index, row in enumerate(pack.rows(kind)):
            yield from _layer(pack, row, index)
    for index, event in enumerate(pack.rows(Event)):
        yield from _event(pack, event, index)


def _families(pack: Pack) -> Iterator[Problem]:
    names = [family.name.casefold() for family in pack.rows(Family)]
    if not _FEWEST_FAMILIES <= len(names) <= MOST_FAMILIES:
        span = f"{_FEWEST_FAMILIES} to {MOST_FAMILIES}"
        yield Problem(f"A pack needs {span} families, not {len(names)}.", Family.sheet)
    for index, character in enumerate(pack.rows(Character)):
        if character.family.casefold() not in names:
            message = f"There is no family {character.family!r}. {suggest(character.family, names)}"
            yield Problem(message, Character.sheet, index, "family")
    sizes = Counter(character.family.casefold() for character in pack.rows(Character))
    for index, name in enumerate(names):
        if name == MISFITS.name.casefold():
            message = f"{MISFITS.name} is the name of the fifth player's family. Choose another."
            yield Problem(message, Family.sheet, index, "name")
        elif sizes[name] != FAMILY_SIZE:
            message = f"A family needs {FAMILY_SIZE} characters, and this has {sizes[name]}."
            yield Problem(message, Family.sheet, index, "name")


def _icons(pack: Pack) -> Iterator[Problem]:
    if len(pack.rows(Icon)) > MOST_ICONS:
        yield Problem(f"A pack has {MOST_ICONS} icons at most.", Icon.sheet)
    drawn = signs(pack.rows(Icon))
    for index, icon in enumerate(pack.rows(Icon)):
        sign, column = drawn[icon.name], "symbol" if icon.symbol else "letters"
        if (asked := icon.symbol or icon.letters) and asked != (sign.symbol or sign.letters):
            instead = sign.symbol or sign.letters
            message = f"Another icon is drawn as {asked!r}, so this one is drawn as {instead!r}."
            yield Problem(message, Icon.sheet, index, column, warning=True)
        if icon.name == BLANK:
            message = f"{BLANK!r} already means a cover with no icon. Choose another name."
            yield Problem(message, Icon.sheet, index, "name")


def _titles(pack: Pack) -> Iterator[Problem]:
    """A move names a card by its title alone, so no two may read alike."""
    endings = [f" on {character.name.casefold()}" for character in pack.rows(Character)]
    taken = {"hand": "the move 'discard hand'"}
    for kind in (Modifier, Event, Death):
        for index, row in enumerate(pack.rows(kind)):
            moves = [row.name.casefold() + ending for ending in ("", *endings)]
            if other := next((taken[move] for move in moves if move in taken), None):
                message = f"In a move, this title could be mistaken for {other}."
                yield Problem(message, kind.sheet, index, "name")
            taken |= dict.fromkeys(moves, f"{row.name!r} in {kind.sheet}")


def _deck(pack: Pack) -> Iterator[Problem]:
    cards = sum(row.copies for row in deck_rows(pack))
    if not _FEWEST_CARDS <= cards <= MOST_CARDS:
        yield Problem(f"The deck needs {_FEWEST_CARDS} to {MOST_CARDS} cards, not {cards}.")
    deaths = sum(death.copies for death in pack.rows(Death))
    if deaths < FAMILY_SIZE:
        message = f"It takes {FAMILY_SIZE} deaths to end a game, and the deck has {deaths}."
        yield Problem(message, Death.sheet)
    elif deaths < 16:  # Five families can each lose three, and one more ends it.
        message = f"With only {deaths} deaths, a large table may run out and end in stalemate."
        yield Problem(message, Death.sheet, warning=True)
    living = [row for row in pack.rows(Modifier) if row.copies and row.played_on != "dead"]
    if not any((points or 0) < 0 for row in living for points in row.points):
        message = "No modifier gives the living negative points, so a death may never be legal."
        yield Problem(message, Modifier.sheet, warning=True)


def _layer(pack: Pack, row: Layer, index: int) -> Iterator[Problem]:
    named = [("requires", row.requires), ("forbids", row.forbids), ("trigger", row.trigger)]
    named.append(("icon", None if row.icon == BLANK else row.icon))
    lasting = {"continuous": row.continuous}
    if isinstance(row, Modifier):
        lasting["persistent"] = row.persistent
        if row.persistent and row.picture:
            message = "A persistent card prints its reminder there. Leave the picture empty."
            yield Problem(message, row.sheet, index, "picture")
    known, bonuses = [icon.name for icon in pack.rows(Icon)], 0
    for column, cell in lasting.items():
        parsed = effects.LASTING.parse(cell)
        words = [effect.values[0] for effect in parsed if effect.name == "bonus"]
        named += [(column, icon) for word in words for icon in effects.icons_in(word, known)]
        others = [effect.name for effect in parsed if effect.name != "bonus"]
        if len(set(others)) < len(others):
            yield Problem("This cell holds the same effect twice.", row.sheet, index, column)
        bonuses += len(words)
        if words and bonuses > MOST_BONUSES:
            message = f"A card holds {MOST_BONUSES} bonuses at most, and this has {bonuses}."
            yield Problem(message, row.sheet, index, column)
    yield from _named_icons(pack, row, index, named)
    if row.forbids and row.forbids == row.requires:
        message = f"It both requires and forbids the {row.forbids}, so nobody could take it."
        yield Problem(message, row.sheet, index, "forbids")
    if row.trigger and not row.immediate:
        message = "There is no immediate effect for this to trigger."
        yield Problem(message, row.sheet, index, "trigger", warning=True)
    if message := _order_fault(row, effects.IMMEDIATE.parse(row.immediate)):
        yield Problem(message, row.sheet, index, "immediate")


def _named_icons(
    pack: Pack, row: DeckCard, index: int, named: list[tuple[str, str | None]]
) -> Iterator[Problem]:
    known = [icon.name for icon in pack.rows(Icon)]
    for column, icon in named:
        if icon and icon not in known:
            message = f"There is no icon {icon!r}. {suggest(icon, known)}"
            yield Problem(message, row.sheet, index, column)
        elif icon and row.copies and not _is_printed(pack, icon):
            message = f"No modifier prints the {icon}, so this never applies."
            yield Problem(message, row.sheet, index, column, warning=True)


def _is_printed(pack: Pack, icon: str) -> bool:
    layers: tuple[Layer, ...] = (*pack.rows(Modifier), *pack.rows(Death))
    return any(row.icon == icon and row.copies for row in layers)


def _event(pack: Pack, event: Event, index: int) -> Iterator[Problem]:
    if not event.effect:
        yield Problem("An event needs an effect.", Event.sheet, index, "effect")
    if event.own_turn and not event.answers:
        message = "Only a response has a second use. Say in the answers column what it answers."
        yield Problem(message, Event.sheet, index, "own_turn")
    named = [("requires", event.requires)]
    for column, answers in (("effect", event.answers), ("own_turn", None)):
        parsed = effects.EVENT.parse(getattr(event, column))
        named += [(column, effect.values[0]) for effect in parsed if effect.name == "free_death"]
        if parsed and (message := _use_fault(parsed, answers) or _order_fault(event, parsed)):
            yield Problem(message, Event.sheet, index, column)
    yield from _named_icons(pack, event, index, named)


def _use_fault(parsed: list[Effect], answers: str | None) -> str:
    names = [effect.name for run in effects.runs(parsed) for effect in run]
    if late := [name for name in names[1:] if name in effects.AIMED | effects.ANSWERS]:
        return f"An event has one effect like {late[0]} at most, and it comes first."
    if answers is None:
        if names[0] in effects.ANSWERS:
            return f"Only a response can {names[0]}. Say in the answers column what it answers."
    elif barred := [name for name in names if name in effects.AIMED | effects.PLAYS]:
        return (
            f"A response cannot use {barred[0]}: the table stays still while a card waits. "
            "A second use, for the player's own turn, goes in the own_turn column."
        )
    elif names[0] == "redirect" and answers == "event":
        return "Only a modifier or a death can be redirected."
    return ""


def _order_fault(row: DeckCard, parsed: list[Effect]) -> str:
    for run in effects.runs(parsed):
        names = [effect.name for effect in run]
        if "free_death_here" in names and not isinstance(row, Modifier):
            return "Only a modifier can use free_death_here."
        if "play_taken" in names and "take_from_rivals" not in names[: names.index("play_taken")]:
            return "play_taken must follow take_from_rivals, in the same cell or branch."
    return ""
