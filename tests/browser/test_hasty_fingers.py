"""Input meant for one prompt never answers the next, and taps that are meant to repeat count."""

import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.record import Entry

every_line = pytest.mark.parametrize("delay", [0, 300])
# The gaps are kept by the page's own clock, so that a busy machine cannot stretch them.
STOP_TIME = """{
  const [now, later] = [Date.now, setTimeout];
  const stopped = () => Number(sessionStorage.getItem("stopped"));
  Date.now = () => stopped() || now();
  const whenMoving = (act) => (stopped() ? later(whenMoving, 20, act) : act());
  window.setTimeout = (act, wait, ...given) =>
    later(() => (wait > 200 ? whenMoving(() => act(...given)) : act(...given)), wait);
}"""


def slow(page, delay):
    page.add_init_script(STOP_TIME)
    page.evaluate(f"() => {STOP_TIME}")
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", {"offline": False, "latency": delay, **speeds})


def middle(control):
    control.hover()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def twice(page, act, shown):
    """Acts, again at once, and again when `shown` has appeared, all in one instant for the page."""
    page.evaluate("sessionStorage.setItem('stopped', Date.now())")
    act()
    act()
    shown()
    act()
    page.evaluate("sessionStorage.removeItem('stopped')")


def double_tap(page, control, shown):
    x, y = middle(control)
    twice(page, lambda: page.mouse.click(x, y), shown)
    expect(page.locator(".tap-shield")).to_be_hidden()


@every_line
def test_a_double_tap_makes_one_move_and_undoes_one(site, delay):
    me = site.start(guildhall.load("march"), width=390)
    slow(me.page, delay)
    step, undo = (me.page.get_by_role("button", name=name) for name in ("Step", "Undo"))
    serial = me.table.serial

    for control in step, step, undo:
        serial += 1
        double_tap(
            me.page, control, lambda: expect(me.page.locator("[aria-busy]")).to_have_count(0)
        )
        assert me.settle().table.serial == serial


@every_line
def test_a_second_enter_does_not_lift_the_next_players_curtain(site, delay):
    deal = [Entry(by="chance", move=f"deal {card}") for card in ("turnip", "candle")]
    both = site.start(guildhall.load("ambush"), names=["Ann", "Bo"], entries=deal)
    page = both.page
    both.lift_curtain()
    slow(page, delay)
    lift = page.get_by_role("button", name="I am Bo")
    page.locator("#tray [data-move=rest]").focus()

    twice(page, lambda: page.keyboard.press("Enter"), expect(lift).to_be_focused)

    page.wait_for_timeout(600 + delay)
    expect(lift).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#board")).to_contain_text("candle")


@every_line
def test_a_double_tap_does_not_carry_over_to_the_next_page(site, delay):
    page = site.page("/", width=390)
    slow(page, delay)
    x, y = middle(page.get_by_role("link", name="Play Bluff"))
    page.evaluate("sessionStorage.setItem('stopped', Date.now())")

    page.mouse.click(x, y)

    page.wait_for_url("**/games/bluff")
    assert page.evaluate(f"document.elementFromPoint({x}, {y}).className") == "tap-shield"


def test_a_double_tap_skips_no_tip_and_leaves_a_sheet_open(site):
    page = site.page("/", width=390)
    page.get_by_role("button", name="Learn to play Gamma Guild").click()
    second = site.seat_of(page).frame()["lessons"][1]["title"]
    slow(page, 0)

    double_tap(page, page.get_by_role("button", name="Got it"), lambda: None)
    expect(page.locator("#lesson-title")).to_have_text(second)

    sheet = page.locator("#sheet")
    double_tap(page, page.get_by_role("link", name="Rules"), expect(sheet).to_be_visible)
    expect(sheet).to_be_visible()


@every_line
def test_every_quick_tap_on_the_calculators_stepper_counts(site, delay):
    page = site.page("/calculator")
    page.get_by_role("link", name="c3, empty").click()
    page.locator(".calc-palette a[aria-label$=' HQ']").first.click()
    x, y = middle(page.get_by_role("link", name="Add a wound"))
    slow(page, delay)

    for _ in range(4):
        page.mouse.click(x, y)

    expect(page.locator("#hex-c3")).to_have_attribute("aria-label", re.compile("16"))


def test_a_links_button_waits_for_the_script_that_reads_its_secret(site):
    page = site.page("/challenge#secret")
    expect(page.get_by_role("button", name="Accept")).to_have_css("pointer-events", "auto")
    page.route("**/forms.js*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("button", name="Accept")).to_have_css("pointer-events", "none")
