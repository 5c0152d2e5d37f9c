import re
import subprocess
from io import BytesIO

import pytest
from PIL import Image

import guildhall
from guildhall.core.errors import GuildhallError
from guildhall.packs.faces import text_problems
from guildhall.packs.printing import PrintOptions, print_pack
from guildhall.packs.printing.options import PAPERS
from guildhall.registry import game_ids
from tests.packs.printing.support import gloom_with_a_picture, race
from tests.support import need

PIXELS_A_MM = 5


def poppler(program, pdf, *arguments):
    command = [need(program, hint="install poppler-utils"), *arguments]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def words(pdf):
    return poppler("pdftotext", pdf, "-", "-").decode().split("\f")[:-1]


def picture(pdf, page):
    options = "-r", str(PIXELS_A_MM * 25.4), "-f", str(page), "-l", str(page), "-png", "-"
    return Image.open(BytesIO(poppler("pdftoppm", pdf, *options))).convert("RGB")


def box_of(image, channel):
    """Where a page is pure red (0) or blue (2): left, top, right and bottom, in millimetres."""
    bands = image.split()
    strong = bands[channel].point(lambda level: 255 * (level > 200))
    mask = Image.composite(
        strong, Image.new("L", image.size), bands[1].point(lambda g: 255 * (g < 60))
    )
    return [edge / PIXELS_A_MM for edge in mask.getbbox()]


@pytest.mark.parametrize("paper", PAPERS)
def test_a_card_is_true_size_and_its_back_lies_behind_it(paper):
    printed = print_pack(race(motto="new"), PrintOptions(paper), unlike=race())
    pdf = printed.only_file()
    front, back = picture(pdf, 1), picture(pdf, 2)
    assert [side / PIXELS_A_MM for side in front.size] == pytest.approx(PAPERS[paper], abs=0.3)
    left, top, right, bottom = box_of(front, 0)
    assert (right - left, bottom - top) == pytest.approx((63, 88), abs=0.5)
    width = PAPERS[paper][0]
    assert box_of(back, 2) == pytest.approx([width - right, top, width - left, bottom], abs=0.5)
    above = [round(edge * PIXELS_A_MM) for edge in (left - 1, top - 4, left + 1, top - 2)]
    assert front.crop(above).convert("L").getextrema()[0] < 160, "a crop mark"


def test_bleed_runs_past_every_edge_and_the_marks_stay_at_the_cut():
    pdf = print_pack(race(copies=1), PrintOptions(bleed=3, cards=["Ash"])).only_file()
    front, back = picture(pdf, 1), picture(pdf, 2)
    left, top, right, bottom = box_of(front, 0)
    assert (right - left, bottom - top) == pytest.approx((69, 94), abs=0.5)
    assert box_of(back, 2) == pytest.approx([210 - right, top, 210 - left, bottom], abs=0.5)
    inside = [round(edge * PIXELS_A_MM) for edge in (left + 0.5, top + 0.5, right - 0.5, top + 20)]
    assert front.crop(inside).getchannel("G").getextrema()[1] < 20, "no seam and no outline"
    above = [round(edge * PIXELS_A_MM) for edge in (left + 2.5, top - 4, left + 3.5, top - 2)]
    assert front.crop(above).convert("L").getextrema()[0] < 160, "a crop mark"


def test_for_a_print_shop_each_side_is_a_page_that_says_where_to_trim():
    options = PrintOptions("card", bleed=3, cards=["Ash"])
    pdf = print_pack(race(copies=2, motto=""), options).only_file()
    assert [page.split() for page in words(pdf)] == [["Ash"], ["Back", "of", "Ash"]] * 2
    report = poppler("pdfinfo", pdf, "-box", "-").decode()
    for name, box in ("MediaBox", [0, 0, 69, 94]), ("TrimBox", [3, 3, 66, 91]):
        points = re.search(f"{name}:(.*)", report)[1].split()
        assert [float(point) * 25.4 / 72 for point in points] == pytest.approx(box, abs=0.01)
    assert box_of(picture(pdf, 1), 0) == pytest.approx([0, 0, 69, 94], abs=0.3)


