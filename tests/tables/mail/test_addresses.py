"""Confirming an address, signing in by it, and keeping strangers from being pestered."""

import re
from uuid import uuid4

import pytest

from guildhall.tables.club.upkeep import clear_old_mail
from tests.tables.clients import Browser, ok, refused
from tests.tables.mailbox import link_in
from tests.tables.storage.rows import every_row


def ask(browser, address):
    return browser.post("/api/me/mail", json={"address": address})


def ask_to_sign_in(browser, address):
    return browser.post("/api/sign-in-links", json={"address": address})


def mailbox(browser):
    return ok(browser.get("/api/me/mail")).json()


def test_an_address_is_confirmed_and_then_signs_in_a_new_device_once(post):
    ann, phone, thief = post.visitor("Ann"), post.visitor(), post.visitor()
    table = ann.start("march", "Ann", "open")
    ok(ask(ann, " Ann <Ann@Example.ORG> "))
    assert mailbox(ann) == {"address": "", "notices": False, "unconfirmed": "Ann@example.org"}
    confirming = post.link()
    ok(ann.get(confirming))  # As a mail scanner would.
    assert mailbox(ann)["address"] == ""
    assert ann.follow(confirming).headers["location"] == "/me#mail"
    assert mailbox(ann) == {"address": "Ann@example.org", "notices": True, "unconfirmed": ""}

    own = phone.start("march", "", "open")
    ok(ask_to_sign_in(phone, "ann@example.org"))
    signing = post.link()
    stored = repr(every_row(post.hall.site.settings.database))
    assert signing.split("#")[1] not in stored
    assert phone.follow(signing).status_code == 303
    assert phone.tables() == ann.tables() == {table.id, own.id}
    assert phone.me()["name"] == "Ann"
    for link in (signing, confirming):
        refused(thief.follow(link), 404, "used or too old")
    assert thief.tables() == set()


def test_a_confirming_link_signs_nobody_in(open_post):
    post = open_post()
    ann, other = post.visitor("Ann"), post.visitor()
    ann.start("march", "Ann")
    ok(ask(ann, "ann@example.org"))
    link = post.link()
    refused(other.follow(link.replace("confirm", "sign-in")), 404)
    assert other.follow(link).headers["location"] == "/mail/confirmed"
    assert (mailbox(ann)["address"], other.tables()) == ("ann@example.org", set())


def test_links_grow_old(open_post, clock):
    post = open_post()
    post.member("Ann")
    bob = post.visitor("Bob")
    ok(ask(bob, "bob@example.org"))
    confirming = post.link()
    ok(ask_to_sign_in(bob, "ann@example.org"))
    signing = post.link()
    clock.move(61)
    refused(bob.follow(signing), 404, "too old")
    clock.move(days=1)
    refused(bob.follow(confirming), 404, "too old")
    assert mailbox(bob)["unconfirmed"] == ""
    clear_old_mail(post.hall.site.tables)
    stored = repr(every_row(post.hall.site.settings.database))
    assert ("ann@example.org" in stored, "bob@example.org" in stored) == (True, False)


def test_a_double_tap_sends_one_letter_and_signs_in_without_a_refusal(post):
    ann = post.member("Ann")

    def twice(path, **body):
        once = {"Idempotency-Key": str(uuid4())}
        for _ in range(2):
            post.hall.cookies.clear()
            yield post.hall.post(path, headers=once, follow_redirects=False, **body)

    asked = twice("/api/sign-in-links", json={"address": "ann@example.org"})
    assert [answer.status_code for answer in asked] == [204, 204]
    first, again = twice("/mail/sign-in", data={"token": post.link().split("#")[1]})
    assert (again.status_code, again.cookies["guildhall"]) == (303, first.cookies["guildhall"])
    assert len(ann.me()["devices"]) == 2


def test_adding_an_address_that_is_known_signs_in_its_person(open_post):
    post = open_post()
    ann, laptop = post.member("Ann"), post.visitor("Annie")
    ok(ask(laptop, "ann@example.org"))
    laptop.follow(post.link())
    assert laptop.person() == ann.person()
    assert mailbox(laptop) == {"address": "ann@example.org", "notices": True, "unconfirmed": ""}


