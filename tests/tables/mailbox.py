"""A real mail server on loopback, which keeps what it is sent."""

import email
import email.policy
import re
import socket

from aiosmtpd.controller import Controller

from tests.tables.server import until

SENDER = "The Club <club@example.org>"


class MailServer:
    def __init__(self, **options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url, self.options = f"smtp://127.0.0.1:{self.port}", options
        self.letters, self.answers, self._controller = [], [], None

    def start(self):
        where = {"hostname": "127.0.0.1", "port": self.port, "server_hostname": "localhost"}
        self._controller = Controller(self, ready_timeout=60, **where, **self.options)
        self._controller.start()
        return self

    def stop(self, *_):
        if self._controller:
            self._controller.stop()
        self._controller = None

    __enter__, __exit__ = start, stop

    def flags(self, public_url):
        """For `guildhall serve`."""
        return "--smtp", self.url, "--mail-from", SENDER, "--public-url", public_url

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        """Gives each of `answers` in turn, before it accepts anything."""
        if self.answers:
            return self.answers.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        letter.recipients, letter.raw = envelope.rcpt_tos, envelope.content
        self.letters.append(letter)
        return "250 OK"

    def take(self, to, subject=""):
        """Waits for such a letter, and takes it out."""

        def found():
            return [m for m in self.letters if m.recipients == [to] and subject in m["Subject"]]

        letter = until(found, f"a letter to {to}")[0]
        self.letters.remove(letter)
        return letter


def link_in(letter):
    """The first link that stands on a line of its own."""
    return re.search(r"^https?://\S+", letter.get_content(), re.M)[0]
