"""On the bytes that the server sends: no hand shows, nor who is being asked to respond."""

import json
import re
import time
from types import SimpleNamespace

import pytest

import guildhall
from guildhall.bots.hints import hints
from guildhall.core.pack import build_pack
from guildhall.core.record import Entry
from guildhall.games.gloom.game import Gloom
from guildhall.tables.tokens import new_token
from guildhall.web.app import create_app
from guildhall.web.settings import Settings
from tests.tables.clients import Hall, Player

SWAN, OWLS, KNOCK = (
    "Lost an argument with a swan",
    "Was carried off by owls",
    "A knocking from the coffin",
)
FAIR, WATERS, CODICIL = "Was reviewed fairly", "Took the waters", "The solicitor clears his throat"
HUSH, POST, BOG = "We do not speak of it", "Delivered to the wrong house", "Holidayed in a bog"

# The script has room for one discard: any more would have to be the same in both deals.
CARDS = guildhall.load("gloom").pack.contents()
next(row for row in CARDS["events"] if row["name"] == KNOCK)["effect"] = "cancel; discard 1"
GAME = guildhall.load("gloom", players=3, first=1, pack=build_pack(Gloom, CARDS))

ANNS = [SWAN, "Read a premature obituary", OWLS, FAIR, "Won at hide-and-seek"]
DULL = ["Pawned the staircase", "Was left for a geologist", "Pined clean away", "Slept beautifully"]
DULLER = ["Trusted the banister", "Hand-me-downs", "Was loved in return", "Was repossessed"]
# Ann's own cards, the three that the others show, and so all that happens, are the same in both.
DEALS = (
    [ANNS, [WATERS, HUSH, POST, CODICIL, DULL[0]], [KNOCK, BOG, *DULL[1:]]],
    [ANNS, [WATERS, *DULLER], [KNOCK, HUSH, POST, CODICIL, BOG]],
)
ANN, BO, CY = range(3)
PASSES = [(BO, "pass"), (CY, "pass")]
SCRIPT = [
    (ANN, f"play {SWAN} on Lord Osric"),
    *PASSES,
    (ANN, "play Read a premature obituary on Lord Osric"),
    *PASSES,
    (ANN, f"play {OWLS} on Lord Osric"),
    (BO, "pass"),
    (CY, f"play {KNOCK}"),
    (ANN, "pass"),
    (BO, "pass"),
    (CY, f"discard {BOG}"),
    (BO, f"play {WATERS} on Minnow"),
    (CY, "pass"),
    (ANN, "pass"),
]
ANNS_DRAWS = ["Was rained on indoors", "Came second in a duel", "Waltzed until dawn"]
PAGES = ("", "/frame", "/log", "/pages/tale", "/menu/players", "/replay", "/hint")


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    database = str(tmp_path_factory.mktemp("gloom") / "tables.sqlite3")
    with Hall(create_app(Settings(database=database, bot_processes=1))) as running:
        yield running


@pytest.fixture(autouse=True)
def stacked_deck(monkeypatch):
    """Ann draws the same cards in both games, as she would from two decks with the same top."""

    def outcome(dealer, state):
        draws = {state.to_text(action): action for action in state.legal_actions()}
        return next(draws[f"draw {title}"] for title in ANNS_DRAWS if f"draw {title}" in draws)

    monkeypatch.setattr("guildhall.core.chance.Dealer.outcome", outcome)


@pytest.fixture(autouse=True)
def moment(monkeypatch):
    """The time moves only with the script, so a pass that reset a timer would show."""
    moment = SimpleNamespace(start=time.time(), moves=0)
    monkeypatch.setattr("guildhall.tables.clock.now", lambda: moment.start + 5 * moment.moves)
    return moment


def seat_everyone(hall, hands):
    families = ("The Sallowbys", "The Dredges", "The Pallburys")
    entries = [Entry(by=seat, move=f"family {name}") for seat, name in enumerate(families)]
    entries += [Entry(by="chance", move=f"draw {title}") for hand in hands for title in hand]
    key, seats = new_token(), ["me", "open", "open"]
    table = hall.site.tables.create(GAME, seats, key, always_ask=True, entries=entries)
    host = Player(hall, table.id, key, table.invitation(key))
    return [host, host.friend("Bo", always_ask=True), host.friend("Cy", always_ask=True)]