def test_of_two_who_ask_for_one_address_the_first_to_confirm_has_it(post):
    ann, bob, links = post.visitor("Ann"), post.member("Bob"), []
    for browser in (ann, bob):
        ok(ask(browser, "home@example.org"))
        links.append(post.link())
    ann.follow(links[0])
    refused(bob.follow(links[1]), 409, "Sign in with it instead")
    assert mailbox(bob)["address"] == "bob@example.org"


def test_two_people_who_share_a_computer_stay_two(open_post):
    post = open_post()
    ann, bob = post.member("Ann"), post.member("Bob")
    hers, his = ann.start("march", "Ann"), bob.start("march", "Bob")
    for address, table in (("bob@example.org", his), ("ann@example.org", hers)):
        ok(ask_to_sign_in(ann, address))
        ann.follow(post.link())
        assert (ann.tables(), bob.tables()) == ({table.id}, {his.id})
    assert (ann.me()["name"], bob.me()["name"]) == ("Ann", "Bob")


def test_a_deleted_address_leaves_no_trace_and_no_working_link(post):
    ann, phone = post.member("Ann"), post.visitor()
    ok(ask_to_sign_in(phone, "ann@example.org"))
    link = post.link()
    ok(ask_to_sign_in(phone, "ANN@example.org"))
    ok(ann.delete("/api/me/mail"))
    assert post.round() == []
    refused(phone.follow(link), 404)
    assert "example.org" not in repr(every_row(post.hall.site.settings.database))


def test_asking_does_not_tell_whether_an_address_is_known(open_post):
    post = open_post()
    post.member("Ann")
    for address, letters in (("ann@example.org", 3), ("nobody@example.org", 0)):
        answers = [ask_to_sign_in(post.visitor(), address).status_code for _ in range(4)]
        assert (answers, len(post.round())) == ([204, 204, 204, 429], letters)


def test_a_stranger_gets_five_letters_a_month_at_most_and_none_of_the_askers_words(post, clock):
    spellings = ["sam@example.org", "s.am@example.org", "Sam+x@EXAMPLE.org", "sam+y@example.org"]
    pest, letters = post.visitor("Buy my pills"), []
    for pause, sent in ((0, 3), (61, 2), (61, 0), (1440, 0)):
        clock.move(pause)
        answers = [ask(pest, address) for address in spellings]
        refused(answers[-1], 429, "Several links")
        letters += (delivered := post.round())
        assert len(delivered) == sent
    assert not any(b"pills" in letter.raw for letter in letters)


def test_one_client_and_the_whole_server_have_allowances(open_post, tmp_path):
    for name, words in (("mail_links_per_client", "your address"), ("mail_links", "This server")):
        post = open_post(tmp_path / name, limits={name: 2})
        pest = post.visitor("Pest")
        answers = [ask(pest, f"victim{number}@example.org") for number in range(3)]
        refused(answers[-1], 429, words)
        assert len(post.round()) == 2


def test_what_is_no_address_is_refused_with_the_cause(open_post):
    post = open_post()
    ann = post.visitor("Ann")
    for typed in (
        "",
        "ann",
        "ann@example",
        "ann@example.org, bob@example.org",
        "ann@example.org\r\nBcc: bob@example.org",
        "=?utf-8?q?bob?=@example.org",
        "añn@example.org",
    ):
        refused(ask(ann, typed), 422, "That is not an e-mail address. ")
    refused(ask(post.visitor(), "ann@example.org"), 403)
    refused(ann.post("/api/me/mail/notices", json={"notices": True}), 409, "Confirm")
    ok(ask(ann, "mailto:ann@bücher.example.org\n"))
    (letter,) = post.round()
    assert letter.recipients == ["ann@xn--bcher-kva.example.org"]
    assert link_in(letter).startswith("http://testserver/mail/confirm#")


@pytest.mark.parametrize("path", ["/me", "/tables"])
def test_with_no_mail_server_none_of_it_shows(open_hall, path):
    def words():
        return re.sub(r'value="[^"]*"', "", ok(ann.get(path)).text).lower()  # Keys are random.

    ann = Browser(open_hall())
    assert "mail" not in words()
    ann.start("march", "Ann", "open")
    assert "mail" not in words()
    refused(ask(ann, "ann@example.org"), 404, "sends no e-mail")
    refused(ann.get("/mail/sign-in"), 404)
