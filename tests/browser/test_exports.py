import html
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, screenshot
from tests.browser.test_workshop import download
from tests.packs.support import picture


def zipped(page):
    return zipfile.ZipFile(BytesIO(download(page, page.get_by_role("button", name="Make a zip"))))


def test_chosen_cards_come_as_pictures_and_a_refusal_leaves_the_page_be(site):
    page = site.page("/workshop/gloom")
    form = page.locator(".export")
    form.get_by_label("PNG").check()
    expect(form.get_by_label("Paper")).to_be_hidden()
    form.locator("[name=bleed]").select_option("3 mm")
    form.locator("[name=dpi]").select_option("150 dpi")
    form.locator("[name=which]").select_option("Those I tick")
    form.get_by_role("button", name="Make a zip").click()
    expect(form.get_by_role("status")).to_contain_text("Tick the cards")
    form.get_by_role("checkbox", name="The Sallowbys").check()
    form.get_by_text("Its cards").first.click()
    form.get_by_label("Remorse", exact=True).uncheck()
    archive = zipped(page)
    assert len(archive.namelist()) == 1 + 2 * 4
    assert Image.open(archive.open("001-lord-osric.png")).size == (407, 555)
    expect(form.get_by_role("status")).to_contain_text("4 cards in 8 files. At 150 dots an inch")
    screenshot(page, "workshop-export")
    assert_accessible(page)


def test_on_a_phone_an_export_is_cancelled_and_another_is_made(site):
    page = site.page("/workshop/neuroshima", width=390, dark=True)
    form = page.locator(".export")
    form.get_by_label("Tabletop Simulator").check()
    form.get_by_role("button", name="Make a zip").dblclick()
    form.get_by_role("button", name="Cancel").click()
    expect(form.get_by_role("status")).to_have_text("Cancelled.")
    form.locator("[name=which]").select_option("Those I tick")
    form.get_by_role("checkbox", name="Dancer", exact=True).check()
    form.get_by_label("Where you will put the sheets").fill('"C:\\Cards"')
    (pile,) = json.loads(zipped(page).read("neuroshima.json"))["ObjectStates"]
    assert pile["CustomDeck"]["1"]["FaceURL"].startswith("file:///C:\\Cards/sheet-1")
    screenshot(page, "workshop-export-phone")


def test_an_uploaded_picture_is_exported_and_a_client_has_one_export_at_a_time(server):
    with zipfile.ZipFile(sent := BytesIO(), "w") as archive:
        archive.writestr("quests.csv", "change,name,level,lead,art\nadd,Bell,9,agility,bell.png")
        archive.writestr("bell.png", picture(colour="lime"))
    url, patient = f"{server.url}/workshop/gamma-guild", {"timeout": 300, "trust_env": False}
    page = httpx.post(url, files={"files": ("bell.zip", sent.getvalue())}, **patient).text
    pack = html.unescape(re.search(r'name="pack" value="(.*?)"', page)[1])
    asked = {"pack": pack, "changed": "on", "format": "png", "dpi": "72"}
    with ThreadPoolExecutor() as pool:
        twice = pool.map(lambda _: httpx.post(f"{url}/print", data=asked, **patient), range(2))
    made, refused = sorted(twice, key=lambda answer: answer.status_code)
    assert (refused.status_code, "an export running already" in refused.text) == (429, True)
    card = Image.open(BytesIO(zipfile.ZipFile(BytesIO(made.content)).read("001-bell.png")))
    assert card.getpixel((90, 60))[:3] == pytest.approx((0, 255, 0), abs=4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"format": "gif"}, "pdf, png, svg or tts"),
        ({"bleed": "wide"}, "millimetres"),
        ({"dpi": "1200"}, "600"),
        ({"format": "tts", "url": "javascript:x"}, "whole path"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(server, data, cause):
    answer = httpx.post(f"{server.url}/workshop/gloom/print", data=data, trust_env=False)
    assert (answer.status_code, cause in answer.text) == (422, True)
