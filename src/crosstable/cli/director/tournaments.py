"""Creating and running tournaments."""

import json
from contextlib import suppress
from typing import Annotated, Any

import typer

from crosstable.cli.director.login import api
from crosstable.cli.options import JsonOption, split_settings
from crosstable.cli.output import say, say_json, say_table
from crosstable.client.address import tournament_path
from crosstable.text import counted

Tournament = Annotated[str, typer.Argument(help="Its name or id.", metavar="TOURNAMENT")]
Settings = Annotated[
    list[str] | None,
    typer.Argument(
        help="Its own or its games' settings, such as preset=club variations=classic,pig goal=20.",
        metavar="NAME=VALUE",
    ),
]
RunOption = Annotated[
    int | None, typer.Option(min=1, help="Which run.  [default: the latest that has begun]", metavar="N")
]


def default_run(tournament: str) -> int:
    return int(api().call("GET", f"{tournament_path(tournament)}/results.json")["run"])


def _read_settings(typed: list[str] | None) -> dict[str, Any]:
    """What is not a tournament's own setting is one of its games'."""
    from crosstable.tournaments.settings import Settings as TournamentSettings

    settings, of_games = dict[str, Any](), {}
    for name, value in split_settings(typed).items():
        if name == "variations":
            settings[name] = value.split(",")
        elif name in TournamentSettings.model_fields:
            settings[name] = setting_value(value.lower())
        else:
            of_games[name] = setting_value(value)
    return settings | ({"game_settings": of_games} if of_games else {})


def setting_value(typed: str) -> Any:
    with suppress(ValueError):
        return json.loads(typed.lower())
    return typed or None


def _order(method: str, path: str, **request: Any) -> None:
    tell_tournament(api().call(method, path, **request))


def tell_tournament(now: dict[str, Any]) -> None:
    entered = counted(len(now["entries"]), "player")
    say(f"{now['name']} ({now['tournament']}): {now['text']} {entered} entered.")


def create(
    name: Annotated[str, typer.Argument(help="What to call it.", metavar="TOURNAMENT")],
    settings: Settings = None,
) -> None:
    """Create a tournament."""
    _order("POST", "/tournaments", json={"name": name, "settings": _read_settings(settings)})


def show(tournament: Tournament, as_json: JsonOption = False) -> None:
    """Show a tournament. It lists the settings, the entries, and who is holding up the round."""
    from crosstable.tournaments.settings import in_heats

    now = api().call("GET", tournament_path(tournament))
    if as_json:
        say_json(now)
        return
    settings = now["settings"] | {"variations": ",".join(now["settings"]["variations"])}
    settings |= settings.pop("game_settings")
    if not in_heats(settings["preset"]):
        del settings["heat_size"]
    say(f"{now['name']}: {now['text']}\n")
    say(" ".join(f"{key}={'' if value is None else value}" for key, value in settings.items()) + "\n")
    waiting = {each["name"]: f"owes a move at table {each['table']}" for each in now["waiting_for"]}
    rows = (
        (
            each["name"],
            each["kind"],
            "yes" if each["online"] else "no",
            waiting.get(each["name"], each["state"]),
        )
        for each in now["entries"]
    )
    say_table(("Name", "Kind", "Online", "State"), rows)


def change(
    tournament: Tournament,
    settings: Settings = None,
    name: Annotated[str | None, typer.Option("--name", help="A new name.", metavar="NAME")] = None,
) -> None:
    """Change a tournament's settings or its name."""
    _order("PATCH", tournament_path(tournament), json={"name": name, "settings": _read_settings(settings)})


def add_bots(
    tournament: Tournament,
    players: Annotated[
        list[str] | None, typer.Argument(help="House bots, such as greedy.", metavar="PLAYER")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(help="How many.  [default: enough to fill the tables, and one of each]", metavar="N"),
    ] = None,
) -> None:
    """Fill seats with house bots."""
    _order(
        "POST",
        f"{tournament_path(tournament)}/house-bots",
        json={"count": count} | ({"players": players} if players else {}),
    )


def remove_bots(tournament: Tournament) -> None:
    """Take the house bots out of the next draw."""
    _order("DELETE", f"{tournament_path(tournament)}/house-bots")


def draw(tournament: Tournament) -> None:
    """Draw the tables for round 1 of a run."""
    _order("POST", f"{tournament_path(tournament)}/draw")


def start(tournament: Tournament) -> None:
    """Start round 1. Later rounds start by themselves."""
    _order("POST", f"{tournament_path(tournament)}/start")


def pause(tournament: Tournament) -> None:
    """Stop play and the clocks."""
    _order("POST", f"{tournament_path(tournament)}/pause")


def resume(tournament: Tournament) -> None:
    """Go on after a pause."""
    _order("POST", f"{tournament_path(tournament)}/resume")


def cancel(tournament: Tournament) -> None:
    """End the run now, keeping its results so far."""
    _order("POST", f"{tournament_path(tournament)}/cancel")


def correct(
    tournament: Tournament,
    round: Annotated[int, typer.Argument(help="Its number.", metavar="ROUND")],
    table: Annotated[int, typer.Argument(help="Its number in that round.", metavar="TABLE")],
    result: Annotated[
        str,
        typer.Argument(help="first_wins, second_wins, draw, first_wins_by_forfeit, ...", metavar="RESULT"),
    ],
    run: RunOption = None,
) -> None:
    """Correct a result. "First" is who moved first in that table's first game."""
    run = run or default_run(tournament)
    correction = {"run": run, "round": round, "table": table, "result": result}
    api().call("POST", f"{tournament_path(tournament)}/corrections", json=correction)
    export = api().call("GET", f"{tournament_path(tournament)}/results.json", params={"run": run})
    names = {each["player"]: each["name"] for each in export["entrants"]}
    pairing = export["rounds"][round - 1]["games"][table - 1]
    # The export lists a forfeit's winner first.
    sides = [pairing["first"], pairing["second"]][:: -1 if result == "second_wins_by_forfeit" else 1]
    first, second = map(names.get, sides)
    say(f"Run {run}, round {round}, table {table}, {first} (first) against {second}, is now {result}.")
