"""A run as a versioned JSON document, from which its standings can be worked out again."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from crosstable.tournaments.results import MARKS, PLAYED
from crosstable.tournaments.run import Round, Run
from crosstable.tournaments.swiss import RoundTable, SwissRun

FORMAT = "crosstable-tournament"
COMPETITION_FORMAT = "crosstable-competition"
COMPETITION_VERSION = 1
# Version 2 is written only where a bye is not worth a win, which a reader of version 1 would get wrong.
VERSIONS = (1, 2)


def match_id(tournament: str, run: int, round_number: int, table: int, game: int) -> str:
    """Derived, not drawn, so that recovery finds the same match however often it is repeated."""
    return f"{tournament}.{run}.{round_number}.{table}.{game}"


def heading(tournament: str, name: str, number: int, run: Run[Any]) -> dict[str, Any]:
    """The seed would give away the openings and the roads to come, so it waits for the end."""
    return {
        "tournament": tournament,
        "name": name,
        "run": number,
        "date": run.drawn.date,
        "status": run.status,
        "note": run.note,
        "seed": run.drawn.seed if run.over else None,
        "settings": run.settings.model_dump(mode="json"),
        "rounds_planned": run.drawn.rounds,
        "players": list(run.entrants),
        "entrants": [{"player": p, "name": each.name, "kind": each.kind} for p, each in run.entrants.items()],
    }


def export(tournament: str, name: str, number: int, run: SwissRun) -> dict[str, Any]:
    def exported_round(round_number: int, each: Round[RoundTable]) -> dict[str, Any]:
        unpaired = [player for player in run.entrants if player not in each.table_of]
        return {
            "round": round_number,
            "games_per_round": run.settings.games_per_round,
            "bye_points": run.settings.bye_points if each.has_results else None,
            "games": [_pairing(table, (tournament, number, round_number)) for table in each.tables],
            "unpaired": [
                {"player": p, "kind": "pairing_bye" if p == each.earned_bye else "absent"} for p in unpaired
            ],
        }

    not_selected = run.drawn.not_selected
    return {
        "format": FORMAT,
        "version": 1 if run.settings.bye_points == 1 else 2,
        **heading(tournament, name, number, run),
        "variations": [asdict(spec) for spec in run.drawn.games],
        "not_selected": not_selected and not_selected.name,
        "rounds": [exported_round(n, each) for n, each in enumerate(run.rounds, start=1)],
        "standings": run.ranking(),
        "statistics": statistics(run),
    }


def _pairing(table: RoundTable, where: tuple[str, int, int]) -> dict[str, Any]:
    pairing = table.pairing
    players, result = [pairing.first, pairing.second], pairing.result
    game_points = [half_points / 2 for half_points in pairing.game_points or ()]
    if result == "second_wins_by_forfeit":  # Sides mean nothing in a forfeit: its winner is listed first.
        players, game_points, result = players[::-1], game_points[::-1], "first_wins_by_forfeit"
    return {
        "table": table.number,
        "first": players[0],
        "second": players[1],
        "result": result,
        "variation": table.draw.variation,
        "game_points": game_points,
        "corrected": table.correction is not None,
        "rematch": table.is_rematch,
        "matches": [
            {
                "id": match_id(*where, table.number, n),
                "first": table.seated(n)[0],
                "second": table.seated(n)[1],
                "winner": game.winner,
                "reason": game.reason,
                "moves": game.moves,
            }
            for n, game in enumerate(table.games, start=1)
        ],
    }


def statistics(run: SwissRun) -> list[dict[str, Any]]:
    """How the games of each variation went. Forfeited rounds are counted apart from games played."""
    counts: dict[str, Counter[str]] = {spec.name: Counter() for spec in run.drawn.games}
    for table in (table for each in run.rounds for table in each.tables):
        count, result = counts[table.draw.variation], table.pairing.result
        if result and MARKS[result][0] not in PLAYED:
            count["forfeits"] += 1
            continue
        for n, game in enumerate(table.games, start=1):
            if game.both_lost:
                continue
            first, second = table.seated(n)
            count[{first: "first_wins", second: "second_wins", None: "draws"}[game.winner]] += 1
            count.update(games=1, moves=len(game.moves))
    keys = ("games", "first_wins", "second_wins", "draws", "forfeits", "moves")
    return [{"variation": name} | {key: count[key] for key in keys} for name, count in counts.items()]
