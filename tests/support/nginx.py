"""A real nginx on loopback, with the configuration that the manual shows."""

import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from crosstable.server.network import certificates
from tests.support.commands import require
from tests.support.servers import eventually

MANUAL = Path(__file__).parents[2] / "docs/tls.md"


@contextmanager
def nginx(folder, port, server):
    """Yields the file of its certificate."""
    require("nginx")
    certificate, key = folder / "hall.crt", folder / "hall.key"
    certificates.make(certificate, key, ["localhost", "127.0.0.1"], datetime.now(UTC))
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    for shown, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:30303": f"127.0.0.1:{server.port}",
        "/etc/ssl/hall/": f"{folder}/",
    }.items():
        assert shown in site
        site = site.replace(shown, here)
    paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    frame = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{frame} http {{ {paths} {site} }}")

    def listening():
        assert process.poll() is None
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(listening)
            yield certificate
        finally:
            process.terminate()
