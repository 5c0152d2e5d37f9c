"""What a tile looks like and says, worked out from its row. templates/art.svg draws it."""

from dataclasses import dataclass
from functools import lru_cache

from guildhall.core.effects import Effect
from guildhall.core.game import Card, Face
from guildhall.core.pack import OwnFace, Pack
from guildhall.core.text import count
from guildhall.games.neuroshima.pack.compile import initiatives, is_paid_for
from guildhall.games.neuroshima.pack.sheets import ArmyRow, TileRow, army_row
from guildhall.games.neuroshima.pack.wording import rules_text

ABILITY_ICONS = {
    "melee_bonus": "hand-fist",
    "ranged_bonus": "crosshairs",
    "initiative_bonus": "forward",
    "toughness_bonus": "shield-heart",
    "extra_attack": "repeat",
    "slow_enemies": "backward",
    "medic": "plus",
    "scoper": "link-slash",
    "quartermaster": "right-left",
    "transport": "up-down-left-right",
    "takeover": "hand",
    "healing": "plus",
    "capital": "coins",
    "explosives": "burst",
    "pusher": "angles-right",
    "sabotage": "trash",
    "contract": "file-signature",
    "reconnaissance": "recycle",
    "spy": "user-secret",
    "boarding": "anchor",
    "sharpshooter": "bullseye",
    "gauss": "bolt",
    "explosion": "burst",
    "mobility": "up-down-left-right",
    "recon_center": "forward-step",
    "revival": "arrows-spin",
    "implant_move": "up-down-left-right",
    "implant_rotate_enemy": "rotate",
    "power": "plug",
    "give_paralyzing": "icicles",
    "wastes": "radiation",
    "gauss_transformer": "magnet",
    "replaceable": "retweet",
    "return": "arrow-rotate-left",
    "motherland": "circle-nodes",
    "venom": "flask",
    "steel_net": "border-all",
    "net_launcher": "table-cells",
    "execution": "gavel",
    "charge": "person-running",
    "devouring": "utensils",
    "pivot": "rotate-right",
    "turn_friend": "group-arrows-rotate",
    "underground_castling": "arrow-down-up-across-line",
    "underground": "angles-down",
    "underworlds": "dungeon",
    "paralyzing": "snowflake",
    "mortar": "arrow-turn-down",
    "needs_power": "plug-circle-exclamation",
    "zombie_initiative": "ghost",
}
_KIND_NAMES = {"hq": "HQ"}
_MARK_WIDTHS = {"melee": 30, "ranged": 17, "link": 22, "explosive": 24}
_MARK_WIDTHS |= {"zombie_melee": 30, "long_link": 22, "shotgun": 30, "rocket": 26, "trap": 26}
_MARK_WIDTHS |= {"demolition": 26, "tentacles": 30, "in": 24, "out": 24}
_COUNTED = ("melee", "ranged", "zombie_melee")  # Drawn once for each point of strength.
_SIDE_WIDTH = 56


@dataclass(frozen=True)
class Edge:
    """A printed side: what lies along it, and each small mark with its x and its width."""

    band: frozenset[str]
    marks: tuple[tuple[str, float, float], ...]


@dataclass(frozen=True)
class Art:
    name: str
    kind: str
    army: str
    icon: str
    colour: str
    body: str
    ink: str
    edges: tuple[Edge, ...]
    initiative: tuple[int, ...]
    toughness: int
    hq_points: int
    badges: tuple[tuple[str, bool], ...]  # An ability's icon, and whether it must be paid for.
    text: tuple[str, ...]
    price: int  # In Gambles: of its ability as it is placed, or of each use of an Implant.
    opens_turn: bool  # Whether the first discard forfeits it for the turn.
    own: OwnFace


def _mix(colour: str, other: str, share: float) -> str:
    pairs = ((int(colour[i : i + 2], 16), int(other[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


@lru_cache(maxsize=2048)
def art(army: ArmyRow, row: TileRow, light: bool, full_game: bool, zombie: bool = False) -> Art:
    effects = row.effects()
    return Art(
        name=row.name,
        kind=_KIND_NAMES.get(row.kind, row.kind.capitalize()),
        army=army.name,
        icon=row.icon or army.icon or "flag",
        colour=army.colour,
        body=_mix(army.colour, "#ffffff", 0.76) if light else _mix(army.colour, "#0c0d10", 0.78),
        ink="#16181c" if light else "#fff7e6",
        edges=tuple(_edge(marks, zombie) for marks in row.marks()),
        initiative=tuple(initiatives(row, zombie)),
        toughness=row.toughness,
        hq_points=army.hq_points if row.kind == "hq" else 0,
        badges=tuple(
            (ABILITY_ICONS[effect.name], is_paid_for(army, row, effect.name))
            for effect in effects
            if effect.name in ABILITY_ICONS
        ),
        text=(
            *(rules_text(effect, row.kind, full_game) for effect in effects),
            *_price(army, row),
            *_marks_text(row, full_game),
            *filter(None, [row.own_face.text()]),
        ),
        price=_use_price(row) if row.kind == "implant" else _ability_price(army, row),
        opens_turn=row.kind == "implant" or any(e.name == "black_market" for e in effects),
        own=row.own_face,
    )


def _edge(marks: list[Effect], zombie: bool) -> Edge:
    drawn_as = {"link_for": "link", "zombie_melee": "melee" if zombie else "zombie_melee"}
    names = [
        drawn_as.get(mark.name, mark.name)
        for mark in marks
        for _ in range(mark.values[0] if mark.name in _COUNTED else 1)
    ]
    small = [name for name in names if name in _MARK_WIDTHS]
    whole = sum(_MARK_WIDTHS[name] for name in small)
    scale = min(1.0, _SIDE_WIDTH / max(whole, 1))
    placed, left = [], -whole * scale / 2
    for name in small:
        width = _MARK_WIDTHS[name] * scale
        placed.append((name, round(left + width / 2, 1), round(width, 1)))
        left += width
    return Edge(frozenset(names) - set(_MARK_WIDTHS), tuple(placed))


def _ability_price(army: ArmyRow, row: TileRow) -> int:
    paid = any(is_paid_for(army, row, effect.name) for effect in row.effects())
    return sum(row.initiatives()) if paid else 0


def _use_price(row: TileRow) -> int:
    return sum(int(use.values[0]) for use in row.effects() if use.name.startswith("implant_"))


def _price(army: ArmyRow, row: TileRow) -> list[str]:
    cost = _ability_price(army, row)
    return [f"Its ability costs {count(cost, 'Gamble')} as it is placed."] if cost else []


def _marks_text(row: TileRow, full_game: bool) -> list[str]:
    texts = [
        rules_text(mark, row.kind, full_game).replace("_", " ")
        for side in row.marks()
        for mark in side
        if mark.name not in ("link", "explosive")
    ]
    return list(dict.fromkeys(texts))


def cards(pack: Pack, full_game: bool) -> list[Card]:
    made = []
    for row in pack.rows(TileRow):
        army = army_row(pack, row.army)
        look = art(army, row, True, full_game)
        front = Face("tile.svg", {"art": look})
        # The army's picture is on all its backs, unless a tile has its own.
        picture = OwnFace(art=row.own_face.back_art or army.own_face.back_art or army.own_face.art)
        plain = {"body": look.body, "colour": look.colour, "ink": look.ink, "army": look.army}
        back = Face("back.svg", {"art": plain, "icon": army.icon or "flag", "own": picture})
        made.append(Card(row.name, row.copies, front, back, width=46, height=39.84, shape="hex"))
    return made
