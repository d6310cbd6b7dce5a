"""A run of heats as a versioned JSON document, and as the rows of a gradebook."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from crosstable.sheets.writing import Cell
from crosstable.text import one_line
from crosstable.tournaments.export import COMPETITION_FORMAT, COMPETITION_VERSION, heading, match_id
from crosstable.tournaments.gradebook import GradedStudent, identifying, with_other_entrants
from crosstable.tournaments.heat import Heat
from crosstable.tournaments.heats import HeatsRun


def export_heats(tournament: str, name: str, number: int, run: HeatsRun) -> dict[str, Any]:
    def exported(round_number: int, heat: Heat) -> dict[str, Any]:
        is_final = heat is run.final
        return {
            "table": heat.number,
            "match": match_id(tournament, number, round_number, heat.number, 1),
            "finished": bool(heat.games),
            "stand_ins": heat.stand_ins,
            "players": [
                run.named(
                    {
                        "player": p,
                        "score": heat.score(p),
                        "place": heat.place(p),
                        "points": None if is_final else heat.points(p),
                    }
                )
                for p in heat.players
            ],
        }

    rounds = [
        {"round": n, "final": n == run.drawn.rounds, "seed": each.tables[0].seed}
        | {"heats": [exported(n, heat) for heat in each.tables]}
        for n, each in enumerate(run.rounds, start=1)
    ]
    about = heading(tournament, name, number, run)
    return {
        "format": COMPETITION_FORMAT,
        "version": COMPETITION_VERSION,
        **about,
        "variations": [asdict(spec) for spec in run.drawn.games],
        "score_name": run.game.score_name,
        "rounds": rounds,
        "standings": run.ranking(),
    }


def heats_rows(document: Mapping[str, Any], students: Sequence[GradedStudent]) -> list[list[Cell]]:
    """Headings, the students in the order given, then any other entrants but house bots."""
    has_results = any(heat["finished"] for each in document["rounds"] for heat in each["heats"])
    standings = {each["player"]: each for each in document["standings"] if has_results}
    entrants = {each["player"]: (each["name"], each["kind"]) for each in document["entrants"]}
    rounds = {
        "Final" if each["final"] else f"Round {each['round']}": {
            seat["player"]: seat for heat in each["heats"] for seat in heat["players"]
        }
        for each in document["rounds"]
    }
    score = one_line(document["score_name"])
    headings = [f"{name} {figure}" for name in rounds for figure in ("place", score)]
    rows: list[list[Cell]] = [
        ["Student ID", "Real name", "Name", "Attendance", "Rank", "Points", score.capitalize(), *headings]
    ]
    for student in with_other_entrants(students, entrants):
        standing = standings.get(student.player, {"points": 0})
        seats = [each.get(student.player, {}) for each in rounds.values()]
        finished = any(seat.get("place") for seat in seats)
        rows.append(
            [
                *identifying(student),
                "took part" if finished else "finished no heat" if any(seats) else "absent",
                *(standing.get(figure) for figure in ("rank", "points", "score")),
                *(seat.get(figure) for seat in seats for figure in ("place", "score")),
            ]
        )
    return rows
