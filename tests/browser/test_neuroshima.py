"""Neuroshima Hex and its battle calculator, by clicks."""

import json
import re

import pytest
from playwright.sync_api import expect

import guildhall
from guildhall.core.match import Match
from tests.browser.helpers import assert_accessible, assert_fits, screenshot

GAME = guildhall.load("neuroshima")
# Steps pass by themselves, so the page notes each one, and a slow test cannot miss any.
NOTE_EACH_STEP = """() => {
  window.shown = [];
  const step = ".nh-live:not([hidden]) .nh-frame:not([hidden]) h3";
  new MutationObserver(() => shown.push(document.querySelector(step)?.textContent ?? ""))
    .observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
}"""


def played_until(wanted, game=GAME):
    """A deal, and the moves of the playout policy up to a position that is wanted."""
    for secret in map(str, range(200)):
        match, rng = Match(game, secret), guildhall.Rng(1)
        while not match.state.is_over():
            match.play(match.state.policy(rng))
            match.deal()
            if not match.state.is_over() and wanted(match.state, match.state.view(0)):
                return {"secret": secret, "entries": match.record().entries}
    raise AssertionError("No game reached such a position.")


def test_the_guild_plays_its_last_turns_and_the_final_battle_against_the_random_bot(site):
    late = played_until(lambda state, view: view["turn"] == 21)
    seat, rng = site.start(GAME, ["me", "bot:random"], **late, width=390), guildhall.Rng(2)
    while not seat.settle().state.is_over():
        assert_fits(seat.page)
        seat.play(seat.state.policy(rng))
    expect(seat.page.locator(".nh-prompt")).to_contain_text("HQ")
    seat.page.get_by_role("button", name="Last battle").click()
    expect(seat.page.locator("#sheet .nh-story h3:visible")).to_contain_text("attle")
    screenshot(seat.page, "neuroshima-end")
    assert_accessible(seat.page)


def test_placing_shows_a_ghost_and_a_refusal_names_the_rule(site):
    seat = site.start(guildhall.load("neuroshima", armies="moloch,vegas"))
    page = seat.page
    seat.play("at c3")
    seat.pick("hex:c3")
    expect(page.locator("#refusal")).to_contain_text("c3 is taken")
    page.locator('[data-pick="hex:a1"]').hover()
    expect(page.locator('[data-pick="hex:a1"] .nh-ghost')).not_to_have_css("opacity", "0")
    seat.play("at a1")
    seat.pick("face:2")
    expect(page.locator(".nh-facing:visible")).to_have_count(1)
    assert seat.state.view(0)["question"]["kind"] == "face-placed"
    assert_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("places HQ on a1")
    assert seat.state.view(0)["units"][0]["rotation"] == 2


@pytest.mark.parametrize(("width", "dark"), [(390, True), (1280, False)])
def test_a_tile_explains_itself_and_what_if_is_one_tap(site, width, dark):
    def crowded(state, view):
        taken = {unit["hex"]: unit for unit in view["units"]}
        hq = next((h for h, u in taken.items() if (u["tile"], u["owner"]) == ("HQ", 0)), "a0")
        return view["owes_discard"] and len(taken) > 9 and f"{hq[0]}{int(hq[1]) - 1}" in taken

    seat = site.start(GAME, **played_until(crowded), width=width, dark=dark)
    page = seat.page
    hq = page.get_by_role("button", name=re.compile(r"^\w\d, Merchants Guild HQ"))
    units = {unit["hex"]: unit for unit in seat.state.view(0)["units"]}
    label = hq.get_attribute("aria-label")
    north = units[f"{label[0]}{int(label[1]) - 1}"]
    assert re.search(rf"{north['tile']} to the north(?!-)", label)
    hq.click()
    expect(page.get_by_role("dialog")).to_contain_text("Capital")
    screenshot(page, f"neuroshima-{width}", full_page=False)
    assert_accessible(page)
    page.get_by_role("button", name="Close").click()
    assert_fits(page)
    page.get_by_role("button", name="What if a battle began now?").click()
    page.locator("#sheet").get_by_role("button", name="Next step").click()
    expect(page.locator("#sheet .nh-story h3:visible")).to_contain_text("Initiative")
    screenshot(page, f"neuroshima-what-if-{width}", full_page=False)
    page.get_by_role("link", name="Open in the calculator").click()
    taken = page.locator('.calc-board a:not([aria-label$="empty"])')
    expect(taken).to_have_count(len(seat.state.view(0)["units"]))


