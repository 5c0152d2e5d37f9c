import json

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, screenshot
from tests.browser.test_workshop import POOL_PATIENCE, download, upload
from tests.tables.server import Server, until


def studying(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if child.nice() == 19]


def test_a_study_is_cancelled_then_compares_a_pack_and_opens_a_game(site, server, tmp_path):
    page = site.page("/workshop/gamma-guild", width=390)
    sheet = download(page, page.get_by_role("link", name="quests", exact=True))
    (tmp_path / "mine.csv").write_bytes(sheet + b"<i>Hydra,30,agility,,\r\n")
    upload(page, tmp_path / "mine.csv")

    page.locator("[name=bot]").select_option("normal")
    page.get_by_role("button", name="Report on every card").dblclick()
    expect(page.locator("[data-stage]")).to_contain_text("of 1000 games", timeout=POOL_PATIENCE)
    screenshot(page, "study-running", full_page=False)
    (process,) = studying(server)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-outcome]")).to_have_text("Cancelled.")
    until(lambda: not process.is_running(), "the study to stop")

    page.locator("[name=bot]").select_option("easy")
    page.locator("[name=games]").select_option("200")
    page.get_by_role("button", name="Compare with the standard pack").click()
    added = page.locator(".findings li").filter(has_text="<i>Hydra, added")
    expect(added).to_be_visible(timeout=POOL_PATIENCE)
    screenshot(page, "study-done", full_page=False)
    assert_accessible(page)
    assert b"&lt;i&gt;Hydra" in download(page, page.get_by_role("link", name="Save these"))

    with page.context.expect_page() as opened:
        added.get_by_role("link").click()
    opened.value.get_by_role("button", name="Open the replay").click()
    expect(opened.value.locator("main")).to_contain_text("<i>Hydra")
    assert "/replay?entry=" in opened.value.url


def test_a_study_stops_when_the_clients_bot_time_is_spent(tmp_path):
    form = {"study": "report", "bot": "normal", "games": 4000}
    with Server(tmp_path, "--limit", "bot_seconds_per_hour=2") as server:
        post = {"url": f"{server.url}/workshop/gloom/study", "data": form, "trust_env": False}
        with httpx.stream("POST", timeout=300, **post) as first:
            last = json.loads(first.read().split(b"data: ")[-1])
        assert "Try again later" in last["reason"]
        assert not studying(server)
        assert httpx.post(**post).status_code == 429


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"study": "tune"}, "A study is a report"),
        ({"study": "report", "bot": "os:system"}, "random, easy or normal"),
        ({"study": "report", "games": 4001}, "from 2 to 4000"),
    ],
)
def test_a_study_that_asks_too_much_is_refused(server, form, cause):
    answer = httpx.post(f"{server.url}/workshop/gloom/study", data=form, trust_env=False)
    assert (answer.status_code, cause in answer.text) == (422, True)
