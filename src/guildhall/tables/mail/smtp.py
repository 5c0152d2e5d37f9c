"""The operator's mail server, and handing it one message."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

from guildhall.core.errors import GuildhallError

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_TIMEOUT = 20
_NAMED = re.compile(r"([^<>@\x00-\x1f]*)<(.*)>")
_HOW = (
    "--smtp is smtp://USER:PASSWORD@HOST:PORT, or the same with smtps:// or smtp+plain://. "
    "Percent-encode any of / ? # @ in the password."
)


class Undelivered(Exception):
    """The mail server did not take a message. The words hold no address and no password."""

    def __init__(self, cause: str, for_good: bool = False) -> None:
        super().__init__(cause)
        self.for_good = for_good


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: Address
    site: str  # The public URL.

    @classmethod
    def read(cls, url: str, sender: str, site: str) -> "MailServer":
        if not (sender and site):
            raise GuildhallError("--smtp needs --mail-from and --public-url.")
        try:
            parts = urlsplit(url.strip())
            port, host = parts.port or _PORTS[parts.scheme], parts.hostname or ""
            host.encode("idna")
        except (ValueError, KeyError):
            raise GuildhallError(_HOW) from None
        extra = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme not in _PORTS or not host or extra:
            raise GuildhallError(_HOW)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        if not (user + password).isascii():
            raise GuildhallError("The user and password in --smtp can hold only ASCII characters.")
        scheme = "smtp+plain" if parts.scheme == "smtp" and host in _LOOPBACK else parts.scheme
        return cls(scheme, host, port, user, password, _read_sender(sender), site)

    def compose(self, to: str, subject: str, text: str, name: str, stop: str = "") -> EmailMessage:
        """`name` is the same for each try at one letter, so a mailbox can drop a second copy."""
        message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
        message.set_content(text)
        # At the usual 78, a long link in a header is encoded, and mail programs cannot read it.
        message.policy = message.policy.clone(max_line_length=998)
        message["From"], message["To"] = self.sender, Address(addr_spec=to)
        message["Subject"], message["Date"] = subject, formatdate()
        message["Message-ID"] = f"<{name}@{self.sender.domain}>"
        message["Auto-Submitted"] = "auto-generated"
        if stop:  # RFC 8058
            message["List-Unsubscribe"] = f"<{stop}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return message

    def send(self, message: EmailMessage) -> None:
        try:
            with closing(self._connect()) as server:
                if self.scheme == "smtp":
                    server.starttls(context=ssl.create_default_context())
                if self.user:
                    server.login(self.user, self.password)
                server.send_message(message)
                with suppress(OSError):  # It has the message, however it says goodbye.
                    server.quit()
        except smtplib.SMTPRecipientsRefused as error:
            ((code, _),) = error.recipients.values()
            raise Undelivered(f"it answered {code} to the recipient", code >= 500) from None
        except smtplib.SMTPResponseException as error:
            # A refused sender or password is the operator's to mend, so the letter waits.
            for_good = isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
            cause = f"it answered {error.smtp_code} ({type(error).__name__})"
            raise Undelivered(cause, for_good) from None
        except OSError as error:
            raise Undelivered(str(error)) from None

    def _connect(self) -> smtplib.SMTP:
        me = self.sender.domain
        if self.scheme == "smtps":
            context = ssl.create_default_context()  # smtplib's own checks no certificate.
            return smtplib.SMTP_SSL(self.host, self.port, me, timeout=_TIMEOUT, context=context)
        return smtplib.SMTP(self.host, self.port, me, _TIMEOUT)


def read_address(text: str) -> str:
    """An address as someone typed or pasted it, in the form that every mail server takes."""
    return _read(text, "That is not an e-mail address.").addr_spec


def _read_sender(text: str) -> Address:
    sender = _read(text, "--mail-from is not an e-mail address.")
    return Address(sender.display_name or "Guildhall", sender.username, sender.domain)


def _read(text: str, refusal: str) -> Address:
    from email_validator import EmailNotValidError, validate_email

    named = _NAMED.fullmatch(text.strip())
    name, address = named.groups() if named else ("", text)
    try:
        found = validate_email(
            address.strip().removeprefix("mailto:"),
            allow_smtputf8=False,
            check_deliverability=False,
            test_environment=True,
        )
    except EmailNotValidError as error:
        raise GuildhallError(f"{refusal} {error}") from None
    if "=?" in found.local_part:  # A header would decode it, to some other address.
        raise GuildhallError(f"{refusal} It cannot hold '=?'.")
    return Address(name.strip('" '), found.ascii_local_part or "", found.ascii_domain)
