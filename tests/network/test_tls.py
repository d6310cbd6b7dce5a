"""TLS, for bots, directors and other programs. The browser's turn is in tests/browser/test_tls.py."""

import os
import re
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization

from crosstable import submit_player
from crosstable.client.api import Api
from crosstable.client.tls import fingerprint
from crosstable.errors import CrosstableError
from crosstable.server.network import certificates
from tests.languages.samples import STARTERS
from tests.support.bots import Lowest
from tests.support.commands import Command, require
from tests.support.servers import PASSWORD, PATIENCE, LocalServer, new_token
from tests.support.sockets import Client

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("secure"), tls=True) as server:
        server.bare_url, _, server.fingerprint = server.url.partition("#")
        yield server


def pair(folder, name, made=None, lasts=825):
    files = folder / f"{name}.crt", folder / f"{name}.key"
    certificates.make(*files, ["localhost"], made or datetime.now(UTC), timedelta(days=lasts))
    return files


def printed_by(*arguments, **variables):
    with Command(*arguments, env=os.environ | variables) as command:
        return command.communicate(timeout=PATIENCE)[0]


def test_a_bot_plays_over_tls_by_the_fingerprint(secure):
    token, reports = new_token(secure.account("Ada")), []
    address = secure.url.removeprefix("https://")
    records = submit_player(Lowest(), address, token=token, opponent="random", games=3, report=reports.append)
    assert [record.outcome is not None for record in records] == [True] * 3
    assert not any("Warning" in report for report in reports)


def test_a_bot_in_another_language_plays_over_tls_by_the_certificates_file(secure):
    require("node")
    bot = f"exec:node {STARTERS / 'bot.js'}"
    options = ("--server", secure.bare_url, "--opponent", "random", "--name", "Node")
    assert re.search("wins|Draw", printed_by("connect", bot, *options, SSL_CERT_FILE=f"{secure.data}.crt"))


def test_a_directors_login_keeps_the_fingerprint(secure, tmp_path):
    variables = {"CROSSTABLE_LOGIN_FILE": str(tmp_path / "login.json"), "CROSSTABLE_PASSWORD": PASSWORD}
    said = printed_by("director", "login", "--name", "Teacher", "--server", secure.url, **variables)
    assert said == f"Logged in to {secure.bare_url} as Teacher.\n"
    assert "Teacher" in printed_by("director", "people", "--json", **variables)


def test_slips_and_the_account_page_carry_the_fingerprint(secure):
    secure.account("Grace")
    slips = secure.director.fetch("POST", "/slips", params={"name": "Grace"}).decode()
    for page in (slips, secure.director.fetch("GET", "/../account").decode()):
        assert re.search(rf"--server {re.escape(secure.url)}[ <]", page)
        assert "not encrypted" not in page
    assert f'href="{secure.bare_url}/slip/' in slips


@pytest.mark.parametrize("reach", [lambda url: Api(url).reach(), lambda url: submit_player("random", url)])
def test_each_wrong_address_is_explained(secure, server, reach):
    for address, sentence in {
        secure.bare_url: r"is not trusted \(self.signed certificate\); if the hall made its own, copy",
        f"{secure.bare_url}#{'0' * 32}": "does not have that fingerprint",
        secure.url[:-1]: "must have 32 to 64 hexadecimal digits",
        secure.url.replace("https", "http"): "fingerprint must begin with https://",
        secure.bare_url.replace("https", "http"): "speaks only HTTPS",
        server.url.replace("http", "https"): "does not speak HTTPS",
        f"{server.url.replace('http', 'https')}#{secure.fingerprint}": "does not speak HTTPS",
    }.items():
        with pytest.raises(CrosstableError, match=sentence):
            reach(address)


def test_a_browser_that_comes_by_http_is_sent_on(secure):
    answer = httpx2.get(f"http://localhost:{secure.port}/games?x=1", trust_env=False, timeout=PATIENCE)
    assert (answer.status_code, answer.headers["location"]) == (
        307,
        f"https://localhost:{secure.port}/games?x=1",
    )


def test_the_certificate_is_kept_and_a_replacement_is_not_trusted(tmp_path):
    with LocalServer(tmp_path, tls=True) as server:
        address = server.url
        assert os.name != "posix" or Path(f"{server.data}.key").stat().st_mode & 0o077 == 0
        server.restart()
        assert server.url == address
        Path(f"{server.data}.crt").unlink()
        server.restart()
        assert Api(server.url).call("GET", "/games")
        with pytest.raises(CrosstableError, match="is not trusted"):
            Api(address).call("GET", "/games")


def test_the_certificate_is_as_apple_requires(tmp_path, caplog):
    with LocalServer(tmp_path, tls=True, public_url="https://hall.test") as server:
        leaf = x509.load_pem_x509_certificate(Path(f"{server.data}.crt").read_bytes())
    assert timedelta(days=824) < leaf.not_valid_after_utc - leaf.not_valid_before_utc < timedelta(days=825)
    assert (leaf.signature_hash_algorithm.name, leaf.public_key().curve.name) == ("sha256", "secp256r1")
    extension = leaf.extensions.get_extension_for_class
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert x509.DNSName("hall.test") in extension(x509.SubjectAlternativeName).value
    assert "certificate" not in caplog.text.replace(str(tmp_path), "")


