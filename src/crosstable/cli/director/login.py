"""Getting in, and staying in between commands."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli.options import DEFAULT_DATA, DatabaseOption, DataOption, ServerOption
from crosstable.cli.output import say
from crosstable.client.address import clear_warning, http_url, is_in_the_clear
from crosstable.errors import CrosstableError
from crosstable.text import to_standard_error

if TYPE_CHECKING:
    from crosstable.client.api import Api


def _login_file() -> Path:
    return Path(
        os.environ.get("CROSSTABLE_LOGIN_FILE") or Path(typer.get_app_dir("crosstable")) / "login.json"
    )


def api() -> "Api":
    from crosstable.client.api import Api

    return Api.load(_login_file())


def server_logged_in_to() -> str | None:
    return api().server if _login_file().exists() else None


def existing(data: Path) -> Path:
    """Opening a database that is not there would create an empty one."""
    if not data.is_file():
        raise CrosstableError(f"There is no {data}; name the server's SQLite file with --data.")
    return data


def login(
    name: Annotated[str | None, typer.Option("--name", help="Asked for if left out.", metavar="NAME")] = None,
    password: Annotated[
        str | None, typer.Option(envvar="CROSSTABLE_PASSWORD", help="Asked for if left out.", metavar="TEXT")
    ] = None,
    server: ServerOption = "localhost",
) -> None:
    """Log in to a hall. The other commands then act on it."""
    from crosstable.client.api import Api

    if is_in_the_clear(server):
        to_standard_error(clear_warning(server, "password"))
    Api(server).reach()  # A wrong address, or http for https, must come to light before the password is sent.
    name, password = name or typer.prompt("Name"), password or typer.prompt("Password", hide_input=True)
    logged_in = Api.log_in(server, name, password)
    account = logged_in.call("GET", "/account")
    if account["role"] != "director":
        raise CrosstableError(f"{account['name']} is not a director of {http_url(server)}.")
    logged_in.save(_login_file())
    say(f"Logged in to {http_url(server)} as {account['name']}.")


def logout() -> None:
    """Forget the login, and end it on the server."""
    with suppress(CrosstableError):  # It is forgotten here even if the server is down.
        api().call("POST", "/logout")
    _login_file().unlink(missing_ok=True)
    say("Logged out.")


def recover(data: DataOption = DEFAULT_DATA, database: DatabaseOption = None) -> None:
    """Print a link that makes or resets a director. Run it on the server's own machine."""
    from crosstable.server.people.accounts import issue_setup_link
    from crosstable.store import accounts, hall
    from crosstable.store.engines import opened

    with opened(database or existing(data)) as engine, engine.begin() as connection:
        if database and not accounts.find(connection):
            raise CrosstableError("That database has no accounts; a node prints the first link as it starts.")
        path = issue_setup_link(connection)
        hall.audit(connection, "(the server's shell)", "recover", "", {})
    say(f"Add this to the server's address, and open it within a day. It works once.\n{path}")
