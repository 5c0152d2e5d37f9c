import random
import re
import subprocess
import sys
from itertools import accumulate
from xml.etree import ElementTree

import pytest
from bidi import get_display
from uniseg.linebreak import line_break_units

import guildhall
from guildhall.drawing import fonts
from guildhall.drawing.fonts import FONTS, ems
from guildhall.drawing.lines import fit, plain_words
from guildhall.drawing.text import MARKS, text_box
from guildhall.packs.faces import text_problems
from guildhall.packs.printing import PrintOptions, print_pack
from tests.drawing.languages import FLAVOURS, gloom_in_many_languages
from tests.packs.test_export import with_runner
from tests.race import Race
from tests.support import need, need_noto


def lines(text, width, size=16):
    return [line.rstrip(" ") for line in fit(text, FONTS["body"], width, 1000, size).lines]


@pytest.mark.parametrize("language", ["Chinese", "Japanese"])
@pytest.mark.parametrize("width", range(100, 230, 16))
def test_han_text_wraps_and_no_line_starts_with_a_stop(language, width):
    wrapped = lines(FLAVOURS[language], width)
    assert "".join(wrapped) == FLAVOURS[language]
    assert max(map(len, wrapped)) == width // 16
    assert not any(line[0] in "，。、" for line in wrapped)


@pytest.mark.parametrize("joined", ["400\xa0paces", "400\u202fpaces", "alors !"])
def test_what_must_stay_together_does_at_every_width(joined):
    for width in range(90, 300, 7):
        assert any(joined in line for line in lines(f"She ran for nearly {joined} or so", width))


def test_a_short_word_is_not_left_alone_on_the_last_line():
    assert lines("Has yet to meet a thing that is not a nail.", 260)[-1] == "a nail."


def test_a_long_word_breaks_at_its_hyphen_and_one_with_none_overflows():
    assert lines("great-grandmother", 110) == ["great-", "grandmother"]
    assert fit("greatgrandmother", FONTS["body"], 50, 100, 16).overflows


def test_thai_with_no_spaces_wraps_and_keeps_its_vowels():
    text = "แมวเดินไปในสวนและไม่กลับมาอีกเลยเพราะฝนตกหนักมาก"
    for width in range(60, 160, 9):
        wrapped = lines(text, width)
        assert (len(wrapped) > 1, "".join(wrapped)) == (True, text)
        assert not any(re.search("^[ะาำิีั่้]|[เแโใไ]$", line) for line in wrapped)


def test_the_quick_way_breaks_only_where_unicode_allows():
    rng, taken = random.Random(1), 0
    for _ in range(1000):
        text = "".join(rng.choices([*"aZé7я·    (+−“'’/%–-.,:;!?)”", *["ab", "ab-"] * 4], k=6))
        if words := plain_words(text):
            taken += 1
            allowed = accumulate(map(len, line_break_units(text)))
            assert set(accumulate(map(len, words))) <= set(allowed), text
    assert taken > 30


def test_widths_are_those_of_shaped_text():
    book = FONTS["book"]
    assert ems("AV", book, "SC") < ems("A", book, "SC") + ems("V", book, "SC")
    need_noto()
    assert ems("سلم", book, "SC") < 0.8 * sum(ems(letter, book, "SC") for letter in "سلم")


def test_with_no_font_for_a_letter_its_width_is_guessed():
    assert ems("\U00030000" * 3, FONTS["body"], "SC") == 3


def test_kana_pick_the_japanese_forms_and_a_serif_gets_a_serif():
    need_noto()
    assert "Noto Sans CJK JP" in text_box("直す", 0, 0, 99, 20, 9, "red")
    assert "Noto Serif CJK SC" in text_box("直", 0, 0, 99, 20, 9, "red", "book")
    assert fonts.unknown_letters("直 א\u200d") == ""


def test_text_that_reads_leftward_starts_at_the_right_of_its_box():
    text = ElementTree.fromstring(text_box("שלום <b>", 10, 0, 100, 20, 9, "red", "body", "start"))
    assert (text.get("text-anchor"), text[0].get("x")) == ("end", "110.0")
    assert "".join(text.itertext()).translate(MARKS) == "שלום <b>"


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("Note: אב גד.", "Note: .דג בא"),
        ("A (B: אב.)", "A (B: .בא)"),
        ("He said אב.", "He said בא."),
    ],
)
def test_a_sentence_after_a_label_keeps_its_own_stop(text, from_the_left):
    drawn = "".join(ElementTree.fromstring(text_box(text, 0, 0, 999, 20, 9, "red")).itertext())
    assert get_display(drawn).replace("\u200f", "") == from_the_left


def test_a_no_break_space_stays_in_prose_but_not_in_a_name(tmp_path):
    game = gloom_in_many_languages(tmp_path)
    assert game.pack.contents()["deaths"][-1]["flavour"] == FLAVOURS["Joined"]
    assert Race(with_runner(name="Old\xa0Ash")).cards()[0].name == "Old Ash"


def test_on_paper_every_language_fits_and_reads_the_right_way(tmp_path):
    need_noto()
    game = gloom_in_many_languages(tmp_path)
    assert text_problems(game) == []
    pdf = print_pack(game, PrintOptions(backs=False), guildhall.load("gloom")).only_file()
    command = [need("pdftotext", hint="install poppler-utils"), "-bbox", "-", "-"]
    found = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)".*?>(.*?)<', found)
    words = [(float(a) / 2.835, float(y) / 2.835, float(b) / 2.835, w) for a, y, b, w in boxes]

    def on_card(place):
        left, top = 10.5 + 63 * (place % 3), 16.5 + 88 * (place // 3)
        flavour = [w for w in words if top + 58 < w[1] < top + 88 and left < w[0] < left + 63]
        assert flavour
        assert all(left + 3.5 < start and end < left + 60 for start, _, end, _ in flavour)
        return sorted(flavour)

    chinese, japanese, hebrew, arabic, mixed, joined = map(on_card, range(6))
    assert len({round(word[1]) for word in chinese}) == len({round(w[1]) for w in japanese}) == 3
    assert hebrew[0][3][0] == arabic[0][3][0] == "."
    latin = [word[3] for word in mixed if re.search("12|Smith", word[3])]
    assert latin == ["Smith", "12"]
    assert len({word[1] for word in joined if re.search("400|paces", word[3])}) == 1


def test_the_standard_cards_need_no_slow_library_and_no_system_font():
    script = """
import sys, guildhall
from guildhall.drawing import fonts, templates
from guildhall.registry import game_ids
for game in game_ids():
    templates.draw_sheet(guildhall.load(game))
print({"uniseg", "fontTools"} & set(sys.modules), fonts.system_fonts.cache_info().misses)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "set() 0\n", run.stderr
