"""Which certificate a client trusts, and what it says when a secure connection fails."""

import hashlib
import ssl
from functools import cache
from urllib.parse import urlsplit

from crosstable.client.address import fingerprint_in, http_url
from crosstable.errors import CrosstableError
from crosstable.protocol.messages import SILENCE_SECONDS

_COPY_THE_ADDRESS = "copy the whole address, with its #fingerprint, from a login slip or the Account page"
_EXPIRED = 10  # OpenSSL's X509_V_ERR_CERT_HAS_EXPIRED.


def fingerprint(certificate: bytes) -> str:
    """The SHA-256 digest that browsers show for a certificate in DER form."""
    return hashlib.sha256(certificate).hexdigest()


def trust_for(server: str) -> ssl.SSLContext:
    """Trusts only the certificate that the address names, if it names one. Raises OSError."""
    expected = fingerprint_in(server)
    return _pinned(http_url(server), expected) if expected else _authorities()


def refuse_if_untrusted(server: str, error: BaseException | None) -> None:
    """Raises CrosstableError if the error comes of a fault in TLS that dialling again would not cure."""
    while error and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    url = http_url(server)
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = error.verify_message.rstrip(".")
        # Whatever the cause, which Windows and macOS put in words of their own.
        cure = f"if the hall made its own, {_COPY_THE_ADDRESS}"
        if error.verify_code == _EXPIRED:
            cure = "check this machine's date, or ask the director to renew it"
        raise CrosstableError(f"The certificate of {url} is not trusted ({cause}); {cure}.") from None
    if isinstance(error, ssl.SSLError) and error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
        raise CrosstableError(f"{url} does not speak HTTPS; begin the address with http://.") from None


@cache  # Loading them takes ten times as long as a call.
def _authorities() -> ssl.SSLContext:
    import httpx2

    return httpx2.create_ssl_context()


@cache
def _pinned(url: str, expected: str) -> ssl.SSLContext:
    parts = urlsplit(url)
    shown = ssl.get_server_certificate((parts.hostname or "", parts.port or 443), timeout=SILENCE_SECONDS)
    if not fingerprint(ssl.PEM_cert_to_DER_cert(shown)).startswith(expected):
        raise CrosstableError(
            f"The certificate of {url} does not have that fingerprint: "
            "the address is mistyped, or the hall has a new certificate, or someone else is answering. "
            "Ask the director for the hall's address, with its #fingerprint."
        )
    context = ssl.create_default_context(cadata=shown)
    context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    # The certificate itself is known, so it holds under whatever address the network gives the hall today.
    context.check_hostname = False
    return context
