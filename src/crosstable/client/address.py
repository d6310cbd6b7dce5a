"""From what a user types for a server to its URL."""

from urllib.parse import urlsplit

from crosstable.errors import CrosstableError

DEFAULT_PORT = 30303
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}


def http_url(server: str, default_port: int = DEFAULT_PORT) -> str:
    """Takes `host`, `host:port`, or the address of any of the server's pages."""
    server = server.strip()
    try:
        parts = urlsplit(server if "://" in server else f"http://{server}")
        port = "" if parts.port or "://" in server else f":{default_port}"
        (parts.hostname or "").encode("idna")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in _SCHEMES or not parts.hostname or " " in parts.netloc:
        raise CrosstableError(f"{server!r} is not a server's address; write host, host:port or a URL.")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc.removesuffix(':')}{port}"


def socket_url(server: str) -> str:
    return f"ws{http_url(server).removeprefix('http')}/ws"
