"""Calls to a hall's HTTP API, and the login that the command line keeps between them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import httpx2

from crosstable.client.address import fingerprint_in, http_url, with_fingerprint
from crosstable.client.tls import refuse_if_untrusted, trust_for
from crosstable.errors import CrosstableError, RefusedError
from crosstable.text import read_document, write_bytes

FORMAT = "crosstable-login"
VERSION = 1
_LOG_IN = "Log in first, with: crosstable director login --server ADDRESS"


@dataclass(frozen=True)
class Api:
    """A client of one hall's HTTP API, with or without a login."""

    server: str
    token: str | None = None

    @classmethod
    def log_in(cls, server: str, name: str, password: str) -> Self:
        answer = cls(server).call("POST", "/login", json={"name": name, "password": password})
        return cls(with_fingerprint(http_url(server), fingerprint_in(server)), answer["token"])

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.exists():
            raise CrosstableError(_LOG_IN)
        saved = read_document(path, "a saved login", FORMAT, VERSION, 4096)
        return cls(str(saved.get("server")), str(saved.get("token")))

    def save(self, path: Path) -> None:
        saved = {"format": FORMAT, "version": VERSION, **vars(self)}
        write_bytes(path, json.dumps(saved).encode(), private=True)

    def reach(self) -> None:
        """Raises CrosstableError unless a hall answers."""
        try:
            self.call("GET", "/account")
        except RefusedError as error:
            if error.reason != "not_logged_in":
                raise

    def call(self, method: str, path: str, **request: Any) -> Any:
        """The JSON of the answer, if it has any."""
        content = self.fetch(method, path, **request)
        try:
            return json.loads(content or "null")
        except ValueError:
            raise CrosstableError(f"What answers at {http_url(self.server)} is not Crosstable.") from None

    def fetch(
        self, method: str, path: str, *, root: str = "/api", params: dict[str, Any] | None = None, **body: Any
    ) -> bytes:
        """`path` follows the `root`. Parameters that are None are left out. Raises CrosstableError."""
        url = http_url(self.server)
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        given = {name: value for name, value in (params or {}).items() if value is not None}
        try:
            # A school's web proxy cannot reach a hall on the classroom's network.
            response = httpx2.request(
                method,
                f"{url}{root}{path}",
                params=given,
                headers=headers,
                timeout=120,
                trust_env=False,
                verify=trust_for(self.server),
                **body,
            )
        except (httpx2.HTTPError, OSError) as error:
            refuse_if_untrusted(self.server, error)
            raise CrosstableError(f"No Crosstable server answers at {url} ({error}).") from None
        if response.is_success:
            return response.content
        try:
            refusal = response.json()
            reason = refusal["reason"]
            raise RefusedError(reason, _LOG_IN if reason == "not_logged_in" else refusal["message"])
        except (ValueError, KeyError, TypeError):
            raise CrosstableError(
                f"{url} answered {response.status_code} {response.reason_phrase}."
            ) from None
