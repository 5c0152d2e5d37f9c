"""A newcomer plays each guided first game to its end, with a keyboard and a screen reader."""

import json
import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.registry import game_type
from tests.browser.helpers import assert_accessible, screenshot
from tests.support import SOME_GAMES

# Keeps what a screen reader would have said, since the page keeps only the last few lines.
LISTEN = """() => {
  const announcer = document.getElementById("announcer");
  window.heard = [announcer.textContent];
  new MutationObserver((changes) => {
    for (const change of changes) heard.push(...[...change.addedNodes].map((n) => n.textContent));
  }).observe(announcer, { childList: true });
}"""
# The key that leads from the focus toward the target, or none if it is there.
DIRECTION = """(selector) => {
  const found = [...document.querySelectorAll(selector)].filter((e) => e.getClientRects().length);
  if (found.includes(document.activeElement)) return "";
  const ahead = (e) => document.activeElement.compareDocumentPosition(e) & 4;
  return !found.length || found.some(ahead) ? "Tab" : "Shift+Tab";
}"""


def learn(site, game_id, **looks):
    page = site.page("/", **looks)
    page.get_by_role("button", name=f"Learn to play {game_type(game_id).title}").press("Enter")
    return site.seat_of(page)


def press(page, selector):
    """Reaches a control with Tab alone, and presses Enter."""
    for _ in range(120):
        if not (key := page.evaluate(DIRECTION, selector)):
            page.keyboard.press("Shift")  # Or this Enter would be taken for a bounce of the last.
            return page.keyboard.press("Enter")
        page.keyboard.press(key)
    raise AssertionError(f"Tab does not reach {selector}.")


def play_by_keyboard(me, action):
    text, serial = me.state.to_text(action), me.table.serial
    for name in next(one["picks"] for one in me.frame()["moves"] if one["move"] == text):
        pick = f".can-pick[data-pick={json.dumps(name)}]"
        while me.page.locator(folded := f"details:not([open]):has({pick}) > summary").count():
            press(me.page, folded)
        press(me.page, pick)
    expect(me.page.locator("main[aria-busy]")).to_have_count(0)
    assert me.table.serial > serial, f"The keys did not play {text!r}. {me.refusal()}"
    me.settle()


@pytest.mark.parametrize("game_id", SOME_GAMES)
def test_a_first_game_is_finished_by_keyboard_and_every_move_is_announced(site, game_id):
    me = learn(site, game_id, width=390)
    page, bot, lessons = me.page, guildhall.make_bot("easy", seed=1), []
    page.evaluate(LISTEN)
    before = page.locator("#log .log-line").count()
    while not me.state.is_over():
        title = page.locator("#lesson-title").text_content()
        if page.locator("#lesson").is_visible() and [title] != lessons[-1:]:
            lessons.append(title)
            screenshot(page, f"first-{game_id}-{len(lessons)}", full_page=False)
        play_by_keyboard(me, bot.choose(me.state))
        assert page.evaluate("document.activeElement != document.body"), "The focus was lost."

    heard = " ".join(page.evaluate("heard"))
    log = site.page(f"/tables/{me.id}/log", key=me.key).locator(".log-line").all_text_contents()
    assert [line for line in log[before:] if " ".join(line.split()) not in heard] == []
    assert [title for title in lessons if f"Guide: {title}." not in heard] == []
    assert len(lessons) == len(set(lessons)) >= 7
    assert page.locator("#headline").inner_text().strip() in heard
    assert_accessible(page)
    expect(page.get_by_role("link", name="Play a full game")).to_be_visible()


def test_lessons_are_remembered_skipped_and_shown_again(site):
    page = learn(site, "gamma-guild").page
    title = page.locator("#lesson-title")
    expect(title).to_have_text("Your guild")
    expect(page.locator(".gg-clock")).to_contain_class("pointed-out")
    page.get_by_role("button", name="Got it").click()
    page.reload()
    expect(title).to_have_text("Send a member")
    page.get_by_role("button", name="Skip all").click()
    expect(title).to_be_hidden()
    page.get_by_role("button", name="Show the tips again").click()
    expect(title).to_have_text("Your guild")


def test_a_frame_that_outruns_its_moves_answer_skips_no_lesson(site):
    def answer_late(route):
        answer = route.fetch()
        expect(title).not_to_have_text("Guard your HQ")
        route.fulfill(response=answer)

    me = learn(site, "neuroshima")
    title = me.page.locator("#lesson-title")
    me.page.route("**/moves", answer_late)
    me.play(me.state.legal_actions()[0])
    assert me.page.evaluate(f"localStorage['guide:{me.id}']") == '["Guard your HQ"]'


def test_an_ordinary_table_and_a_spectator_have_no_guide(site):
    expect(site.start(guildhall.load("gamma-guild")).page.locator("#guide")).to_have_count(0)
    expect(site.sit(learn(site, "gloom").id).page.locator("#guide")).to_have_count(0)


def test_the_rules_at_a_table_are_those_of_its_own_pack(site):
    page = learn(site, "hexcrawl").page
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("#sheet")).to_contain_text(re.compile(r"Bring home 2 Coal.\s*18"))