def restart_with_a_certificate(server, days_old, lasts=825):
    """Returns the address that its slips would have."""
    made = pair(server.data.parent, server.data.name, datetime.now(UTC) - timedelta(days=days_old), lasts)
    digest = fingerprint(ssl.PEM_cert_to_DER_cert(made[0].read_text(encoding="utf-8")))
    server.restart()
    return f"https://127.0.0.1:{server.port}#{digest[:32]}"


@pytest.mark.parametrize(
    ("lasts", "days_old", "public_url", "warning"),
    [
        (3652, 1000, None, "may refuse the certificate, since it lasts more than 825 days"),
        (825, 0, "https://hall.test", "may refuse the certificate, since it does not name hall.test"),
        (825, 740, None, "The certificate expires on"),
        (825, 815, None, "The certificate expires on"),
    ],
)
def test_a_certificate_that_works_is_kept_with_a_warning(
    tmp_path, caplog, lasts, days_old, public_url, warning
):
    with LocalServer(tmp_path, tls=True, public_url=public_url) as server:
        on_the_slips = restart_with_a_certificate(server, days_old, lasts)
        caplog.clear()
        server.restart()
        assert Api(on_the_slips, server.director.token).call("GET", "/account")["name"] == "Teacher"
    assert [warning in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("days_old", [817, 2000])
def test_one_at_its_end_is_renewed_and_old_tokens_work_with_the_new_address(tmp_path, caplog, days_old):
    with LocalServer(tmp_path, tls=True) as server:
        token = new_token(server.account("Ada"))
        on_the_slips = restart_with_a_certificate(server, days_old)
        with pytest.raises(CrosstableError, match="or the hall has a new certificate"):
            submit_player("random", on_the_slips, token=token)
        assert Client(server, token=token).name == "Ada"
    assert ["there is a new one" in message for message in caplog.messages] == [True]
    assert {file.name for file in tmp_path.glob("*.old")} == {
        "crosstable.db.crt.old",
        "crosstable.db.key.old",
    }


def test_a_certificate_that_expires_under_a_running_server_is_explained(tmp_path):
    with LocalServer(tmp_path, tls=True) as server:
        expired = pair(tmp_path, "old", datetime(2001, 1, 1, tzinfo=UTC))
        server.acceptor.tls.load_cert_chain(*expired)
        digest = fingerprint(ssl.PEM_cert_to_DER_cert(expired[0].read_text(encoding="utf-8")))
        with pytest.raises(CrosstableError, match=r"has expired.*ask the director to renew it"):
            Api(f"https://127.0.0.1:{server.port}#{digest}").reach()


@pytest.mark.slow
def test_a_certificate_from_an_authority_needs_no_fingerprint(tmp_path):
    require("openssl")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for rest in (
        "-subj /CN=School -keyout school.key -out school.crt -addext keyUsage=keyCertSign",
        "-subj /CN=hall -keyout hall.key -out hall.crt -CA school.crt -CAkey school.key"
        " -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {rest}".split(), cwd=tmp_path, check=True, capture_output=True)
    options = ("--port", "0", "--tls-cert", "hall.crt", "--tls-key", "hall.key")
    with Command("serve", *options, cwd=tmp_path) as server:
        printed = server.read_until("Ready.")
        assert "#" not in printed
        url = re.search(r"Crosstable is at (\S+)", printed)[1]
        play, trusted = (
            ("connect", "random", "--opponent", "random", "--server"),
            str(tmp_path / "school.crt"),
        )
        assert " against " in printed_by(*play, url.replace("127.0.0.1", "localhost"), SSL_CERT_FILE=trusted)
        assert "IP address mismatch" in printed_by(*play, url, SSL_CERT_FILE=trusted)


def test_each_wrong_file_is_explained(tmp_path):
    (certificate, key), (_, other_key) = pair(tmp_path, "hall"), pair(tmp_path, "other")
    locked = tmp_path / "locked.key"
    locked.write_bytes(
        serialization.load_pem_private_key(key.read_bytes(), None).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(b"open sesame"),
        )
    )
    for files, sentence in {
        (certificate, other_key): "other.key is not the key of the certificate in",
        (key, certificate): "hall.key holds no certificate",
        (certificate, certificate): "hall.crt holds no private key",
        (certificate, tmp_path / "lost.key"): "Cannot read .*lost.key",
        (certificate, locked): "locked with a passphrase",
        pair(tmp_path, "old", datetime(2001, 1, 1, tzinfo=UTC)): "expired on 2003-04-03",
    }.items():
        with pytest.raises(CrosstableError, match=sentence):
            certificates.load(*files)
