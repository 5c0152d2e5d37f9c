"""For each game, a pack with pictures that extends another: in folders, and in one zip."""

import csv
from io import BytesIO, StringIO

from PIL import Image

import guildhall
from guildhall.core.pack import PICTURE_COLUMNS
from guildhall.packs.cells import write_cell
from tests.packs.support import archive, folder, picture

# No other sheet refers to the last rows of these.
SHEETS = {
    "gamma-guild": "quests",
    "neuroshima": "tiles",
    "gloom": "modifiers",
    "hexcrawl": "activities",
}
ADDED = "Zoë’s Own"


def freeze(home):
    known = {}
    for game_id, sheet in SHEETS.items():
        game = guildhall.load(game_id)
        files = _files(game, sheet)
        (home / f"{game_id}-expansion.zip").write_bytes(archive(files))
        top = folder(home / f"{game_id}-expansion", files) / "more"
        pack = guildhall.load(game_id, pack=top).pack
        assert len(pack.pictures) == 3
        known[game_id] = {"revision": game.revision, "sheet": sheet, "read": as_read(pack, sheet)}
    return known


def as_read(pack, sheet):
    """A picture is told by what it shows. Its name is a hash, which an encoder may change."""
    rows = pack.contents()[sheet]
    edited = [
        row | {c: _shown(pack.pictures[row[c]]) for c in PICTURE_COLUMNS if row.get(c)}
        for row in (rows[0], rows[1], rows[-1])
    ]
    return {"names": [row["name"] for row in rows], "edited": edited}


def _shown(data):
    with Image.open(BytesIO(data)) as image:
        return [
            *image.size,
            *(round(part / 255) for part in image.convert("RGBA").getpixel((0, 0))),
        ]


def _files(game, sheet):
    rows = game.pack.sheets[sheet]
    first, last = ({c: getattr(row, c) for c in row.unique} for row in (rows[0], rows[-1]))
    added = {"name": ADDED, "art": "art/red.png", "wording": "To be cleared."}
    base = [
        {"change": "remove", **last},
        {"change": "add", **rows[-1].model_dump(), **added},
        {"change": "change", **dict.fromkeys(last, "*"), "back_art": "art/blue.jpg"},
    ]
    more = [
        {"change": "change", **last, "name": ADDED, "wording": "(empty)"},
        {**first, "art": "green.webp", "wording": "Words <b>of</b> my own.", "wording_only": True},
    ]
    return {
        f"base/{sheet}.csv": _csv(base),
        "base/art/red.png": picture("PNG", (30, 20), (255, 0, 0, 200), "RGBA"),
        "base/art/blue.jpg": picture("JPEG", (20, 30), "blue"),
        "more/pack.csv": "extends\n../base\n",
        f"more/{sheet}.csv": _csv(more),
        "more/green.webp": picture("WEBP", (24, 24), "lime"),
    }


def _csv(rows):
    writer = csv.DictWriter(text := StringIO(), {column: None for row in rows for column in row})
    writer.writeheader()
    writer.writerows({column: write_cell(cell) for column, cell in row.items()} for row in rows)
    return text.getvalue()
