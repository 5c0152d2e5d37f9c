"""What must hold across a pack's cells."""

from collections.abc import Iterator

from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Pack
from guildhall.games.neuroshima.pack.effects import FOUNDATIONS, GIFTS, IMPLANTS, INSTANTS, POWERS
from guildhall.games.neuroshima.pack.sheets import SIDES, ArmyRow, TileRow, tiles_of
from guildhall.games.neuroshima.rules.tiles import HEALING, REVIVAL, TERROR

MOST_KINDS = 50  # A draw names a tile by an action's number.
_FIRST_WORDS = frozenset(
    [
        *(name for name, gift in GIFTS.items() if gift <= HEALING),
        *(name for name, power in POWERS.items() if power <= REVIVAL),
        *(name for name, effect in INSTANTS.items() if effect <= TERROR),
        *IMPLANTS,
        *("mine", "melee", "ranged", "armor", "net", "explosive", "reflection", "link", "link_for"),
    ]
)
MOST_HQS = 3
DECK_SIZES = range(6, 201)
_NOT_FOR_AN_HQ = (
    *("contract", "explosives", "boarding", "reconnaissance", "sabotage"),
    *("execution", "replaceable", "return", "zombie_initiative"),
)
_WEAPONS = {"melee", "ranged", "shotgun", "rocket", "demolition"}


def later_word(tile: TileRow) -> str:
    """One of a tile's words that revision 1 does not have, if there is any."""
    names = [effect.name for effect in tile.effects()]
    if tile.kind == "hq" and "revival" in names:
        return "revival on an HQ"
    names += [mark.name for side in tile.marks() for mark in side]
    return next((name for name in names if name not in _FIRST_WORDS), "")


def problems(pack: Pack) -> Iterator[Problem]:
    ids = [army.id for army in pack.rows(ArmyRow)]
    if not ids:
        yield Problem("A pack needs at least one army.", ArmyRow.sheet)
    for index, army in enumerate(pack.rows(ArmyRow)):
        for column, message, warning in _army_faults(army, tiles_of(pack, army.id)):
            yield Problem(message, ArmyRow.sheet, index, column, warning)
    for index, tile in enumerate(pack.rows(TileRow)):
        if tile.army not in ids:
            message = f"There is no army {tile.army!r}. {suggest(tile.army, ids)}"
            yield Problem(message, TileRow.sheet, index, "army")
        for column, message in _tile_errors(tile):
            yield Problem(message, TileRow.sheet, index, column)
        for column, message in _tile_doubts(tile):
            yield Problem(message, TileRow.sheet, index, column, warning=True)


def _army_faults(army: ArmyRow, tiles: list[TileRow]) -> Iterator[tuple[str, str, bool]]:
    hqs = sum(tile.copies for tile in tiles if tile.kind == "hq")
    deck = sum(tile.copies for tile in tiles) - hqs
    used = {effect.name for tile in tiles if tile.copies for effect in tile.effects()}
    if not 1 <= hqs <= MOST_HQS:
        yield "id", f"{army.name} has {hqs} HQ tiles; it needs 1 to {MOST_HQS}.", False
    if deck not in DECK_SIZES:
        span = f"{DECK_SIZES[0]} to {DECK_SIZES[-1]}"
        yield "id", f"{army.name} has a deck of {deck} tiles; it needs {span}.", False
    if len(tiles) > MOST_KINDS:
        yield "id", f"{army.name} has {len(tiles)} kinds of tile; the limit is {MOST_KINDS}.", False
    if army.gambles > army.gamble_limit:
        yield "gambles", f"This is above the limit of {army.gamble_limit} Gambles.", False
    needy = sorted(used & {"contract", "paid_sniper", "black_market", "capital"})
    if needy and not army.gamble_limit:
        yield "gamble_limit", f"{army.name} can hold no Gambles, but uses {needy[0]}.", True
    pooled = any(t.kind == "hq" and "revival" in t.abilities.split("; ") for t in tiles)
    if "reappearance" in used and not pooled:
        yield "id", f"{army.name} uses reappearance, but only an HQ with revival has a pool.", True
    if "battle" not in used:
        yield "id", f"{army.name} has no tile that starts a battle.", True


def _tile_errors(tile: TileRow) -> Iterator[tuple[str, str]]:
    names = [effect.name for effect in tile.effects()]
    own = {"instant": set(INSTANTS), "implant": set(IMPLANTS), "foundation": set(FOUNDATIONS)}
    for kind, words in own.items():
        found = [name for name in names if name in words]
        if tile.kind == kind and len(found) != 1:
            yield "abilities", f"Every {kind} has exactly one of: {', '.join(sorted(words))}."
        elif tile.kind != kind and found:
            hint = " On a unit, write pusher." if found[0] == "push_back" else ""
            yield "abilities", f"Only a tile of the kind {kind} can have {found[0]}.{hint}"
    if len(set(names)) < len(names):
        yield "abilities", "An ability is listed twice."
    for side, marks in zip(SIDES, tile.marks(), strict=True):
        words_here = [str(mark) if mark.name == "link_for" else mark.name for mark in marks]
        if len(set(words_here)) < len(words_here):
            yield side, "A mark is listed twice."
    if tile.kind in ("instant", "foundation"):
        if len(names) > 1:
            yield "abilities", f"A tile of the kind {tile.kind} has one ability only."
        for column in ("initiative", "toughness", *SIDES):
            if getattr(tile, column):
                yield column, f"A tile of the kind {tile.kind} is not a unit. Leave this empty."
    if tile.kind == "hq" and tile.toughness:
        yield "toughness", "An HQ's hit points are hq_points in the armies sheet."
    if "object" in names and tile.kind != "hq":
        yield "abilities", "Only a tile of the kind hq can have object."
    for name in _NOT_FOR_AN_HQ:
        if name in names and tile.kind == "hq":
            yield "abilities", f"An HQ cannot have {name}."
    if "pusher" in names and tile.kind == "implant":
        yield "abilities", "An Implant cannot have pusher."
    if "boarding" in names and "execution" in names:
        yield "abilities", "A tile takes an enemy's hex by boarding or by execution, not both."
    if "mortar" in names and "gauss" in names:
        yield "abilities", "A shot is a mortar's or a gauss shot, not both."


def _tile_doubts(tile: TileRow) -> Iterator[tuple[str, str]]:
    names = {effect.name for effect in tile.effects()}
    marks = [mark for side in tile.marks() for mark in side]
    kinds = {mark.name for mark in marks}
    linked = {mark.values[0] for mark in marks if mark.name == "link_for"}
    if kinds & _WEAPONS and not tile.initiative:
        yield "initiative", "It has an attack but no Initiative, so it never strikes."
    has_link = bool(kinds & {"link", "long_link"})
    if not has_link and (idle := sorted(names & set(GIFTS) - linked)):
        yield "abilities", f"No side has a link, so {idle[0]} reaches nobody."
    if (has_link and not names & set(GIFTS)) or linked - names:
        yield "abilities", "It has a link with no ability to pass through it."
    if ("explosive" in kinds) != ("explosives" in names):
        yield "abilities", "Explosives need both the ability and a side marked explosive."
    if ("in" in kinds) != ("out" in kinds):
        yield "abilities", "To relay a shot it needs both a side marked in and one marked out."
