from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli import serving
from crosstable.cli.output import say, say_table
from crosstable.client.address import DEFAULT_PORT
from crosstable.errors import CrosstableError
from crosstable.text import write_text

if TYPE_CHECKING:
    from crosstable.server.running import Running


def demo(
    once: Annotated[
        bool, typer.Option("--once", help="Play one run, unpaced and with no browser, and exit.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(help="With --once, save the results as JSON.", metavar="FILE")
    ] = None,
    port: serving.PortOption = DEFAULT_PORT,
    lan: serving.LanOption = False,
    public_url: serving.PublicUrlOption = None,
) -> None:
    """Watch and join a live tournament of 25 bots. Nothing is kept."""
    import tempfile

    from crosstable.search import warm_up

    if export and not once:
        raise CrosstableError("--export needs --once.")
    if export and export.is_dir():
        raise CrosstableError(f"Cannot save the results as {export}: it is a folder.")
    say("Preparing the bots. The first time, their search takes some seconds to compile.")
    warm_up()
    with tempfile.TemporaryDirectory(prefix="crosstable-demo-") as folder:
        main = (lambda server: _play_once(server, export)) if once else _play_for_ever
        serving.run_server(main, Path(folder) / "demo.db", None, None, port, lan, public_url)


async def _play_once(server: "Running", export: Path | None) -> None:
    from crosstable.server.demo import TOURNAMENT, Demo
    from crosstable.server.results import stored_run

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
    import threading
    import webbrowser

    from crosstable.server.demo import TOURNAMENT, Demo

    show = Demo(server, say, paced=True)
    await show.gather_the_field()
    wall = f"{server.local_url}/tournaments/{TOURNAMENT}/wall"
    say(f"Watch at {wall}\nCtrl-C stops the demo.")
    threading.Thread(
        target=webbrowser.open, args=(wall,), daemon=True
    ).start()  # Some browsers do not return.
    await show.play_for_ever()
