from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli.options import JsonOption
from crosstable.cli.output import say, say_json, say_table
from crosstable.errors import CrosstableError
from crosstable.text import counted, listed

if TYPE_CHECKING:
    from crosstable.tournaments.document import HeatsExport
    from crosstable.tournaments.standings import Standing

_TIE_BREAKS = ("Sonneborn-Berger", "Buchholz", "Buchholz cut 1", "Game points")


def standings(
    file: Annotated[Path, typer.Argument(help="A tournament's JSON export.", metavar="FILE")],
    player: Annotated[
        str | None,
        typer.Option(help="Show this player's results round by round.", metavar="NAME_OR_NUMBER"),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Work out the standings again from a tournament's results."""
    from crosstable.tournaments.document import HeatsExport, load_export

    document = load_export(file)
    if isinstance(document, HeatsExport):
        _show_heats(document, None if player is None else _find(player, document.names), as_json=as_json)
        return
    names, ranked = document.names, document.standings
    if player is not None:
        number = _find(player, names)
        _show_player(next(each for each in ranked if each.player == number), names, as_json=as_json)
    elif as_json:
        say_json([each.figures() | {"name": names[each.player]} for each in ranked])
    else:
        rows = (
            (each.rank, each.player, names[each.player], *(f"{n:g}" for n in each.merit)) for each in ranked
        )
        say_table(("Rank", "No.", "Name", "Points", *_TIE_BREAKS), rows)


def _show_heats(document: "HeatsExport", player: int | None, *, as_json: bool) -> None:
    ranked = [each | {"name": document.names[each["player"]]} for each in document.standings]
    shown = [each for each in ranked if player in (None, each["player"])]
    rounds = [
        {"round": number, "place": heat.place(player), "score": heat.score(player)}
        | {"points": None if heat is document.final else heat.points(player)}
        for number, heats in enumerate(document.heats, start=1)
        for heat in heats
        if player is not None and player in heat.players
    ]
    if as_json:
        say_json(shown if player is None else shown[0] | {"rounds": rounds})
        return

    def table(columns: dict[str, str], rows: list[dict[str, Any]]) -> None:
        cells = ([row[key] for key in columns] for row in rows)
        written = (
            [f"{c:.12g}" if isinstance(c, float) else "" if c is None else c for c in row] for row in cells
        )
        say_table(tuple(columns.values()), written)

    figures = {"points": "Points", "score": document.score_name.capitalize()}
    table({"rank": "Rank", "player": "No.", "name": "Name", **figures, "final_place": "Final"}, shown)
    if rounds:
        say("")
        table({"round": "Round", "place": "Place", **figures}, rounds)


def _find(typed: str, names: Mapping[int, str]) -> int:
    """A number goes before a name, so that every player can be asked for."""
    from difflib import get_close_matches

    from crosstable.protocol.names import name_key

    key = name_key(typed)
    found = [player for player in names if str(player) == key]
    found = found or [player for player, name in names.items() if name_key(name) == key]
    if len(found) > 1:
        raise CrosstableError(f"Players {listed(found)} are all called {typed!r}; give a number.")
    if not found:
        nearest = get_close_matches(typed, names.values(), n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else "leave out --player to list them all."
        raise CrosstableError(f"There is no player {typed!r}; {hint}")
    return found[0]


def _show_player(standing: "Standing", names: Mapping[int, str], *, as_json: bool) -> None:
    from crosstable.tournaments.explanation import explain

    name, rounds = names[standing.player], explain(standing, names)
    if as_json:
        say_json(standing.figures() | {"name": name, "rounds": rounds})
        return
    say(f"{name} (no. {standing.player}) is ranked {standing.rank} with {counted(standing.points, 'point')}.")
    say(", ".join(f"{label} {n:g}" for label, n in zip(_TIE_BREAKS, standing.merit[1:], strict=True)) + ".\n")
    rows = (
        (
            each["round"],
            each["opponent_name"] or "",
            each["result"],
            f"{each['points']:g}",
            f"{each['value']:g}{' (cut)' if each['cut'] else ''}",
            f"{each['sonneborn_berger']:g}",
        )
        for each in rounds
    )
    say_table(("Round", "Opponent", "Result", "Points", "Buchholz", "Sonneborn-Berger"), rows)
    if notes := [f"Round {each['round']}: {each['note']}" for each in rounds if each["note"]]:
        say("\n" + "\n".join(notes))
