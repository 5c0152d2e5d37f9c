import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import guildhall
from guildhall.packs.printing import PrintOptions, print_pack
from guildhall.packs.printing.artwork import Side
from guildhall.packs.printing.press import Press
from guildhall.packs.printing.shapes import Shape
from guildhall.registry import game_ids
from tests.packs.printing.support import GREEN, gloom_with_a_picture, opened, race


def made(game, form, *cards, **options):
    return print_pack(game, PrintOptions(format=form, cards=cards, **options)).files


@pytest.mark.parametrize(("dpi", "bleed", "size"), [(None, 0, (744, 1039)), (100, 3, (272, 370))])
def test_a_png_has_the_size_and_the_resolution_that_were_asked_for(dpi, bleed, size):
    files = made(race(copies=3), "png", "Ash", dpi=dpi, bleed=bleed)
    assert [*files] == ["001-ash-x3.png", "001-ash-x3-back.png"]
    front, back = map(opened, files.values())
    assert (front.size, round(front.info["dpi"][0])) == (size, dpi or 300)
    assert (front.getpixel((0, 0)), back.getpixel((0, 0))) == ((255, 0, 0, 255), (0, 0, 255, 255))


@pytest.mark.parametrize("game", game_ids())
def test_bleed_leaves_no_gap_round_any_kind_of_card(game):
    game = guildhall.load(game)
    kinds = {card.front.template: card.name for card in game.cards() if card.copies}
    for make in made(game, "png", *kinds.values(), dpi=80, bleed=3, backs=False).values():
        alpha = opened(make).getchannel("A")
        width, height = alpha.size
        is_hex = width > height
        across = alpha.crop((1, height // 2, width - 1, height // 2 + 1)) if is_hex else alpha
        assert across.getextrema()[0] == 255


def test_bleed_follows_the_colours_along_the_edge():
    (make,) = made(
        guildhall.load("gloom"), "png", "Lord Osric", dpi=80, bleed=3, backs=False
    ).values()
    card = opened(make).convert("RGB")
    band = card.crop((0, card.height - 30, 15, card.height))
    assert band.getcolors() == [(15 * 30, (0x4B, 0x2A, 0x55))], "no hairline at the cut"
    assert card.getpixel((0, 0)) == (0xD9, 0xC9, 0xDD)


@pytest.mark.parametrize("dpi", [80, 150, 200, 300])
def test_no_row_or_column_of_dots_is_dropped(dpi):
    press = Press(race(), PrintOptions(dpi=dpi))
    size = width, height = press.options.pixels(63), press.options.pixels(88)
    stripes = "".join(f"M{x} 0h1v9h-1z" for x in range(0, width, 2))
    stripes += "".join(f"M0 {y}v1h9v-1z" for y in range(10, height, 2))
    start = f'<svg viewBox="0 0 {width} {height}" preserveAspectRatio="none">'
    svg = f'{start}<path d="{stripes}"/></svg>'
    alpha = press.dots(Side(svg, Shape((63, 88), False))).getchannel("A")
    assert alpha.size == size
    assert all((alpha.getpixel((x, 4)) > 200) == (x % 2 == 0) for x in range(width))
    assert all((alpha.getpixel((4, y)) > 200) == (y % 2 == 0) for y in range(10, height))


def test_a_see_through_card_is_white_unless_it_is_for_film():
    front, _ = made(race(), "png", "Cedar", dpi=72).values()
    assert opened(front).getpixel((20, 20)) == (255, 255, 255, 255)
    (film,) = made(race(), "png", "Cedar", dpi=72, transparency=True).values()
    assert opened(film).getpixel((20, 20))[3] == 0


def test_own_pictures_show_on_both_sides_and_bleed_from_a_back():
    files = made(gloom_with_a_picture(), "png", "Lord Osric", dpi=72, bleed=3)
    front, back = (opened(make).convert("RGB") for make in files.values())
    assert front.getpixel((110, 90)) == pytest.approx(GREEN, abs=3)
    assert back.getpixel((0, 0)) == pytest.approx(GREEN, abs=3)


def test_an_svg_is_true_size_and_needs_no_other_file():
    front, _ = made(gloom_with_a_picture(), "svg", "Lord Osric", bleed=3).values()
    svg = front().decode()
    root = ElementTree.fromstring(svg)
    assert (root.get("width"), root.get("height")) == ("69mm", "94mm")
    assert "Lord Osric" in "".join(root.itertext())
    links = re.findall(r'href="(.*?)"', svg)
    border, picture = (Image.open(BytesIO(b64decode(link.split(",")[1]))) for link in links)
    assert (border.mode, picture.getpixel((9, 9))) == ("RGBA", pytest.approx(GREEN, abs=3))
    assert set(re.findall(r"url\(#(.*?)\)", svg)) <= set(re.findall(r' id="(.*?)"', svg))
    bold = re.search(r"'Crimson Text';font-weight:700.*?base64,(.*?)\)", svg)[1]
    assert set(TTFont(BytesIO(b64decode(bold))).getBestCmap()) == set(map(ord, "Lord Osric"))


def test_a_name_is_safe_as_a_files_name():
    files = made(race(name="../Ünï: <b>'s", copies=1), "svg", "../*", backs=False)
    assert [*files] == ["001-ünï-b-s.svg"]
