"""From a command's options to a league, with every mistake found before a game is played."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.registry import game_names, open_game
from crosstable.league.entrants import named_apart, take_in
from crosstable.league.model import Files, Terms
from crosstable.league.schedule import League
from crosstable.league.submissions import Intake
from crosstable.players.bot_files import paths_in, read_files, with_what_it_names
from crosstable.players.kinds import bots_for
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.tournaments.suitability import suits_swiss, usual_heat_size

GAMES, GRADED_GAMES, BOARDS = 10, 20, 20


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
    seed: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    is_graded: bool = False,
    private: Sequence[str] = (),
) -> League:
    """One that `is_graded` may have a field of any size, since its rubric decides who meets whom.

    No sandboxed bot is given a `private` file for naming it, just as none is given a rival's.
    """
    opened = open_game(game, settings)
    size = heat_size_for(opened, heat_size)
    if size and games:
        raise CrosstableError(
            f"Heats of {opened.title} have no --games; their number is set by --boards, "
            "which is how many times the players are dealt into heats."
        )
    if boards and not size:
        raise CrosstableError(
            "--boards is for heats (see --heat-size); a pairing's length is set by --games."
        )
    if opening_moves and not opened.has_openings:
        raise CrosstableError(f"{opened.title} has no --opening-moves; they are for board games.")
    if games and games % 2:
        raise CrosstableError(f"--games must be even, so that sides can be swapped; try {games + 1}.")
    intake = Intake(rivals=paths_in([*gauntlet, *players, *private]) if limits.sandbox else None)
    take_in(gauntlet, bots_for(opened), entry, intake)
    challengers = len(intake.entrants)
    take_in(players, bots_for(opened), entry, intake)
    if not is_graded:
        _check_field(opened, intake, challengers if gauntlet else None)
    files = _files_of(game)
    named = Path(game).name if files else opened.name if opened.name in game_names() else game
    league = League(
        opened,
        Terms(named, files, settings or {}, limits, version("crosstable")),
        named_apart(intake),
        intake.not_entered,
        intake.guesses,
        challengers,
        (boards or BOARDS) if size else (games or (GRADED_GAMES if is_graded else GAMES)) // 2,
        opening_moves,
        size,
        seed or 0,
        is_seeded=seed is not None,
        submissions=intake.submissions,
    )
    for seats in {len(sitting.players) for sitting in league.sittings()} if size and not is_graded else ():
        opened.spec_for(seats, league.seed)
    return league


def heat_size_for(game: BaseGame, asked: int | None) -> int | None:
    """None for a league in pairs."""
    if game.seats[-1] < 2:
        raise CrosstableError(f"A league needs a game for two or more, and {game.title} is for one.")
    if asked:
        game.spec_for(asked, 0)
    if suits_swiss(game) and asked in (None, 2):
        return None
    return asked or usual_heat_size(game)


def _check_field(game: BaseGame, intake: Intake, challengers: int | None) -> None:
    why = "".join(f" Not entered: {each}" for each in intake.not_entered[:3])
    if challengers is None and len(intake.entrants) < 2:
        raise CrosstableError(f"A league takes at least two players.{why}")
    if challengers is not None and not 0 < challengers < len(intake.entrants):
        raise CrosstableError(f"A gauntlet takes at least one challenger and one opponent.{why}")
    if len(intake.entrants) - (challengers or 1) + 1 < game.seats[0]:
        raise CrosstableError(
            f"A game of {game.name} takes {game.seats[0]} players, and these are too few to fill one; "
            f"add a house bot such as {next(iter(bots_for(game).house))}.{why}"
        )


def _files_of(game: str) -> Files:
    path = Path(game)
    if path.suffix.lower() == ".py":
        return with_what_it_names(path)
    return read_files({path.name: path}, path) if path.suffix.lower() in (".toml", ".json") else {}
