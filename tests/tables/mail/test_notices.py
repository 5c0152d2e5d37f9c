"""Turn notices and warnings, and the outbox that they wait in."""

from guildhall.tables.storage.backup import back_up, restore
from tests.tables.clients import ok, refused
from tests.tables.mailbox import link_in

ANN, BOB = "ann@example.org", "bob@example.org"
TURN = "Your turn in March"
THREE_DAYS = 3 * 1440


def slow_game(post, game="march"):
    """Ann is to move, and has been told nothing yet."""
    people = post.member("Ann"), post.member("Bob")
    ann = people[0].start(game, "Ann", "open")
    ann.invite = ok(ann.post("/invite")).json()["invite"]
    ok(ann.post("/house-rules", idle_minutes=THREE_DAYS))
    return ann, people[1].join(ann, "Bob"), people


def test_a_turn_brings_one_notice_and_one_warning(post, clock):
    ann, bob, _ = slow_game(post)
    ann.play("step", "roll")
    (notice,) = post.round()
    assert (notice.recipients, notice["Subject"]) == ([BOB], TURN)
    assert "with Ann. You have about 3 days left." in notice.get_content()
    assert link_in(notice) == f"http://testserver/tables/{ann.id}"
    bob.play("step")
    ok(ann.post("/chat", text="Hurry up"))
    clock.move(hours=53)
    assert post.round() == []
    clock.move(hours=1, minutes=1)
    assert post.subjects() == [(BOB, "About 18 hours left for your turn in March")]
    clock.move(days=5)
    assert post.round() == []
    bob.play("roll")
    assert post.subjects() == [(ANN, TURN)]
    ann.play("roll")
    assert post.subjects() == [(BOB, TURN)]


def test_passing_the_turn_and_undoing_that_cannot_pester(open_post):
    post = open_post()
    ann, _, _ = slow_game(post, "ambush")
    told = []
    for _ in range(3):
        ann.play("rest")
        told += post.subjects()
        ok(ann.undo())
    assert told == [(BOB, "Your turn in Ambush")]


def test_a_notice_holds_nothing_of_the_game_and_opens_no_seat(open_post):
    post = open_post()
    ann, bob, _ = slow_game(post, "ambush")
    ann.play("rest", note="a private cry")
    (notice,) = post.round()
    for secret in (bob.look()["view"]["card"], "private cry", ann.token, bob.token, ann.invite):
        assert secret not in notice.get_content() + notice["Subject"]
    stranger, token = post.visitor(), notice["List-Unsubscribe"].strip("<>").split("/")[-1]
    refused(stranger.follow(f"/mail/sign-in#{token}"), 404)


def test_a_turn_that_was_played_in_time_brings_nothing_later(open_post, clock):
    post = open_post()
    ann, bob, _ = slow_game(post)
    ann.play("roll")
    bob.play("roll")
    assert post.subjects() == [(ANN, TURN)]
    ok(ann.delete())
    clock.move(hours=60)
    assert post.round() == []


def test_someone_at_the_table_is_told_only_after_leaving_it(open_post, clock):
    post = open_post()
    ann, bob, _ = slow_game(post)
    with bob.socket() as socket:
        socket.receive_json()
        ann.play("roll")
        assert post.round() == []
    clock.move(2)
    assert post.subjects() == [(BOB, TURN)]


def test_nobody_is_told_of_a_game_alone_or_against_bots(open_post, clock):
    post = open_post()
    ann = post.member("Ann")
    ann.start("march", "Ann").play("roll")
    ann.start("march", "Ann", "Kid").play("roll")
    ann.start("march", "Ann", "bot:easy")
    clock.move(9)
    assert post.round() == []


def test_a_warning_follows_a_deadline_that_moves(open_post, clock):
    post = open_post()
    ann, _, _ = slow_game(post)
    ann.play("roll")
    post.round()
    ok(ann.post("/house-rules", idle_minutes=7 * 1440))
    clock.move(days=5)
    assert post.round() == []
    clock.move(days=1, minutes=1)
    assert post.subjects() == [(BOB, "About 24 hours left for your turn in March")]


def test_one_click_unsubscribes_and_opening_the_link_does_not(post, clock):
    ann, _, (_, bob) = slow_game(post)
    ann.play("roll")
    (notice,) = post.round()
    link = notice["List-Unsubscribe"].strip("<>")
    assert f"List-Unsubscribe: <{link}>\r\n".encode() in notice.raw
    ok(post.hall.get(link))
    assert bob.get("/api/me/mail").json()["notices"]
    field, value = notice["List-Unsubscribe-Post"].split("=")
    for body in ({"data": {field: value}}, {"files": {field: (None, value)}}):
        assert post.hall.post(link, follow_redirects=False, **body).status_code == 200
    clock.move(hours=60)
    assert post.round() == []
    ok(bob.post("/api/me/mail/notices", json={"notices": True}))
    assert post.subjects() == [(BOB, "About 12 hours left for your turn in March")]


def test_mail_waits_through_an_outage_a_backup_and_a_busy_server(
    post, open_post, new_database, clock, tmp_path, caplog
):
    ann, _, _ = slow_game(post)
    post.server.stop()
    ann.play("roll")
    assert post.round() == []
    back_up(post.hall.site.settings.database, tmp_path / "backup")
    restore(tmp_path / "backup", restored := new_database())
    later = open_post(restored)
    later.server.start().answers = ["451 Try later, bob@example.org"]
    clock.move(1)
    assert (later.round(), later.server.answers) == ([], [])
    clock.move(1)
    assert later.subjects() == [(BOB, TURN)]
    assert "answered 451" in caplog.text
    assert BOB not in "".join(r.message for r in caplog.records if r.name.startswith("guildhall"))


def test_an_address_that_does_not_exist_is_not_tried_again(open_post, clock):
    post = open_post()
    ann, _, _ = slow_game(post)
    post.server.answers = ["550 No such user"]
    ann.play("roll")
    assert post.round() == []
    clock.move(hours=2)
    assert post.round() == []


def test_two_workers_send_one_letter_between_them(open_post, postgres, monkeypatch):
    database = postgres.new_database()
    first, second = open_post(database), open_post(database)
    slow_game(first)[0].play("roll")
    slower, raced = first.hall.site.database, []

    def rows_then_race(query, **values):
        monkeypatch.delattr(slower, "rows")
        seen = slower.rows(query, **values)
        raced.extend(second.subjects())
        return seen

    monkeypatch.setattr(slower, "rows", rows_then_race, raising=False)
    assert (first.subjects(), raced) == ([], [(BOB, TURN)])