def everything_sent_to(player):
    """Each page, answer and refusal, and the socket's first message, less the table's own names."""
    version = player.look()["version"]
    answers = [
        player.get(),
        player.get(seat=BO),
        player.get("/chat"),
        player.get("/record"),
        player.http.get("/api/tables", headers=player.headers),
        player.post("/undo", version=version + 1),
        player.post("/moves", version=version + 1, action="pass"),
        *(player.post("/moves", version=version, action=f"play {t}") for t in (HUSH, BOG)),
        *(player.page(path) for path in PAGES),
    ]
    if not player.look()["actions"]:
        answers += [player.post("/undo", version=version), player.try_move("pass")]
    sent = [f"{one.status_code} {dict(one.headers).keys()} {one.text}" for one in answers]
    with player.socket() as socket:
        sent.append(socket.receive_text())
    names = "|".join(map(re.escape, [player.id, player.invite or player.id]))
    return [re.sub(names, "", text) for text in sent]


def watch(hall, hands, moment):
    """All that Ann and a spectator are sent after each move, and the reply to each of hers."""
    moment.moves = 0
    people, sent = seat_everyone(hall, hands), []
    for seat, text in SCRIPT:
        moment.moves += 1
        reply = people[seat].play(text)
        replies = [json.dumps(reply)] if seat == ANN else []
        sent.append(
            (everything_sent_to(people[ANN]), everything_sent_to(people[0].spectator()), replies)
        )
    return sent


def test_two_games_that_differ_only_in_hidden_cards_send_the_same_bytes(hall, moment):
    one, other = (watch(hall, hands, moment) for hands in DEALS)

    for step, (in_one, in_other) in enumerate(zip(one, other, strict=True)):
        assert in_one == in_other, f"They differ after {SCRIPT[step]}."
    # Bo's pass leaves Cy to be asked, and changes nothing for those who are not.
    for step in (1, 4, 7):
        assert one[step][:2] == one[step - 1][:2]
    assert one[2][:2] != one[1][:2], "The comparison must be able to see a change."
    watched = "".join(text for _, texts, _ in one for text in texts)
    assert KNOCK in watched
    assert not [title for title in (FAIR, POST, CODICIL, *DULL, *ANNS_DRAWS) if title in watched]


def test_a_socket_is_silent_while_others_pass(hall):
    ann, bo, cy = seat_everyone(hall, DEALS[0])
    ann.play(f"play {SWAN} on Lord Osric")
    with ann.socket() as anns, ann.spectator().socket() as watchers:
        waiting = [socket.receive_json() for socket in (anns, watchers)]

        bo.play("pass")
        cy.play("pass")

        for socket, before in zip((anns, watchers), waiting, strict=True):
            landed = socket.receive_json()
            assert (before["view"]["phase"], before["view"]["acting"]) == ("responses", None)
            assert (landed["version"], landed["view"]["pending"]) == (before["version"] + 1, [])


def test_a_seat_that_has_passed_cannot_tell_who_is_asked_next(hall):
    def sent_to_bo(cys_hand):
        ann, bo, _ = seat_everyone(hall, [ANNS, [WATERS, *DULLER], cys_hand])
        ann.play(f"play {SWAN} on Lord Osric")
        reply = bo.play("pass")
        assert (reply["view"]["phase"], reply["view"]["acting"]) == ("responses", None)
        return reply, everything_sent_to(bo)

    assert sent_to_bo([KNOCK, *DULL]) == sent_to_bo([KNOCK, HUSH, POST, CODICIL, BOG])


def test_a_hint_among_three_shows_the_lead_and_reads_the_same_whatever_is_hidden(hall):
    def advice(hands):
        ann = seat_everyone(hall, hands)[ANN]
        state = hall.site.tables.get(ann.id).state
        found = hints(state, 1, iterations=20)
        assert ann.post("/house-rules", hints=True).is_success
        assert re.search(r"Lead \+\d+</b>", ann.page("/hint").text)
        return found

    assert advice(DEALS[0]) == advice(DEALS[1])
