"""Passwords and TLS between a node and NATS."""

import asyncio
from datetime import UTC, datetime

import pytest

from crosstable.errors import CrosstableError
from crosstable.server.cluster import mesh
from crosstable.server.network import certificates
from tests.support.backends import Nats
from tests.support.servers import PATIENCE

PASSWORD, ENCODED = "p@ss/w:rd,100%", "p%40ss%2Fw%3Ard%2C100%25"
LOGIN = f'authorization {{user: "hall", password: "{PASSWORD}"}}'


def log_in(urls, seconds=PATIENCE):
    async def open_and_close():
        await (opened := mesh.Mesh("a")).open("hall", urls, seconds)
        await opened.close()

    asyncio.run(open_and_close())


@pytest.mark.parametrize(
    ("settings", "login"),
    [
        (LOGIN, f"hall:{ENCODED}"),
        (f'authorization {{token: "{PASSWORD}"}}', ENCODED),
        ('authorization {user: "hall", password: "plain"}', "hall:plain"),
    ],
)
def test_a_login_is_decoded_and_a_wrong_one_is_explained_without_it(settings, login):
    with Nats(settings) as nats:
        log_in(",".join(2 * [f"nats://{login}@127.0.0.1:{nats.port}"]))
        with pytest.raises(CrosstableError, match="Cannot reach NATS") as raised:
            log_in(f"nats://{login}x@127.0.0.1:{nats.port}", seconds=1)
    assert login not in str(raised.value)


def test_encoded_logins_that_differ_are_refused(nats):
    with pytest.raises(CrosstableError, match="give the same one"):
        log_in(f"nats://a:%40@127.0.0.1:{nats.port},nats://b:%40@127.0.0.1:{nats.port}")


def test_a_tls_address_sends_no_login_to_a_server_without_tls(tmp_path):
    log = tmp_path / "nats.log"
    with Nats(f'{LOGIN}\ntrace: true\nlog_file: "{log}"') as nats:
        with pytest.raises(CrosstableError, match="secure connection not available"):
            log_in(f"tls://hall:{ENCODED}@127.0.0.1:{nats.port}", mesh.CONNECT_SECONDS)
        assert "CONNECT" not in log.read_text()
        log_in(f"nats://hall:{ENCODED}@127.0.0.1:{nats.port}")
        assert "CONNECT" in log.read_text()


def test_a_tls_address_reaches_a_server_whose_certificate_is_trusted(tmp_path, monkeypatch):
    certificate, key = tmp_path / "nats.crt", tmp_path / "nats.key"
    certificates.make(certificate, key, ["127.0.0.1"], datetime.now(UTC))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Nats(f'{LOGIN}\ntls {{cert_file: "{certificate}", key_file: "{key}"}}') as nats:
        log_in(f"tls://hall:{ENCODED}@127.0.0.1:{nats.port}")
        monkeypatch.delenv("SSL_CERT_FILE")
        with pytest.raises(CrosstableError, match="certificate verify failed"):
            log_in(f"tls://hall:{ENCODED}@127.0.0.1:{nats.port}", mesh.CONNECT_SECONDS)
