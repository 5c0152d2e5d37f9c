"""A page that has been patched is the page that would be drawn afresh."""

import json
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.websockets import WebSocketDisconnect

import guildhall
from guildhall.drawing import pieces, templates
from guildhall.drawing.fingerprints import fingerprint
from guildhall.tables.tokens import new_token
from guildhall.web import rendering
from guildhall.web.live.frames import frame
from guildhall.web.live.patches import Patcher
from tests.support import SOAK
from tests.tables.clients import Player, ok
from tests.web.live.screens import Patched, Screen, came_with

MOVES = 400 if SOAK else 24
LINES = ["", "</p>", "ab", "\u6261", "é" * 200, *(f"<p>my line {n}!" * 20 for n in range(3))]
FRAGMENTS = st.lists(st.sampled_from(LINES), max_size=5).map("\n".join)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(FRAGMENTS, max_size=6), max_size=5), st.booleans())
def test_any_text_becomes_any_other(regions, by_mark):
    patcher, page, before = Patcher(), Patched(None), []
    for texts in regions:
        fragments = [pieces.mark_of(text) if by_mark and text in before else text for text in texts]
        page.apply(patcher.patch({"art": None, "regions": {"board": fragments}}))
        assert page.frame() == {"art": None, "regions": {"board": "".join(texts)}}
        before = texts


def test_only_the_line_that_changed_is_sent():
    patcher, lines = Patcher(), [f"<p>This is line {n}</p>" for n in range(100)]

    def frame_now():
        return {"title": "One", "regions": {"board": ["<hr>", "\n".join(lines)], "log": ["Same"]}}

    patcher.patch(frame_now())
    lines[40] = "New"

    assert patcher.patch(frame_now()) == {
        "number": 2,
        "regions": {"board": [0, [*range(40), "New", *range(41, 100)]]},
    }


def test_texts_of_the_same_bytes_are_not_taken_for_each_other():
    patcher = Patcher()
    patcher.patch({"regions": {"status": ["ab"]}})
    assert patcher.patch({"regions": {"status": ["\u6261"]}})["regions"] == {"status": ["\u6261"]}


def afresh(table, key, seat, monkeypatch):
    """With no piece remembered, and no art by name."""
    with monkeypatch.context() as patch:
        patch.setattr(rendering, "environment", forgetful_environment)
        return json.loads(json.dumps(frame(table, key, seat)))


@cache
def forgetful_environment(game, *shared):
    """Its faces and macros are drawn every time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(templates, "Piece", lambda draw, kept=None: draw)
        jinja = templates._environment.__wrapped__(game.folder() / "templates", *shared)
    jinja.home = None
    return jinja


@pytest.mark.parametrize(
    ("game", "players"),
    [("gamma-guild", 1), ("neuroshima", 2), ("gloom", 3), ("hexcrawl", 2), ("scrumping", 2)],
)
def test_a_patched_page_equals_one_drawn_afresh(open_hall, monkeypatch, game, players):
    hall = open_hall()
    key, rng, tables = new_token(), guildhall.Rng(players), hall.site.tables
    seats = ["me"] + ["open"] * (players - 1)
    table = tables.create(guildhall.load(game, players=players), seats, key, secret="a deal")
    host = Player(hall, table.id, key, table.invitation(key))
    people = [host, *(host.friend(f"<Friend {n}>") for n in range(1, players)), host.spectator()]
    with ExitStack() as stack:
        screens = [stack.enter_context(Screen(one)) for one in people]
        for turn in range(MOVES):
            if tables.get(table.id).over:
                break
            actor = people[tables.get(table.id).state.actor()]
            actor.play(rng.choice(actor.look()["actions"]))
            if turn % 7 == 3:
                actor.undo()
            elif turn % 11 == 5:
                ok(actor.post("/chat", text="<!--art:icon.skull--> & <!--art:shape.none-->"))
                ok(actor.post("/preferences", name=f"Name {turn}"))
            for one, screen in zip(people, screens, strict=True):
                fresh = afresh(tables.get(table.id), one.token, None, monkeypatch)
                assert screen.look().frame() == fresh


@pytest.mark.parametrize("game", ["gamma-guild", "neuroshima", "gloom", "hexcrawl"])
def test_what_a_game_prints_on_its_cards_can_be_remembered(game):
    """One field that may change would have its board drawn whole for every move."""
    fronts = [card.front.data for card in guildhall.load(game).cards()]
    assert len({fingerprint(front) for front in fronts}) > len(fronts) / 2


def test_a_page_that_is_up_to_date_is_sent_nothing_and_one_that_slept_a_whole_frame(hall):
    me = hall.table("march")
    shown = came_with(me.page().text)
    with Screen(me, shown["stamp"], shown["seat"]) as screen:
        assert screen.heard == [{}]
        me.play("roll")
        screen.hear()
        assert screen.frame() == me.page("/frame").json()

    with Screen(me, shown["stamp"], shown["seat"]) as slept:
        assert slept.frame() == me.page("/frame").json()


def test_a_curtain_is_lifted_only_for_a_seat_of_ones_own(hall):
    both = hall.table("bluff", "me", "me")
    with Screen(both) as screen, Screen(both.spectator(), seat=0) as watching:
        assert screen.fields["curtain"]
        for nonsense in ("", "{", '{"look": "x"}', "[" * 900):
            screen.send(nonsense)

        assert screen.look(0).frame() == both.page("/frame?seat=0").json()
        assert (screen.fields["seat"], screen.fields["curtain"]) == (0, False)
        assert watching.look(0).frame() == both.spectator().page("/frame").json()


def test_a_socket_whose_address_is_not_understood_is_closed(hall):
    with pytest.raises(WebSocketDisconnect) as closed, hall.table("march").socket("?seat=first"):
        pass
    assert closed.value.code == 1008


def test_art_is_immutable_and_any_server_draws_it_again(hall, monkeypatch):
    from guildhall.core.memo import Memo
    from guildhall.web.live import sheets

    page = hall.table("gamma-guild").page()
    address = came_with(page.text)["art"]
    first = ok(hall.get(address))
    monkeypatch.setattr(sheets, "_sheets", Memo(1 << 20))

    assert hall.get(address, headers={"Accept-Encoding": ""}).json() == first.json()
    assert "immutable" in first.headers["cache-control"]
    assert first.headers["content-encoding"] == page.headers["content-encoding"] == "gzip"
    assert any(f"<!--art:{name}-->" in page.text for name in first.json())
    assert not any(face in page.text for face in first.json().values())
    _, _, game, revision, pack, name = address.split("/")
    for wrong in (f"{revision}/{pack}/0{name}", f"{revision}/0/{name}", f"99/{pack}/{name}"):
        assert hall.get(f"/art/{game}/{wrong}").status_code == 404


def test_a_page_says_by_its_socket_that_it_is_in_view(hall):
    ann = hall.table("bluff", "me", "open")
    bo = ann.friend()
    bo.headers = {"Cookie": f"guildhall={bo.token}"}  # A program's socket would count by itself.
    with Screen(bo) as bos, Screen(ann.spectator()) as watching:
        for screen, here in ((watching, [False, False]), (bos, [False, True])):
            screen.send("here")
            assert screen.hear()["here"] == here
