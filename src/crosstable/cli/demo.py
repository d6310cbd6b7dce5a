from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli import server_lifetime
from crosstable.cli.options import LanOption, PublicUrlOption
from crosstable.cli.output import say, say_table
from crosstable.client.address import DEFAULT_PORT
from crosstable.errors import CrosstableError
from crosstable.text import write_text

if TYPE_CHECKING:
    from crosstable.games.base import BaseGame
    from crosstable.server.running import Options, Running


def demo(
    game: Annotated[
        str | None, typer.Argument(help="Give truckin to watch a game of Truckin' instead.", metavar="GAME")
    ] = None,
    assignment: Annotated[
        bool, typer.Option("--assignment", help="Watch an assignment's ladder fill up instead.")
    ] = False,
    once: Annotated[
        bool, typer.Option("--once", help="Play one run, unpaced and with no browser, and exit.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(help="With --once, save the results as JSON.", metavar="FILE")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {DEFAULT_PORT}; with --once, any.", metavar="N"),
    ] = None,
    lan: LanOption = False,
    public_url: PublicUrlOption = None,
) -> None:
    """Watch and join a live tournament of 25 bots. Nothing is kept."""
    import tempfile

    from crosstable.search import warm_up
    from crosstable.server.running import Options

    if export and not once:
        raise CrosstableError("--export needs --once.")
    if export and export.is_dir():
        raise CrosstableError(f"Cannot save the results as {export}: it is a folder.")
    if assignment and game:
        raise CrosstableError("Give either --assignment or a game, not both.")
    main: Callable[[Running], Coroutine[Any, Any, None]]
    if assignment:
        main = partial(_fill_a_ladder, once=once, export=export)
    elif game is None:
        say("Preparing the bots. The first time, their search takes some seconds to compile.")
        warm_up()
        main = partial(_play_once, export=export) if once else _play_for_ever
    else:
        main = partial(_play_in_a_room, game=_game_with_a_demo(game), once=once, export=export)
    if port is None:
        port = 0 if once else DEFAULT_PORT
    with tempfile.TemporaryDirectory(prefix="crosstable-demo-", ignore_cleanup_errors=True) as folder:
        host, url = server_lifetime.listening_host(None, lan), server_lifetime.full_url(public_url, port)
        options = Options(Path(folder, "demo.db"), Path(folder, "variations"), host, port, url)
        server_lifetime.run_server(main, _able_to_run_examples(options) if assignment else options)


async def _play_once(server: "Running", export: Path | None) -> None:
    from crosstable.server.demo import TOURNAMENT, Demo
    from crosstable.server.hosting.results import stored_run

    show = Demo(server, say, paced=False)
    await show.gather_the_field()
    await show.play_a_run()
    stored = await server.hall.services.database.read(stored_run, TOURNAMENT, None)
    leaders = [
        (each["rank"], stored.run.entrants[each["player"]].name, f"{each['points']:g}")
        for each in stored.run.ranking()[:5]
    ]
    say_table(("Rank", "Player", "Points"), leaders)
    if export:
        write_text(export, stored.to_json())


async def _play_for_ever(server: "Running") -> None:
    from crosstable.server.demo import TOURNAMENT, Demo

    show = Demo(server, say, paced=True)
    await show.gather_the_field()
    _open_in_browser(f"{server.local_url}/tournaments/{TOURNAMENT}/wall")
    await show.play_for_ever()


def _game_with_a_demo(typed: str) -> "BaseGame":
    from crosstable.games.registry import open_game
    from crosstable.server.rooms.kinds import room_type

    with suppress(CrosstableError):
        if room_type((game := open_game(typed)).kind).is_listed:
            return game
    raise CrosstableError("The demos are: crosstable demo, and crosstable demo truckin.")


async def _play_in_a_room(server: "Running", game: "BaseGame", once: bool, export: Path | None) -> None:
    from crosstable.cli.records import show_result
    from crosstable.server.demo_room import ROOM, RoomDemo

    demo = RoomDemo(server.hall, game, paced=not once)
    demo.gather_the_field()
    if not once:
        _open_in_browser(f"{server.local_url}/rooms/{ROOM}")
    while True:
        show_result(record := await demo.play_a_game())
        if export:
            write_text(export, record.to_json())
        if once:
            return


def _able_to_run_examples(options: "Options") -> "Options":
    """Where there is no sandbox they run without one, and nobody else's bot can run at all."""
    from crosstable.players.processes.self_test import require_sandbox
    from crosstable.server.assignments.workers import WorkerOptions
    from crosstable.server.demo_assignment import close_registration

    try:
        require_sandbox()
    except CrosstableError as error:
        say(f"{error}\nSo only the demo's own bots will run, and registration is closed.")
        close_registration(options.data)
        return replace(options, workers=WorkerOptions(trust_submissions=True))
    return options


async def _fill_a_ladder(server: "Running", once: bool, export: Path | None) -> None:
    import asyncio
    import json

    from crosstable.server.demo_assignment import ASSIGNMENT, AssignmentDemo

    demo = AssignmentDemo(server.hall, say, paced=not once)
    await demo.set_up()
    if not once:
        _open_in_browser(f"{server.local_url}/assignments/{ASSIGNMENT}/ladder")
    await demo.hand_in_all()
    if not once:
        say("The class has handed in its last versions.")
        await asyncio.Event().wait()
    standings = await demo.result()
    rows = [
        (each["name"], each["rating"], f"{each['low']} to {each['high']}", each["games"])
        for each in standings
    ]
    say_table(("Student", "Rating", "Interval", "Games"), rows)
    if export:
        write_text(export, json.dumps({"format": 1, "standings": standings}, indent=2))


def _open_in_browser(url: str) -> None:
    import threading
    import webbrowser

    say(f"Watch at {url}\nCtrl-C stops the demo.")
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # Some browsers do not return.
