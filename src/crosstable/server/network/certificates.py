"""The server's certificate: the operator's, or one that it makes and keeps."""

import asyncio
import ipaddress
import logging
import os
import socket
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NoReturn

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from crosstable.client.tls import fingerprint
from crosstable.errors import CrosstableError
from crosstable.server.network.addresses import lan_addresses
from crosstable.text import read_text, write_bytes

# Apple's devices refuse a certificate that lasts longer. A renewal changes the fingerprint, so we use it all.
APPLES_LIMIT = timedelta(days=825)
_RENEW_BEFORE, _WARN_BEFORE = timedelta(days=7), timedelta(days=90)
_MAKER = "Crosstable"
_MAX_FILE_BYTES = 2**20
_NEW_FINGERPRINT = "bots and directors then need the address with the new fingerprint, and browsers ask again"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tls:
    """The server's TLS context.

    Only a self-signed certificate has a `fingerprint`: one from an authority changes at each renewal.
    """

    context: ssl.SSLContext
    fingerprint: str | None


def load(certificate: Path, key: Path) -> Tls:
    def no_passphrase() -> NoReturn:
        raise CrosstableError(f"{key} is locked with a passphrase; give a key that has none.")

    leaf = _leaf(certificate)
    if leaf.not_valid_after_utc < datetime.now(UTC):
        raise CrosstableError(
            f"The certificate in {certificate} expired on {leaf.not_valid_after_utc:%Y-%m-%d}."
        )
    if "PRIVATE KEY" not in read_text(key, _MAX_FILE_BYTES):
        raise CrosstableError(f"{key} holds no private key in PEM form.")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    # A ticket that arrives while a threaded client is writing can hang it, and connections here are long.
    context.num_tickets = 0
    try:
        context.load_cert_chain(certificate, key, no_passphrase)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise CrosstableError(f"{key} is not the key of the certificate in {certificate}.") from None
        cause = (error.reason or "damaged file").replace("_", " ").lower()
        raise CrosstableError(f"Cannot use {certificate} with {key}: {cause}.") from None
    return Tls(context, fingerprint(leaf.public_bytes(Encoding.DER)) if leaf.issuer == leaf.subject else None)


def own(data: Path, public_host: str | None) -> Tls:
    """The pair beside the data. It is made the first time, and again only when it is about to expire."""
    certificate, key, now = Path(f"{data}.crt"), Path(f"{data}.key"), datetime.now(UTC)
    if certificate.exists() and _is_due(leaf := _leaf(certificate), now):
        for file in filter(Path.exists, (certificate, key)):  # Kept, in case it is the clock that is wrong.
            file.replace(f"{file}.old")
        logger.warning(
            "The certificate was good only until %s, so there is a new one. Bots and directors need the "
            "address with the new fingerprint, and browsers will ask again. Passwords and tokens still work.",
            leaf.not_valid_after_utc.date(),
        )
    if not certificate.exists():
        hosts = ["localhost", "127.0.0.1", "::1", socket.gethostname(), *lan_addresses(), public_host]
        make(certificate, key, list(dict.fromkeys(filter(None, hosts))), now)
    tls = load(certificate, key)
    if flaw := _flaw_for_apple(_leaf(certificate), public_host):
        advice = f"For a new one, delete {certificate} and restart; {_NEW_FINGERPRINT}"
        logger.warning("iPads, iPhones and Macs may refuse the certificate, since %s. %s.", flaw, advice)
    return tls


async def warn_of_renewal_for_ever(data: Path) -> None:
    """Daily, since a server may run for months."""
    leaf = _leaf(Path(f"{data}.crt"))
    while True:
        if _is_due(leaf, datetime.now(UTC) + _WARN_BEFORE - _RENEW_BEFORE):
            logger.warning(
                "The certificate expires on %s. A start in its last week, or later, renews it; %s.",
                leaf.not_valid_after_utc.date(),
                _NEW_FINGERPRINT,
            )
        await asyncio.sleep(timedelta(days=1).total_seconds())


def make(
    certificate: Path, key: Path, hosts: list[str], now: datetime, lasts: timedelta = APPLES_LIMIT
) -> None:
    secret = ec.generate_private_key(ec.SECP256R1())
    # Browsers refuse outright a second certificate with the name and number of one that they know.
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"{_MAKER} {os.urandom(4).hex()}")])
    begins = now - timedelta(days=2)  # Students' clocks may be behind.
    signed = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(secret.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(begins)
        .not_valid_after(begins + lasts - timedelta(seconds=1))  # Both ends count.
        .add_extension(x509.SubjectAlternativeName(map(_general_name, hosts)), critical=False)
        # Whoever installs it must not thereby let this server vouch for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(secret, hashes.SHA256())
    )
    write_bytes(key, secret.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()), private=True)
    write_bytes(certificate, signed.public_bytes(Encoding.PEM))


def _leaf(certificate: Path) -> x509.Certificate:
    try:
        return x509.load_pem_x509_certificates(read_text(certificate, _MAX_FILE_BYTES).encode())[0]
    except ValueError:
        raise CrosstableError(f"{certificate} holds no certificate in PEM form.") from None


def _is_due(leaf: x509.Certificate, now: datetime) -> bool:
    """Whether to renew it. One that the operator has put in the place of ours is left alone."""
    is_ours = leaf.issuer.rfc4514_string().startswith(f"CN={_MAKER} ")
    return is_ours and leaf.not_valid_after_utc < now + _RENEW_BEFORE


def _flaw_for_apple(leaf: x509.Certificate, public_host: str | None) -> str | None:
    if leaf.not_valid_after_utc - leaf.not_valid_before_utc > APPLES_LIMIT:
        return f"it lasts more than {APPLES_LIMIT.days} days"
    lists = [each.value for each in leaf.extensions if isinstance(each.value, x509.SubjectAlternativeName)]
    if public_host and not any(_general_name(public_host) in names for names in lists):
        return f"it does not name {public_host}"
    return None


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
