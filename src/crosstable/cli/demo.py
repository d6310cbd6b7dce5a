from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli import serving
from crosstable.cli.options import LanOption, PublicUrlOption
from crosstable.cli.output import say, say_table
from crosstable.client.address import DEFAULT_PORT
from crosstable.errors import CrosstableError
from crosstable.text import write_text

if TYPE_CHECKING:
    from crosstable.server.running import Running


def demo(
    game: Annotated[
        str | None, typer.Argument(help="Give truckin to watch a game of Truckin' instead.", metavar="GAME")
    ] = None,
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

    from crosstable.games.registry import is_truckin
    from crosstable.search import warm_up
    from crosstable.server.running import Options

    if export and not once:
        raise CrosstableError("--export needs --once.")
    if export and export.is_dir():
        raise CrosstableError(f"Cannot save the results as {export}: it is a folder.")
    if game is None:
        say("Preparing the bots. The first time, their search takes some seconds to compile.")
        warm_up()
        main = partial(_play_once, export=export) if once else _play_for_ever
    elif is_truckin(game):
        main = partial(_drive, once=once, export=export)
    else:
        raise CrosstableError("The demos are: crosstable demo, and crosstable demo truckin.")
    if port is None:
        port = 0 if once else DEFAULT_PORT
    with tempfile.TemporaryDirectory(prefix="crosstable-demo-", ignore_cleanup_errors=True) as folder:
        host, url = serving.listening_host(None, lan), serving.full_url(public_url, port)
        serving.run_server(
            main, Options(Path(folder, "demo.db"), Path(folder, "variations"), host, port, url)
        )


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


async def _drive(server: "Running", once: bool, export: Path | None) -> None:
    from crosstable.cli.records import show_result
    from crosstable.server.demo_truckin import ROOM, TruckinDemo

    demo = TruckinDemo(server.hall, paced=not once)
    demo.gather_the_field()
    if not once:
        _open_in_browser(f"{server.local_url}/rooms/{ROOM}")
    while True:
        show_result(record := await demo.play_a_game())
        if export:
            write_text(export, record.to_json())
        if once:
            return


def _open_in_browser(url: str) -> None:
    import threading
    import webbrowser

    say(f"Watch at {url}\nCtrl-C stops the demo.")
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # Some browsers do not return.
