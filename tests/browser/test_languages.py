from tests.browser.helpers import screenshot
from tests.browser.test_workshop import upload
from tests.drawing.languages import FLAVOURS, write_deaths
from tests.support import need_noto

# Each letter of a face's last text, with its line and its edges, in the face's own units.
LETTERS = """face => {
  const text = [...face.querySelectorAll("text")].at(-1);
  return [...text.textContent].map((letter, n) => {
    const { x, width } = text.getExtentOfChar(n);
    return [letter, text.getStartPositionOfChar(n).y, x, x + width];
  });
}"""


def test_every_language_stays_on_its_card_and_reads_the_right_way(site, tmp_path):
    need_noto()
    page = site.page("/workshop/gloom")
    upload(page, write_deaths(tmp_path))
    page.get_by_text("Your pack can be played").wait_for()
    page.evaluate("document.fonts.ready")
    cards = page.locator(".workshop-cards li").filter(has_not_text="Back of")
    cards.first.scroll_into_view_if_needed()
    screenshot(page, "workshop-languages", full_page=False)
    for name in FLAVOURS:
        found = cards.filter(has_text=name).first.locator("svg").first.evaluate(LETTERS)
        letters = [letter for letter in found if letter[0].isalnum() or letter[0] in ".。"]
        assert all(left > 15 and right < 237 for _, _, left, right in letters), name
        last_line = [letter for letter in letters if letter[1] == letters[-1][1]]
        end = min if name in ("Hebrew", "Arabic", "Mixed") else max
        assert end(last_line, key=lambda letter: letter[2]) == letters[-1], name
