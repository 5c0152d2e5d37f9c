"""Effects as people type them."""

import pytest

from guildhall.packs.reading import read_files
from guildhall.registry import game_type
from tests.packs.support import refusal

PLACES = {
    "north": ("neuroshima", "tiles", "army,name", "borgo,Mutant"),
    "immediate": ("gloom", "modifiers", "name", "Was snubbed by the family ghost"),
    "effect": ("hexcrawl", "loot", "name", "Pocket fluff"),
}


def typed(column, cell):
    game, sheet, key, name = PLACES[column]
    text = f'change,{key},{column}\nchange,{name},"{cell}"\n'
    rows = read_files(game_type(game), [(f"{sheet}.csv", text.encode())]).pack.contents()[sheet]
    return next(row[column] for row in rows if ",".join(row[c] for c in key.split(",")) == name)


@pytest.mark.parametrize(
    ("column", "cell", "meant"),
    [
        ("north", "melee 1, armor", "melee 1; armor"),
        ("north", "Armor + Melee(2)", "armor; melee 2"),
        ("north", "melee1\nranged: 2 and net.", "melee 1; ranged 2; net"),
        ("north", "melee 2,0, armor", "melee 2; armor"),
        ("immediate", "discard hand, draw 2", "discard_hand; draw 2"),
        ("immediate", "draw 1, may discard 1 and draw 2", "draw 1; may discard 1 and draw 2"),
        ("immediate", "neighbour_takes 1 left", "neighbour_takes left 1"),
        ("effect", "gain 2 Gold, item Pony Cart", "gain gold 2; item pony-cart"),
    ],
)
def test_a_cell_that_can_mean_one_thing_is_read(column, cell, meant):
    assert typed(column, cell) == meant


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("north", "melee 1, armour", "melee <1 to 5>"),
        ("north", "melee 1 or armor", "melee <1 to 5>"),
        ("north", "armor, melee 9", "'9' is not a whole number from 1 to 5"),
        ("north", "mobility", "'mobility' goes in the column abilities."),
        ("north", "n/a", "Leave this cell empty, in place of 'n/a'."),
        ("immediate", "may discard 1, draw 2", "discard <1 to 5>"),
        ("immediate", "cannot_die", "goes in the column continuous or persistent."),
    ],
)
def test_any_other_is_refused_with_its_cause(column, cell, cause):
    assert cause in refusal(typed, column, cell)