def test_prices_gains_and_warnings_are_shown_beforehand(site):
    def market(state, view):
        return view["mover"] == 0 and "play Black Market" in map(state.to_text, state.moves())

    def full_purse(state, view):
        guild = view["armies"][0]
        discarding = view["owes_discard"] and view["mover"] == 0
        return discarding and guild["gambles"] == 7 and "Black Box" in guild["hand"]

    def mined(state, view):
        placing = view["question"]["kind"] == "place"
        return placing and any(unit["tile"] == "Mine" for unit in view["units"])

    page = site.start(GAME, **played_until(market), width=390).page
    expect(page.locator(".nh-warning")).to_contain_text("Black Market")
    assert_fits(page)
    screenshot(page, "neuroshima-market")

    page = site.start(GAME, **played_until(full_purse), width=390).page
    expect(page.get_by_role("button", name="Discard Black Box").first).to_have_text("Discard")
    expect(page.get_by_role("button", name="Play Black Box").first).to_contain_text("2")

    vegas = guildhall.load("neuroshima", armies="moloch,vegas")
    page = site.start(vegas, **played_until(mined, vegas), width=390).page
    expect(page.locator(".nh-warning").first).to_contain_text("Mine on")
    screenshot(page, "neuroshima-mine")


def test_a_battle_plays_back_once_by_itself(site):
    def can_fight(state, view):
        return "play Battle" in map(state.to_text, state.legal_actions()) and len(view["units"]) > 7

    seat = site.start(GAME, **played_until(can_fight), reduced_motion="no-preference")
    page = seat.page
    expect(page.locator(".nh-live")).to_be_hidden()
    page.evaluate(NOTE_EACH_STEP)
    seat.play("play Battle")
    page.wait_for_function("() => shown.includes('The battle is over.')")
    assert any(title.startswith("Initiative") for title in page.evaluate("shown"))
    expect(page.locator(".nh-live")).to_be_hidden()
    page.reload()
    expect(seat.settle().page.locator(".nh-live")).to_be_hidden()


def test_a_contract_in_the_enemys_battle_waits_for_the_guild_across_a_restart(site):
    def contract_due(state, view):
        return view["question"]["kind"] == "contracts" and view["mover"] == 1

    seat = site.start(GAME, **played_until(contract_due))
    site.server.restart()
    seat.page.reload()
    expect(seat.settle().page.locator(".nh-prompt")).to_contain_text("Contract")
    screenshot(seat.page, "neuroshima-contract", full_page=False)
    assert seat.frame()["seat"] == 0
    seat.play(seat.state.legal_actions()[0])
    expect(seat.page.locator("#log")).to_contain_text("is paid: 2 Gambles")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_calculator_sets_up_a_board_takes_a_choice_and_shares_it(site, width, cli, tmp_path):
    page = site.page("/calculator", width=width)

    def click(name):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("main[aria-busy]")).to_have_count(0)

    page.get_by_label("Player 1, dark tiles").select_option("borgo")
    expect(page.get_by_label("Gambles")).to_have_count(0)
    for name in (
        "c2, empty",
        "Borgo HQ",
        "Add a wound",
        "c3, empty",
        "Moloch Clown",
        "Point it south",
    ):
        click(name)
    expect(page.locator(".calc-fates")).not_to_contain_text("Borgo HQ")
    click("Explode")
    screenshot(page, f"calculator-{width}")
    assert_accessible(page)

    friend = site.page(page.get_by_label("A link to this board").input_value())
    expect(friend.locator(".calc-fates")).to_contain_text("Borgo HQ (c2): 19 → 18 hit points")
    friend.get_by_role("button", name="Next step").click()
    expect(friend.locator(".nh-story:visible")).to_contain_text("Moloch Clown (c3) explodes.")
    with friend.expect_download() as saved:
        friend.get_by_role("link", name="Save as JSON").click()
    saved.value.save_as(tmp_path / "board.json")
    result = cli("battle", tmp_path / "board.json", "--json")
    assert json.loads(result.out) == {"survivors": [[0, -1, 2]]}


