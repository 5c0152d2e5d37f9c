import json
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

import guildhall
from tests.browser.helpers import assert_accessible, screenshot
from tests.packs.support import edited
from tests.support import GAMES, need
from tests.tables.server import Server

POOL_PATIENCE = 300_000  # Uploads and PDFs wait for a process that yields to all others.


def upload(page, *files):
    page.get_by_label("Your files").set_input_files(files)
    page.get_by_role("button", name="Check and preview").click(timeout=POOL_PATIENCE)


def download(page, control):
    with page.expect_download(timeout=POOL_PATIENCE) as started:
        control.click(timeout=POOL_PATIENCE)
    return Path(started.value.path()).read_bytes()


def printed_words(pdf):
    command = [need("pdftotext", hint="install poppler-utils"), "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return " ".join(text.decode().split())


def test_a_card_goes_from_a_workbook_to_a_table_to_the_lab_to_paper(site, cli, tmp_path):
    path, name = tmp_path / "cards.xlsx", "Goose <b>Chase"
    assert cli("pack", "export", "gamma-guild", path).code == 0
    book = edited(path.read_bytes(), "xl/sharedStrings.xml", "Bounty Hunt", "Goose &lt;b&gt;Chase")
    book = edited(book, "xl/worksheets/sheet1.xml", '<c r="B2"><v>8<', '<c r="B2"><v>30<')
    path.write_bytes(book)

    pack = json.loads(cli("pack", "check", "gamma-guild", path, "--json").out)["sheets"]
    assert (pack["quests"][0]["name"], pack["quests"][0]["level"]) == (name, 30)

    page = site.page("/")
    page.get_by_role("link", name="Workshop").click()
    page.get_by_role("link", name="Edit the cards of Gamma Guild").click()
    upload(page, path)
    own = page.get_by_role("region", name="Your cards").locator("li").filter(has_not_text="Back of")
    expect(own).to_contain_text([name])
    expect(own).to_have_count(1)
    screenshot(page, "workshop-uploaded")
    assert_accessible(page)
    page.get_by_label("Only the changed cards").check()
    words = printed_words(download(page, page.get_by_role("button", name="Make a PDF")))
    assert name in words
    assert "Undead Uprising" not in words

    page.locator(".start-form").get_by_label("Days", exact=True).fill("2")
    page.get_by_role("button", name="Start the game").click()
    me = site.seat_of(page)
    path.write_bytes(b"A later edit does not reach the table.")
    bot = guildhall.make_bot("easy", seed=1)
    while not me.state.is_over():
        me.play(bot.choose(me.state))
    assert site.tables.record(me.id).pack == pack

    path.write_bytes(book)
    # With two more days the easy bot usually wins, so that 80 games can show a fall.
    lab = "lab", "compare", "gamma-guild", path, "--games", 80, "--option", "days=14"
    compared = json.loads(cli(*lab, "--workers", 1, "--out", tmp_path, "--json").out)
    (change,) = [
        f for f in compared["figures"] if (f["label"], f["measure"]) == ("win rate", "Change")
    ]
    assert change["verdict"] == "falls"

    assert cli("pack", "print", "gamma-guild", path, "--out", tmp_path / "cards.pdf").code == 0
    assert name in printed_words((tmp_path / "cards.pdf").read_bytes())


def test_errors_are_listed_together_on_a_phone_and_a_mended_sheet_is_taken(site, tmp_path):
    page = site.page("/workshop/gamma-guild", width=390, dark=True)
    sheet = download(page, page.get_by_role("link", name="quests", exact=True))
    path = tmp_path / "mine.csv"
    path.write_bytes(sheet + b"<img src=x>,-1,agilty,,\r\n")
    upload(page, path)
    expect(page.get_by_role("heading", name="2 errors to mend")).to_be_visible()
    expect(page.locator(".workshop-problems")).to_contain_text("Did you mean 'agility'?")
    screenshot(page, "workshop-errors")
    assert_accessible(page)
    path.write_bytes(sheet + b"<img src=x>,1,agility,,\r\n")
    upload(page, path)
    expect(page.locator(".workshop-verdict")).to_contain_text("quests/<img src=x>: added")
    screenshot(page, "workshop-phone", full_page=False)


@pytest.mark.parametrize("game", GAMES)
def test_every_games_workbook_comes_back_with_every_card_shown(site, game):
    page = site.page(f"/workshop/{game}")
    screenshot(page, f"workshop-{game}", full_page=False)
    book = download(page, page.get_by_role("link", name="Download the workbook"))
    upload(page, {"name": "cards.xlsx", "mimeType": "application/octet-stream", "buffer": book})
    expect(page.get_by_text("the same cards as the standard pack")).to_be_visible()
    fronts = page.locator(".workshop-cards li").filter(has_not_text="Back of")
    expect(fronts).to_have_count(len(guildhall.load(game).cards()))


@pytest.mark.parametrize(
    ("path", "sent", "status", "cause"),
    [
        ("gloom", {"data": {"files": "text"}}, 422, "Choose a workbook"),
        ("gloom", {"files": {"files": ("a.csv", bytes(2_000_001))}}, 422, "limited to 2 MB"),
        ("gloom/print", {"data": {"paper": "a0"}}, 422, "a4 or letter"),
        ("gloom/print", {"data": {"pack": "[1]"}}, 422, "cannot be read"),
        ("chess", {}, 404, "no such game"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, path, sent, status, cause):
    answer = httpx.post(f"{server.url}/workshop/{path}", timeout=300, trust_env=False, **sent)
    assert (answer.status_code, cause in answer.text) == (status, True)


def test_a_scenario_that_a_pack_adds_is_the_one_offered(server):
    sheet = b"change,name,players,goal,days\nadd,Toad Week,1,explore 5,9\n"
    files = {"files": ("scenarios.csv", sheet)}
    page = httpx.post(f"{server.url}/workshop/hexcrawl", files=files, timeout=300, trust_env=False)
    assert '<option value="toad-week" selected' in page.text


def test_a_watched_pack_is_drawn_again_each_time_it_is_saved(site, tmp_path):
    def save(level):
        sheet.write_text(f"change,name,level,lead\nadd,Goose Chase,{level},agility\n")

    sheet = tmp_path / "quests.csv"
    save(-1)
    with Server(tmp_path / "server", "--watch", sheet) as server:
        page = site.page("/watch", url=server.url)
        expect(page.locator("#verdict")).to_have_text("1 error to mend")
        save(17)
        expect(page.locator(".workshop-cards li").first).to_contain_text("17")
        screenshot(page, "workshop-watched", full_page=False)
        sheet.unlink()
        expect(page.locator(".workshop-problems")).to_contain_text("quests.csv")
        save(19)
        expect(page.locator(".workshop-cards li").first).to_contain_text("19")
        page.get_by_role("button", name="Start the game").click()
        record = page.request.get(f"/api{urlsplit(page.url).path}/record").json()
        assert record["pack"]["quests"][-1]["level"] == 19


def test_a_pack_that_cannot_be_watched_is_refused(cli, server, tmp_path):
    (tmp_path / "notes.csv").write_text("milk,eggs\n1,2\n")
    for name, cause in (("notes.csv", "Add --game ID"), ("absent.csv", "absent.csv")):
        refused = cli("serve", "--watch", tmp_path / name, "--database", tmp_path / "db")
        assert (refused.code, cause in refused.err) == (2, True)
    assert httpx.get(f"{server.url}/watch", trust_env=False).status_code == 404
