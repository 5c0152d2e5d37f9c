"""A designer's own pictures and wording, from the files to the faces."""

import re
import struct
import unicodedata
import zipfile
import zlib
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

import guildhall
from guildhall.core.errors import GuildhallError, PackError
from guildhall.core.pack import Name, Row, build_pack
from guildhall.drawing import draw_face
from guildhall.packs import limits, pictures, zips
from guildhall.packs.export import export_pack
from guildhall.packs.grid import FileFault
from guildhall.packs.reading import read_files, read_pack, read_path
from guildhall.registry import game_type
from tests.packs.support import archive, folder, picture, refusal
from tests.race import Race
from tests.support import GAMES

GUILD = game_type("gamma-guild")
PNG = picture()
NAME = pictures.name_of(pictures.cleaned(PNG))


def sheet(art):
    return f"change,name,art\nchange,Bounty Hunt,{art}\n"


def art_of(pack):
    return pack.contents()["quests"][0]["art"]


def pictures_in(svg):
    return re.findall(r'<image href="/pictures/([^"]*)"', svg)


def opened(data):
    return Image.open(BytesIO(pictures.cleaned(data)))


def claiming(width, height):
    """A small PNG whose header gives this size."""
    header = b"IHDR" + struct.pack(">II", width, height) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    photo, exif, file = Image.new("RGB", (80, 40), "blue"), Image.Exif(), BytesIO()
    photo.paste("red", (0, 0, 40, 40))
    exif[0x0112], exif[0x010F] = 6, "Secret phone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo.save(file, "JPEG", exif=exif, comment="Secret place", icc_profile=profile, xmp=b"Secret")
    data = file.getvalue() + b"Secret tail"
    kept = opened(data)
    assert (kept.size, kept.getpixel((20, 10))[0] > 240, kept.getpixel((20, 70))[2] > 240) == (
        (40, 80),
        True,
        True,
    )
    assert b"Secret" not in pictures.cleaned(data)
    assert not {"exif", "icc_profile"} & set(kept.info)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_as_pillow_turns_it(orientation):
    photo, exif, file = Image.new("RGBA", (3, 2)), Image.Exif(), BytesIO()
    photo.putpixel((0, 0), (255, 0, 0, 255))
    exif[0x0112] = orientation
    photo.save(file, "PNG", exif=exif)
    kept, wanted = opened(file.getvalue()), ImageOps.exif_transpose(Image.open(file))
    assert (kept.size, kept.tobytes()) == (wanted.size, wanted.tobytes())


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("WEBP", "RGB", "white", (255, 255, 255)),
        ("PNG", "RGBA", (0, 0, 0, 255), (0, 0, 0)),
        ("PNG", "LA", (255, 128), (255, 255, 255, 128)),
        ("PNG", "I;16", 128 * 257, (128, 128, 128)),
        ("PNG", "1", 1, (255, 255, 255)),
        ("JPEG", "CMYK", (0, 0, 0, 255), (0, 0, 0)),
    ],
)
def test_each_kind_of_pixel_keeps_its_colour(kind, mode, colour, seen):
    assert opened(picture(kind, (9, 9), colour, mode)).getpixel((4, 4)) == seen


def test_a_large_picture_is_kept_at_a_size_for_paper_and_one_for_screens():
    kept = pictures.cleaned(picture("JPEG", (4000, 2000)))
    assert pictures.size_of(kept) == (2000, 1000)
    assert pictures.size_of(pictures.for_screen(kept)) == (894, 447)


@pytest.mark.parametrize("cell", ["art/Fox.png", "ART\\fox.PNG", "./art/Fox.png"])
def test_a_path_is_found_as_any_system_would_type_it(tmp_path, cell):
    pack = read_pack(GUILD, folder(tmp_path, {"quests.csv": sheet(cell), "art/Fox.png": PNG}))
    assert (art_of(pack), pack.pictures) == (NAME, {NAME: pictures.cleaned(PNG)})