def test_the_calculator_keeps_choices_sets_an_hqs_points_and_names_the_winner(site):
    board = "first=moloch&second=neojungle&a1=1.hq.0&c2=2.hq.0&c3=1.clown.3"
    page = site.page(f"/calculator?{board}&choice=unit-c3.explode-yes&at=a1", width=390)
    page.get_by_role("link", name="Add venom").click()
    expect(page.locator(".calc-fates")).to_contain_text("Moloch HQ (a1): 20 → 19")
    page.get_by_role("combobox", name="Points left").select_option("5")
    expect(page.locator(".calc-verdict")).to_contain_text("Neojungle wins on HQ points, 19 to 4")
    screenshot(page, "calculator-venom")


def test_the_start_form_offers_an_army_for_each_seat_and_the_modes_that_fit(site):
    page = site.page("/games/neuroshima", width=390)
    expect(page.get_by_label("Armies 3")).to_be_hidden()
    page.get_by_role("radio", name="3").check(force=True)
    expect(page.get_by_label("Mode")).to_have_value("deathmatch")
    page.get_by_label("Armies 3").select_option("sharrash")
    screenshot(page, "neuroshima-start")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".nh-far").last).to_contain_text("Sharrash")


@pytest.mark.parametrize(
    ("width", "options"),
    [
        (390, {"mode": "teams", "armies": "death-breath,uranopolis,neojungle,doomsday-machine"}),
        (390, {"armies": "dancer,smart,sharrash,steel-police", "reinforcements": "yes"}),
        (1280, {"mode": "score", "armies": "new-york,sharrash,steel-police,merchants-guild"}),
    ],
)
def test_a_table_of_four_fits_one_screen(site, width, options):
    def crowded(state, view):
        return state.actor() == 0 and view["owes_discard"] and len(view["units"]) > 11

    game, rng = guildhall.load("neuroshima", players=4, **options), guildhall.Rng(2)
    seat = site.start(game, ["me"] * 4, width=width, **played_until(crowded, game))
    screenshot(seat.settle().page, f"neuroshima-four-{game.options['mode']}", full_page=False)
    assert_accessible(seat.page)
    for _ in range(6):
        assert_fits(seat.settle().page)
        seat.play(seat.state.policy(rng))


def test_a_damaged_calculator_link_is_refused_in_words(site):
    page = site.page()
    for query, words in [
        ("c3=1.<b>x</b>.0", "no tile '<b>x</b>'"),
        ("c3=nonsense", "damaged at hex c3"),
        ("first=nobody", "not known"),
        ("c3=2.clown.0&choice=unit-a1.explode-yes", "Choice 1"),
    ]:
        assert page.goto(f"/calculator?{query}").status == 422
        expect(page.locator("main")).to_contain_text(words)
    page.goto("/calculator?c3=2.hybrid.0.1&at=c3")
    expect(page.locator(".calc-result")).to_contain_text("dead already")
    expect(page.get_by_role("link", name="Remove a wound")).to_be_visible()


def test_the_rules_list_the_house_rulings_and_every_army(site):
    page = site.page("/games/neuroshima/rules", width=390)
    expect(page.get_by_role("heading", name="House rulings")).to_be_visible()
    expect(page.locator("main details")).to_have_count(15)
    page.locator("main summary").first.click()
    screenshot(page, "neuroshima-rules")
    assert_accessible(page)
