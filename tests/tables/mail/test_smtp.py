"""The operator's flags, and the ways of reaching a mail server."""

import ssl
from dataclasses import replace

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from guildhall.cli import main
from guildhall.core.errors import GuildhallError
from guildhall.tables.mail.smtp import MailServer, Undelivered
from tests.tables import mailbox

SITE = "https://games.example.org"


def send(server):
    server.send(server.compose("ann@example.org", "Zoë’s turn", "Grüße\n.\nend\n", "name"))


@pytest.mark.parametrize(
    ("url", "scheme", "port"),
    [
        ("smtp://mail.example.org", "smtp", 587),
        (" SMTPS://mail.example.org/\n", "smtps", 465),
        ("smtp://localhost:1025", "smtp+plain", 1025),
        ("smtp+plain://relay", "smtp+plain", 25),
    ],
)
def test_mail_is_encrypted_unless_it_stays_on_this_machine_or_the_url_says_so(url, scheme, port):
    server = MailServer.read(url, "club@example.org", SITE)
    assert (server.scheme, server.port) == (scheme, port)
    assert str(server.sender) == "Guildhall <club@example.org>"


@pytest.mark.parametrize(
    "url", ["mail.example.org:25", "http://h:1", "smtp://", "smtp://u:hun#ter2@h", "smtp://h?tls=1"]
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(GuildhallError, match="--smtp is smtp://") as refusal:
        MailServer.read(url, "club@example.org", SITE)
    assert "ter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--mail-from", "club@example.org"], "needs --mail-from and --public-url"),
        (["--public-url", SITE], "needs --mail-from and --public-url"),
        (["--public-url", SITE, "--mail-from", "club"], "--mail-from is not an e-mail address"),
    ],
)
def test_serve_refuses_half_a_setup(flags, words, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("GUILDHALL_SMTP", "smtp://127.0.0.1:1")
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", "0", "--database", str(tmp_path / "tables"), *flags])
    assert words in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_a_password_goes_only_to_a_server_whose_certificate_is_good(scheme, monkeypatch, tmp_path):
    authority, context, logins = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def check(_server, _session, _envelope, _mechanism, given):
        logins.append(given)
        return AuthResult(success=given == (b"club@example.org", b"a b/c"), handled=False)

    tls = {"tls_context" if scheme == "smtp" else "ssl_context": context}
    with mailbox.MailServer(authenticator=check, auth_require_tls=False, **tls) as real:
        url = f"{scheme}://club@example.org:a%20b%2Fc@127.0.0.1:{real.port}"
        server = replace(MailServer.read(url, "Café <club@example.org>", SITE), scheme=scheme)
        with pytest.raises(Undelivered, match="CERTIFICATE_VERIFY_FAILED"):
            send(server)
        assert logins == []
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with pytest.raises(Undelivered, match="535") as wrong:
            send(replace(server, password="wrong"))
        assert not wrong.value.for_good
        send(server)
    (letter,) = real.letters
    assert letter.raw.isascii()
    assert (letter["From"], letter["Subject"]) == ("Café <club@example.org>", "Zoë’s turn")
    assert letter.get_content().splitlines() == ["Grüße", ".", "end"]


def test_a_server_that_offers_no_encryption_gets_nothing():
    with mailbox.MailServer() as real, pytest.raises(Undelivered, match="STARTTLS"):
        send(replace(MailServer.read(real.url, "club@example.org", SITE), scheme="smtp"))
    assert real.letters == []
