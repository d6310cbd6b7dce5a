"""The server's certificate: the operator's, or one that it makes and keeps."""

import ipaddress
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
from crosstable.text import read_text, write_text

# A new certificate has a new fingerprint, which would spoil every slip that has been printed.
_LIFETIME = timedelta(days=3650)
_MAX_FILE_BYTES = 2**20


@dataclass(frozen=True)
class Tls:
    """Only a self-signed certificate has a `fingerprint`: one from an authority changes at each renewal."""

    context: ssl.SSLContext
    fingerprint: str | None


def load(certificate: Path, key: Path) -> Tls:
    def no_passphrase() -> NoReturn:
        raise CrosstableError(f"{key} is locked with a passphrase; give a key that has none.")

    try:
        leaf = x509.load_pem_x509_certificates(read_text(certificate, _MAX_FILE_BYTES).encode())[0]
    except ValueError:
        raise CrosstableError(f"{certificate} holds no certificate in PEM form.") from None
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
    """The pair beside the data, made the first time."""
    certificate, key = Path(f"{data}.crt"), Path(f"{data}.key")
    if not certificate.exists():
        hosts = ["localhost", "127.0.0.1", "::1", socket.gethostname(), *lan_addresses(), public_host]
        make(certificate, key, list(dict.fromkeys(filter(None, hosts))), datetime.now(UTC))
    return load(certificate, key)


def make(certificate: Path, key: Path, hosts: list[str], now: datetime) -> None:
    secret = ec.generate_private_key(ec.SECP256R1())
    # Browsers refuse outright a second certificate with the name and number of one that they know.
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Crosstable {os.urandom(4).hex()}")])
    signed = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(secret.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=2))  # Students' clocks may be behind.
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(_general_name, hosts)), critical=False)
        # Whoever installs it must not thereby let this server vouch for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(secret, hashes.SHA256())
    )
    key.parent.mkdir(parents=True, exist_ok=True)
    key.unlink(missing_ok=True)
    with open(key, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(secret.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        file.flush()
        os.fsync(file.fileno())
    write_text(certificate, signed.public_bytes(Encoding.PEM).decode())


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
