"""Where the server listens, and the address by which others find it."""

import ipaddress
import socket
from typing import Self

import ifaddr

from crosstable.client.address import is_in_the_clear, with_fingerprint
from crosstable.errors import CrosstableError

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
    "wg",
)
# A whole room dials at once after an outage.
_BACKLOG = 4096


class HallUrl(str):
    """The hall's URL, with what pages say beside it. `for_programs` is what to give as --server."""

    for_programs: str
    in_the_clear: bool

    def __new__(cls, url: str, fingerprint: str | None) -> Self:
        self = super().__new__(cls, url)
        self.for_programs, self.in_the_clear = with_fingerprint(url, fingerprint), is_in_the_clear(url)
        return self


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=_BACKLOG
        )
    except OSError as error:
        # Not os.strerror, which knows none of Windows' errors for sockets.
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise CrosstableError(
            f"Cannot listen on {host} port {port}: {cause}; try another port or address."
        ) from None
    # Connections inherit this. Without uvloop nobody else sets it, and each move would wait for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a classroom first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL) or address.is_link_local,
            not address.is_private,
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def urls_of(listener: socket.socket, scheme: str) -> tuple[str, list[str]]:
    """The address for this machine, and those that other machines can use."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)

    def url(address: str) -> str:
        return f"{scheme}://[{address}]:{port}" if ":" in address else f"{scheme}://{address}:{port}"

    if bound.is_unspecified:
        return url("127.0.0.1" if bound.version == 4 else "::1"), [url(each) for each in lan_addresses()]
    return url(host), [] if bound.is_loopback else [url(host)]