@pytest.mark.parametrize("dpi", [100, 300])
def test_a_picture_is_printed_at_the_stated_resolution(dpi):
    options = PrintOptions(dpi=dpi, backs=False, cards=["Lord Osric"])
    pdf = print_pack(gloom_with_a_picture(), options).only_file()
    (image,) = poppler("pdfimages", pdf, "-list", "-").decode().splitlines()[2:]
    assert [int(figure) for figure in image.split()[12:14]] == pytest.approx([dpi, dpi], abs=2)


def test_a_pdf_that_is_set_in_parts_keeps_its_order_and_its_trim(monkeypatch):
    options = PrintOptions("card", bleed=3)
    whole = print_pack(race(), options).only_file()
    monkeypatch.setattr("guildhall.packs.printing.pdf._SIDES_AT_ONCE", 3)
    joined = print_pack(race(), options).only_file()
    assert words(joined) == words(whole)
    fonts = [len(poppler("pdffonts", pdf, "-").splitlines()) for pdf in (whole, joined)]
    assert fonts[0] < fonts[1], "each part brings its own letters"
    assert picture(joined, 8) == picture(whole, 8)
    assert re.search(r"TrimBox: +8.50 +8.50", poppler("pdfinfo", joined, "-box", "-").decode())


def test_glooms_deck_has_one_back_and_on_film_none():
    game = guildhall.load("gloom")
    assert len({repr(card.back) for card in game.cards() if card.transparent}) == 1
    cards = ["Lord Osric", game.cards()[-1].name]
    assert "Misfortunes" in words(print_pack(game, PrintOptions(cards=cards)).only_file())[1]
    film = words(print_pack(game, PrintOptions(transparency=True, cards=cards)).only_file())
    assert (len(film), "Sallowbys" in film[1], "Misfortunes" in "".join(film)) == (3, True, False)


def test_every_copy_is_printed_and_hexes_get_pages_of_their_own():
    printed = print_pack(race(copies=6), PrintOptions())
    pages = words(printed.only_file())
    assert (printed.summary(), len(pages)) == ("12 cards on 6 pages", 6)
    assert (pages[0].count("Ash"), pages[1].count("Back of Ash")) == (6, 6)
    assert "Hedge" in pages[4]
    assert "Mule" not in "".join(pages)


def test_see_through_cards_go_last_on_film_with_no_backs():
    printed = print_pack(race(), PrintOptions(transparency=True))
    assert ["Cedar" in page for page in words(printed.only_file())] == [False] * 4 + [True]
    assert "Page 5 goes on clear film, one-sided." in printed.advice


def test_mirrored_film_is_the_plain_film_turned_over():
    def ink(mirror):
        pdf = print_pack(race(), PrintOptions(transparency=True, mirror=mirror)).only_file()
        page = picture(pdf, 5).convert("L")
        page = page.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirror else page
        word = page.crop([edge * PIXELS_A_MM for edge in (15, 50, 70, 70)])
        return [255 - level for level in word.resize((11, 1), Image.Resampling.BOX).tobytes()]

    assert any(ink(False))
    assert ink(True) == pytest.approx(ink(False), abs=3)


def test_long_text_shrinks_and_longer_text_is_reported_but_not_cut():
    assert text_problems(race(motto="far " * 20)) == []
    printed = print_pack(game := race(motto="far " * 80 + "end"), PrintOptions())
    (problem,) = text_problems(game)
    assert re.match(r"card Ash: 'Ash far far.*does not fit", str(problem))
    assert "end" in words(printed.only_file())[0]


def test_letters_that_no_font_has_are_reported():
    (problem,) = text_problems(race(motto="\U00030000"))
    assert "No font here has '\U00030000'" in problem.message


def test_a_name_is_never_taken_for_markup():
    printed = print_pack(race(name='#panic("x") <b>&'), PrintOptions(backs=False))
    assert '#panic("x") <b>&' in words(printed.only_file())[0]


def test_nothing_to_print_is_an_error():
    with pytest.raises(GuildhallError, match="no changed cards"):
        print_pack(race(), PrintOptions(), unlike=race())


@pytest.mark.parametrize("game", game_ids())
def test_every_standard_pack_prints_with_all_its_text_fitting(cli, tmp_path, game):
    run = cli("pack", "print", game, "--out", tmp_path / "cards.pdf", "--paper", "Letter")
    assert run.code == 0
    assert "Warning: card" not in run.err
    total = sum(card.copies for card in guildhall.load(game).cards())
    assert f"{total} cards" in run.out
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
