"""From a command's options to a league, with every mistake found before a game is played."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.catalogue import open_game, spec_for
from crosstable.games.game import Game
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.tournaments.league.entrants import named_apart, take_in
from crosstable.tournaments.league.luggage import read_files, with_what_it_names
from crosstable.tournaments.league.model import Files, Terms
from crosstable.tournaments.league.schedule import League
from crosstable.tournaments.league.submissions import Intake

GAMES, BOARDS, HEAT_SIZE = 10, 20, 4


def plan_league(
    game: str,
    players: Sequence[str],
    *,
    gauntlet: Sequence[str] = (),
    entry: str | None = None,
    games: int | None = None,
    opening_moves: int = 0,
    boards: int | None = None,
    heat_size: int | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    limits: Limits = DEFAULT_LIMITS,
) -> League:
    opened = open_game(game, settings)
    trucking = not isinstance(opened, Game)
    if trucking and (games or opening_moves):
        raise CrosstableError("Truckin' has no --games or --opening-moves; its length is set by --boards.")
    if not trucking and (boards or heat_size):
        raise CrosstableError(
            "--boards and --heat-size are for Truckin'; a pairing's length is set by --games."
        )
    if games and games % 2:
        raise CrosstableError(f"--games must be even, so that sides can be swapped; try {games + 1}.")
    intake = Intake()
    take_in(gauntlet, trucking, entry, intake)
    challengers = len(intake.entrants)
    take_in(players, trucking, entry, intake)
    _check_field(intake, challengers if gauntlet else None)
    files = _files_of(game)
    terms = Terms(
        Path(game).name if files else opened.name, files, settings or {}, limits, version("crosstable")
    )
    rounds = (boards or BOARDS) if trucking else (games or GAMES) // 2
    entrants, size = named_apart(intake), heat_size or HEAT_SIZE
    league = League(
        opened,
        terms,
        entrants,
        intake.not_entered,
        intake.guesses,
        challengers,
        rounds,
        opening_moves,
        size,
        seed,
    )
    for seats in {len(sitting.players) for sitting in league.sittings()} if trucking else ():
        spec_for(opened, seats, seed)
    return league


def _check_field(intake: Intake, challengers: int | None) -> None:
    why = "".join(f" Not entered: {each}" for each in intake.not_entered[:3])
    if challengers is None and len(intake.entrants) < 2:
        raise CrosstableError(f"A league takes at least two players.{why}")
    if challengers is not None and not 0 < challengers < len(intake.entrants):
        raise CrosstableError(f"A gauntlet takes at least one challenger and one opponent.{why}")


def _files_of(game: str) -> Files:
    path = Path(game)
    if path.suffix.lower() == ".py":
        return with_what_it_names(path)
    return read_files({path.name: path}, path) if path.suffix.lower() in (".toml", ".json") else {}
