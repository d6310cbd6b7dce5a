"""From what a user types for a server or a tournament to its URL."""

import ipaddress
import re
from urllib.parse import quote, urlsplit

from crosstable.errors import CrosstableError

DEFAULT_PORT = 30303
# 128 bits of the digest are beyond forging, and can still be typed from a slip of paper.
FINGERPRINT_DIGITS = 32
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def http_url(server: str, default_port: int = DEFAULT_PORT) -> str:
    """Takes `host`, `host:port`, or the address of any of the server's pages."""
    server = server.strip()
    try:
        parts = urlsplit(server if "://" in server else f"{'https' if '#' in server else 'http'}://{server}")
        port = "" if parts.port or "://" in server else f":{default_port}"
        (parts.hostname or "").encode("idna")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in _SCHEMES or not parts.hostname or " " in parts.netloc:
        raise CrosstableError(f"{server!r} is not a server's address; write host, host:port or a URL.")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc.removesuffix(':')}{port}"


def fingerprint_in(server: str) -> str | None:
    """What follows # in an address: the start of the SHA-256 digest of the server's certificate."""
    if "#" not in server:
        return None
    digits = server.strip().partition("#")[2].replace(":", "").lower()
    if not re.fullmatch(f"[0-9a-f]{{{FINGERPRINT_DIGITS},64}}", digits):
        raise CrosstableError(
            f"The fingerprint after # must have {FINGERPRINT_DIGITS} to 64 hexadecimal digits."
        )
    if not is_secure(server):
        raise CrosstableError("An address with a fingerprint must begin with https://.")
    return digits


def with_fingerprint(url: str, fingerprint: str | None) -> str:
    return f"{url}#{fingerprint[:FINGERPRINT_DIGITS]}" if fingerprint else url


def is_secure(server: str) -> bool:
    return http_url(server).startswith("https:")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_in_the_clear(server: str) -> bool:
    """Whether what is sent there crosses a network unencrypted."""
    return not is_secure(server) and not is_loopback(urlsplit(http_url(server)).hostname or "")


def clear_warning(server: str, secret: str) -> str:
    return f"Warning: {http_url(server)} is not encrypted, so others on the network can read your {secret}."


def socket_url(server: str) -> str:
    return f"ws{http_url(server).removeprefix('http')}/ws"


def tournament_path(typed: str) -> str:
    """From its name or its id."""
    return "/tournaments/" + _segment(typed, "tournament's name or id; crosstable tournaments lists them")


def assignment_path(typed: str) -> str:
    return "/assignments/" + _segment(typed, "assignment's name or id")


def _segment(typed: str, wanted: str) -> str:
    if not any(character.isalnum() for character in typed):
        raise CrosstableError(f"{typed!r} is no {wanted}.")
    # Even a quoted slash would end the path's segment. The server takes a wide one for the same.
    return quote(typed.replace("/", "\N{FULLWIDTH SOLIDUS}"), errors="replace")
