"""A designer's pictures, in the workshop, at tables and in exports."""

import json
import math
import re
import shutil
import subprocess
from base64 import b64decode
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

import guildhall
from guildhall.core.match import Match
from guildhall.tables.commands import seating
from guildhall.tables.tokens import new_token
from tests.browser.helpers import screenshot
from tests.browser.test_workshop import printed_words, upload
from tests.packs.support import folder, picture
from tests.support import need


def test_every_page_asks_for_the_same_pictures_whatever_its_hand(site, tmp_path):
    modifiers = guildhall.load("gloom").pack.sheets["modifiers"]
    rows = "".join(f'change,"{row.name}",{n % 12}.png\n' for n, row in enumerate(modifiers))
    files = {f"{n}.png": picture(size=(130, 130), colour=(20 * n, 99, 99)) for n in range(12)}
    folder(tmp_path, {"modifiers.csv": f"change,name,art\n{rows}", **files})
    game = guildhall.load("gloom", pack=tmp_path)
    match, tables, keys = Match(game, "a deal"), site.tables, [new_token(), new_token()]
    while not match.state.view(1)["hand"]:
        match.play(match.state.legal_actions()[0])
        match.deal()
    table = tables.create(game, ["me", "open"], keys[0], entries=[s.entry for s in match.steps])
    tables.change(
        table.id, lambda draft: seating.join(draft, keys[1], table.invitation(keys[0]), "Bea")
    )

    asked, drawn = [], []
    for key in (*keys, None):
        seat = site.sit(table.id, key).settle()
        seat.page.wait_for_load_state("networkidle")
        loads = (
            "performance.getEntriesByType('resource').filter(e => e.transferSize).map(e => e.name)"
        )
        asked.append(
            [url.rpartition("/")[2] for url in seat.page.evaluate(loads) if "/pictures/" in url]
        )
        drawn.append(
            set(
                seat.page.eval_on_selector_all(
                    "#board image", "all => all.map(i => i.href.baseVal)"
                )
            )
        )
        screenshot(seat.page, "own-pictures")
    assert list(map(sorted, asked)) == [game.pack.picture_names()] * 3
    assert [bool(names) for names in drawn] == [True, True, False]
    assert drawn[0] != drawn[1]


EXPANSION = {
    "quests.csv": """change,name,level,lead,art,back_art,wording
add,The Drowned Bell,9,intelligence,art/0.jpg,art/back.png,Ring something.
add,Salt Smugglers,6,agility,art/1.png,art/back.png,
add,The Long Tide,8,strength,art/2.webp,art/back.png,
""",
    "members.csv": """change,name,type,level,perk,art
add,Maren,strength,3,Old Map,art/3.jpg
add,Ivo,agility,2,Giant\u2019s Brew,art/4.png
add,Quill,intelligence,4,War Drum,art/5.webp
""",
}
COLOURS = [(230, 0, 0), (0, 230, 0), (0, 0, 230), (230, 230, 0), (0, 230, 230), (230, 0, 230)]
CARDS = ["The Drowned Bell", "Salt Smugglers", "The Long Tide", "Maren", "Ivo", "Quill"]


def colours_in(*files):
    """The numbers of the expansion's pictures that fill a good part of any of these images."""
    found = set()
    for file in files:
        small = (
            Image.open(BytesIO(file)).convert("RGB").resize((200, 200), Image.Resampling.NEAREST)
        )
        for pixels, colour in small.getcolors(200 * 200):
            found |= {
                n for n, own in enumerate(COLOURS) if pixels > 50 and math.dist(own, colour) < 12
            }
    return found


def first_hand(game, deal):
    match = Match(game, str(deal))
    match.deal()
    return match.state.view(0)["hand"]


def test_an_expansion_goes_from_a_folder_to_a_table_the_lab_and_every_format(site, cli, tmp_path):
    kinds = [("jpg", "JPEG"), ("png", "PNG"), ("webp", "WEBP")] * 2
    art = {
        f"art/{n}.{end}": picture(kind, colour=COLOURS[n]) for n, (end, kind) in enumerate(kinds)
    }
    path = folder(tmp_path / "tides", EXPANSION | art | {"art/back.png": picture(colour="grey")})

    checked = cli("pack", "check", "gamma-guild", path)
    assert (checked.code, checked.err, checked.out.count(": added")) == (0, "", 6)

    page = site.page("/workshop/gamma-guild", width=390)
    upload(page, Path(shutil.make_archive(path, "zip", tmp_path, "tides")))
    expect(page.locator(".workshop-verdict")).to_contain_text("7 pictures")
    page.wait_for_load_state()
    fronts = page.locator("[aria-labelledby=cards] li").filter(has_not_text="Back of")
    assert [colours_in(front.screenshot()) for front in fronts.all()] == [{n} for n in range(6)]
    page.get_by_role("button", name="Start the game").click()
    game = guildhall.load("gamma-guild", pack=path)
    assert site.seat_of(page).table.game.pack == game.pack

    deals = ((deal, first_hand(game, deal)) for deal in range(99))
    deal, name = next((d, c["name"]) for d, hand in deals for c in hand if c["name"] in CARDS)
    me = site.start(game, secret=deal)
    me.page.wait_for_load_state("networkidle")
    held = me.page.locator(".gg-member").filter(has_text=name)
    assert colours_in(held.screenshot()) == {CARDS.index(name)}
    screenshot(me.page, "own-pictures-table")
    me.play(me.state.legal_actions()[0])

    lab = "lab", "compare", "gamma-guild", path, "--games", 8, "--workers", 1
    compared = cli(*lab, "--out", tmp_path, "--json")
    labels = " ".join(figure["label"] for figure in json.loads(compared.out)["figures"])
    assert [name for name in CARDS if name not in labels] == []

    def exported(kind, *more):
        out = tmp_path / kind
        out.mkdir()
        done = cli(
            "pack", "print", "gamma-guild", path, "--changed", "--format", kind, "--out", out, *more
        )
        assert (done.code, done.err) == (0, "")
        return [file.read_bytes() for file in sorted(out.iterdir()) if file.suffix != ".json"]

    (pdf,) = exported("pdf")
    assert "Not enforced: Ring something." in printed_words(pdf)
    command = [need("pdftoppm", hint="install poppler-utils"), "-png", "-r", "30", "-singlefile"]
    assert len(colours_in(subprocess.run(command, input=pdf, capture_output=True).stdout)) == 6
    assert [colours_in(card) for card in exported("png", "--dpi", 100) if colours_in(card)] == [
        {n} for n in range(6)
    ]
    inside = re.findall(rb"data:image/\w+;base64,([^\"]+)", b"".join(exported("svg")))
    assert len(colours_in(*map(b64decode, inside))) == 6
    assert len(colours_in(*exported("tts", "--dpi", 100))) == 6
