from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli import options
from crosstable.cli.output import say, say_json
from crosstable.errors import CrosstableError, RefusedError
from crosstable.text import listed, to_standard_error

if TYPE_CHECKING:
    from crosstable.client.api import Api

Paths = Annotated[
    list[str],
    typer.Argument(
        help="The bot's file, which takes along what it uses; or files, a folder or a zip.", metavar="PATH"
    ),
]
_MOST_FILES_NAMED = 8
_WHERE = "Your login slip has one, and the hall's Account page makes more."


def hand_in(
    paths: Paths,
    assignment: Annotated[str, typer.Option(help="Its name or id.", metavar="NAME")],
    server: options.ServerOption = "localhost",
    token: options.TokenOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Hand in a bot for an assignment, and print its check. The exit status is 0 if it is accepted.

    For example: crosstable hand-in bot.py --assignment unit-1 --server 192.168.1.20 --token TOKEN
    """
    from crosstable.client.address import clear_warning, is_in_the_clear
    from crosstable.client.api import Api

    if not (token := (token or "").strip()) or not (token.isascii() and token.isprintable()):
        raise CrosstableError(f"Give your bot token with --token. {_WHERE}")
    if is_in_the_clear(server):
        to_standard_error(clear_warning(server, "token"))
    try:
        send_and_tell(Api(server, token), assignment, paths, as_json)
    except RefusedError as error:
        if error.reason == "not_logged_in":
            raise CrosstableError(f"This hall does not know that token. {_WHERE}") from None
        raise


def send_and_tell(api: "Api", assignment: str, paths: Sequence[str], as_json: bool, **more: Any) -> None:
    from crosstable.client.address import assignment_path
    from crosstable.client.hand_in import await_check, send

    version = send(api, path := assignment_path(assignment), paths, **more)
    if not as_json:
        files = version["files"]
        files = [*files[:_MOST_FILES_NAMED], *["more"] * (len(files) > _MOST_FILES_NAMED)]
        how = "Handed in as" if version["new"] else "Already handed in as"
        say(f"{how} version {version['number']}{', late' * version['late']}: {listed(files)}.")
    version = await_check(api, path, version)
    if as_json:
        say_json(version)
    else:
        tell_check(version)
    raise typer.Exit(0 if version["status"] == "accepted" else 1)


def tell_check(version: dict[str, Any]) -> None:
    if version["note"]:
        say(version["note"])
    if version["check"]:
        say("\n" + indent(version["check"].rstrip(), "  ") + "\n")
    if version["status"] == "checking":
        say(f"It is stored, and waits for its check. {version['held_up'] or ''}".strip())
    elif version["status"] == "failed":
        say("It FAILED its check, and displaces no version that works.")
    else:
        say(f"It is accepted{', and is now the active version' * version['active']}.")