FAULTY = {
    "'art/fix.png' is not in the pack. Did you mean 'art/fox.png'?": ("art/fix.png", PNG),
    "'fox.png' is not in the pack. Did you mean 'art/fox.png'?": ("fox.png", PNG),
    "'../outside.png' is outside the pack": ("../outside.png", PNG),
    "'C:\\\\art\\\\fox.png' is outside the pack": ("C:\\art\\fox.png", PNG),
    "is not a PNG, JPEG or WebP": ("art/fox.png", picture("GIF", (9, 9))),
    "is damaged or cut short": ("art/fox.png", PNG[:-200]),
    "is 8000 by 8000 pixels. A picture has 52 megapixels": ("art/fox.png", claiming(8000, 8000)),
    "is too large. A picture has 52": ("art/fox.png", claiming(90_000, 90_000)),
    "is over 20 MB": ("art/fox.png", PNG + bytes(20_000_000)),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_picture_that_cannot_be_used_is_an_error_at_its_cell(tmp_path, cause):
    cell, data = FAULTY[cause]
    folder(tmp_path, {"outside.png": PNG, "p/quests.csv": sheet(cell), "p/art/fox.png": data})
    (error,) = refusal(read_pack, GUILD, tmp_path / "p").splitlines()
    assert error.startswith("quests.csv, row 2, column art: ")
    assert cause in error


def test_no_link_and_no_upload_reaches_a_picture_outside(tmp_path, monkeypatch):
    folder(tmp_path, {"fox.png": PNG, "p/quests.csv": sheet("art/fox.png")})
    (tmp_path / "p" / "art").symlink_to(tmp_path)
    assert "is outside the pack" in refusal(read_pack, GUILD, tmp_path / "p")
    monkeypatch.chdir(tmp_path)
    for cell in ("fox.png", tmp_path / "fox.png"):
        assert "column art" in refusal(read_files, GUILD, [("quests.csv", sheet(cell).encode())])


def test_too_many_pixels_in_all_are_refused_before_any_is_decoded(monkeypatch):
    monkeypatch.setattr(pictures, "cleaned", None)
    rows = "".join(f"add,Quest {n},5,{n}.png\n" for n in range(41))
    files = [(f"{n}.png", claiming(7000, 7000)) for n in range(41)]
    said = refusal(
        read_files, GUILD, [("quests.csv", f"change,name,level,art\n{rows}".encode()), *files]
    )
    assert "row 42, column art: A pack is limited to 1,000 pictures, of 200 MB and 2,000" in said


def test_a_coarse_picture_and_one_that_nothing_shows_are_warned_of():
    files = [
        ("quests.csv", sheet("a.png").encode()),
        ("perks.csv", b"change,name,back_art\nchange,Old Map,b.png\n"),
        ("a.png", picture(size=(232, 232))),
        ("b.png", PNG),
    ]
    assert [str(warning) for warning in read_files(GUILD, files).warnings] == [
        "quests.csv, row 2, column art: This picture prints at 99 dots an inch, and will look "
        "coarse. One of 697 by 414 pixels would be sharp.",
        "perks.csv, row 2, column back_art: No printed card shows this picture.",
    ]


def unmarked(parts, encoding):
    """A zip whose names are in this encoding, with no flag that says so."""
    stand_ins = {name: chr(65 + n) * len(name.encode(encoding)) for n, name in enumerate(parts)}
    data = archive({stand_ins[name]: part for name, part in parts.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


SHEET = sheet("art/Søren é.png")
DECOMPOSED = unicodedata.normalize("NFD", "Søren é.png")
UPLOADS = {
    "a zip of the files": {"a.zip": archive({"quests.csv": SHEET, "art/Søren é.png": PNG})},
    "Windows Explorer": {
        "A.ZIP": unmarked(
            {
                "My pack/quests.csv": SHEET,
                "My pack/art/Søren é.png": PNG,
                "My pack/art/Thumbs.db": "x",
            },
            "cp850",
        )
    },
    "PowerShell": {
        "a.zip": archive({"p\\art\\": "", "p\\quests.csv": SHEET, "p\\art\\Søren é.png": PNG})
    },
    "macOS Finder": {
        "a.zip": unmarked(
            {
                "My pack/": "",
                "My pack/.DS_Store": "\0",
                "My pack/quests.csv": SHEET,
                f"My pack/art/{DECOMPOSED}": PNG,
                "__MACOSX/My pack/._quests.csv": "\0\5\26\7",
            },
            "utf-8",
        )
    },
    "loose files": {"quests.csv": SHEET.encode(), DECOMPOSED: PNG},
    "a sheet and a zip of pictures": {
        "quests.csv": SHEET.encode(),
        "art.zip": archive({"art/Søren é.png": PNG}),
    },
}


@pytest.mark.parametrize("how", UPLOADS)
def test_a_pack_with_pictures_is_the_same_however_it_was_bundled(how, tmp_path):
    files = list(UPLOADS[how].items())
    reading = read_files(GUILD, files)
    assert (art_of(reading.pack), reading.notes, reading.warnings) == (NAME, [], [])
    if len(files) == 1:
        assert read_pack(GUILD, folder(tmp_path, UPLOADS[how]) / files[0][0]) == reading.pack


def rare_zip():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_BZIP2) as zipped:
        zipped.writestr("quests.csv", SHEET)
    return file.getvalue()


@pytest.mark.parametrize(
    ("cause", "make"),
    [
        ("damaged or cut short", lambda: archive({"quests.csv": SHEET})[:-9]),
        ("compressed in a rare way", rare_zip),
        ("There is no .xlsx", lambda: archive({"fox.png": PNG})),
        ("limited to 2 MB", lambda: archive({"quests.csv": bytes(3_000_000)})),
        (
            "10,000 files",
            lambda: archive(dict.fromkeys(map(str, range(limits.MOST_ENTRIES + 1)), "")),
        ),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused_with_its_cause(cause, make):
    assert cause in refusal(read_files, GUILD, [("a.zip", make())])


SMALL = {kind: picture(kind, (9, 9)) for kind in ("PNG", "JPEG", "WEBP")}


@settings(max_examples=60)
@given(st.sampled_from([*SMALL, "zip"]), st.data())
def test_a_damaged_picture_or_zip_never_crashes(kind, data):
    whole = SMALL.get(kind) or archive({"quests.csv": sheet("a.png"), "b.png": SMALL["PNG"]})
    cut = data.draw(st.integers(0, len(whole)))
    damaged = whole[:cut] + data.draw(st.binary(max_size=4)) + whole[cut + 2 :]
    if kind == "zip":
        with pytest.raises(GuildhallError):
            read_files(GUILD, [("a.zip", damaged)])
        return
    try:
        outcome = pictures.for_screen(pictures.cleaned(damaged))
    except pictures.FileFault as fault:
        outcome = str(fault)
    assert outcome


@pytest.mark.parametrize("name", ["cards.xlsx", "cards"])
def test_an_export_takes_the_pictures_and_wording_along(tmp_path, name):
    rows = b"change,name,art,wording,wording_only\nchange,Bounty Hunt,a.png,=Sing.,yes\n"
    export_pack(
        GUILD, read_files(GUILD, [("quests.csv", rows), ("a.png", PNG)]).pack, tmp_path / name
    )
    reading = read_path(GUILD, tmp_path / name)
    own = reading.pack.sheets["quests"][0].own_face
    assert (own.wording, own.wording_only, reading.notes) == ("=Sing.", True, [])
    assert pictures.size_of(reading.pack.pictures[own.art]) == (700, 700)


def test_wording_is_marked_and_stands_beside_or_in_place_of_the_generated_text():
    contents = read_pack(GUILD).contents()
    contents["perks"][0] |= {"wording": "Sing <b>."}
    contents["perks"][1] |= {"wording": "Dance.", "wording_only": True}
    beside, alone = (row.own_face for row in build_pack(GUILD, contents).sheets["perks"][:2])
    assert beside.text("Draw 2.") == "Draw 2. (Not enforced: Sing <b>.)"
    assert alone.text("Draw 2.") == "Not enforced: Dance."


@pytest.mark.parametrize("game", GAMES)
def test_every_games_cards_show_their_pictures_and_wording_and_play_as_before(game):
    kind, back = game_type(game), NAME.replace(".jpg", ".png")
    standard = guildhall.load(game)
    own = {"art": NAME, "back_art": back, "wording": "Hum."}
    contents = {
        name: [row | own for row in rows] for name, rows in standard.pack.contents().items()
    }
    dressed = kind(build_pack(kind, contents))
    plain, cards = standard.cards(), dressed.cards()
    changed = [card for card, usual in zip(cards, plain, strict=True) if card != usual]
    assert len(changed) >= len(cards) - 1  # Gamma Guild's mission has no row.
    for card in {card.front.template: card for card in changed}.values():
        front = draw_face(kind, card.front)
        assert pictures_in(front) == [NAME]
        assert "enforced" in front or card.name.endswith(" tile")
        assert not card.back or pictures_in(draw_face(kind, card.back)) == [back]
    ends = [one.new_state() for one in (standard, dressed)]
    for state in ends:
        guildhall.playout(state, guildhall.Rng(1))
    assert ends[0].returns() == ends[1].returns()


def test_a_row_without_them_is_written_as_before_and_a_games_own_column_wins():
    class Painting(Row):
        sheet = "paintings"
        name: Name
        art: str = ""

    row = Painting(name="Dawn", art="oils")
    assert (row.model_dump(), row.own_face.art) == ({"name": "Dawn", "art": "oils"}, "")
    assert Painting(name="Dawn", wording="Hum.").model_dump() == {
        "name": "Dawn",
        "art": "",
        "wording": "Hum.",
    }


def test_a_photo_with_odd_metadata_is_still_turned():
    exif = Image.Exif()
    exif[0x0112], exif[0x011A] = 6, 72.0
    resolution_as_text = b"\x01\x1a\0\5", b"\x01\x1a\0\2"
    photo = picture("JPEG", (8, 4), exif=exif)
    assert resolution_as_text[0] in photo
    assert opened(photo.replace(*resolution_as_text)).size == (4, 8)


def test_a_picture_with_too_long_a_side_is_refused():
    with pytest.raises(FileFault, match="a side of 30,001 pixels"):
        pictures.cleaned(picture(size=(1, 30_001)))


def test_zips_share_one_limit(monkeypatch, tmp_path):
    zipped = archive({"runners.csv": "name,pace\nAsh,1\nElm,2\n"})
    monkeypatch.setattr(zips, "ALL_PICTURE_BYTES", 2 * len(zipped) - 1)
    folder(tmp_path, {"a.zip": zipped, "b.zip": zipped})
    read_path(Race, tmp_path / "a.zip")
    with pytest.raises(PackError, match="Zips are limited"):
        read_path(Race, [tmp_path / "a.zip", tmp_path / "b.zip"])
