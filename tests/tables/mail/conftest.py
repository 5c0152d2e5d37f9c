import pytest

from guildhall.tables.mail.postman import Postman
from tests.tables.clients import Browser, ok
from tests.tables.mailbox import SENDER, MailServer, link_in


class Post:
    """A hall with a mail server. Its postman makes his round only when he is asked to."""

    def __init__(self, hall, server):
        self.hall, self.server = hall, server

    def round(self):
        """The letters that are delivered now."""
        while self.hall.site.postman.deliver_next():
            pass
        delivered, self.server.letters = self.server.letters, []
        return delivered

    def subjects(self):
        return [(*letter.recipients, letter["Subject"]) for letter in self.round()]

    def link(self):
        (letter,) = self.round()
        return link_in(letter)

    def visitor(self, name=None):
        browser = Browser(self.hall)
        if name:
            browser.post("/me", data={"name": name})
        return browser

    def member(self, name):
        """Someone whose address, NAME@example.org, is confirmed."""
        browser = self.visitor(name)
        ok(browser.post("/api/me/mail", json={"address": f"{name.lower()}@example.org"}))
        assert browser.follow(self.link()).status_code == 303
        return browser


@pytest.fixture
def open_post(open_hall, monkeypatch, clock):
    async def stay_in(_):
        pass

    monkeypatch.setattr(Postman, "run", stay_in)
    with MailServer() as server:
        mail = {"smtp": server.url, "mail_from": SENDER, "public_url": "http://testserver"}
        yield lambda database=None, **more: Post(open_hall(database, **mail, **more), server)


@pytest.fixture
def post(open_post, new_database):
    return open_post(new_database())
