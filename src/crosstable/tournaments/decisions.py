"""Who takes part in a run. Each function returns events and changes nothing."""

from collections.abc import Collection, Sequence
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.text import counted
from crosstable.tournaments.events import Arrived, ByeAttended, Drawn, Entrant, HeatGame, Left, RunEvent
from crosstable.tournaments.lots import shuffled
from crosstable.tournaments.run import GONE, Run
from crosstable.tournaments.settings import ROUNDS_OF_HEATS, Settings


def draw(
    settings: Settings,
    games: Sequence[BaseGame],
    entries: Sequence[Entrant],
    present: Collection[str],
    seed: int,
    date: str,
) -> Drawn:
    """Choose the field. Raises RefusedError if it is too small."""
    # Where latecomers can join, nobody need be paired with an empty chair.
    only_present = settings.late_arrival == "next_round"
    field = [entry for entry in entries if entry.identity in present or not only_present]
    if len(field) < 2 * settings.min_tables:
        raise RefusedError(
            "too_few_players",
            f"This tournament needs {2 * settings.min_tables} players "
            f"for {counted(settings.min_tables, 'table')}, "
            f"but has {len(field)}{' online' if only_present else ''}; wait for more, or add house bots.",
        )
    if len(field) > settings.max_players:
        message = (
            f"There are {len(field)} players, but the limit is {settings.max_players}; raise max_players."
        )
        raise RefusedError("too_many_players", message)
    not_selected = None
    if len(field) % 2 and settings.odd_player == "not_selected":
        not_selected = shuffled([each for each in field if each.kind == "house"] or field, seed, "odd")[0]
        field.remove(not_selected)
    # Those who are entered but not yet online can still join, and need rounds to play in.
    expected = min(len(entries) - (not_selected is not None), settings.max_players)
    rounds = settings.rounds or (expected - 1).bit_length()
    if settings.in_heats:
        rounds = (settings.rounds or ROUNDS_OF_HEATS) + 1  # And the final.
    specs, heat_game = (
        tuple(game.spec for game in games),
        HeatGame.of(games[0]) if settings.in_heats else None,
    )
    return Drawn(seed, date, settings, specs, tuple(field), not_selected, rounds, heat_game)


def roll_call(run: Run[Any], present: Sequence[Entrant]) -> list[RunEvent]:
    """Before a pairing: those of the entries now present who join or come back, and who is left out."""
    late_may_join = run.settings.late_arrival == "next_round"
    not_selected = run.drawn.not_selected and run.drawn.not_selected.identity
    newcomers = [
        each for each in present if each.identity not in run.numbers and each.identity != not_selected
    ]
    admitted = set(newcomers[: run.settings.max_players - len(run.entrants)])

    def arrives(entry: Entrant) -> bool:
        if entry.identity not in run.numbers:
            return late_may_join and entry in admitted
        reason = run.away.get(run.numbers[entry.identity])
        if reason in GONE:
            return run.settings.when_gone == "forfeit_round"
        return reason is not None and late_may_join

    here = {entry.identity for entry in present}
    missing = [p for p in run.active if run.seats_only_the_present and run.entrants[p].identity not in here]
    arrivals = [Arrived(entry) for entry in present if arrives(entry)]
    if len(run.active) + len(arrivals) - len(missing) < 2:
        missing = []  # That would end the run. Their tables wait for them instead.
    return [*arrivals, *(Left(p, "disconnected") for p in missing)]


def departure(run: Run[Any], player: int, reason: str) -> list[RunEvent]:
    """Whoever leaves during a round forfeits it, even if it was their bye."""
    return [Left(player, reason), *bye_attendance(run, player, attended=False)]


def bye_attendance(run: Run[Any], player: int | None, *, attended: bool) -> list[RunEvent]:
    """Nothing, unless this changes whether the player earns the bye of a round that is still going on."""
    current = run.rounds[-1]
    holds_it = player is not None and player == current.bye and player not in run.away
    return (
        [ByeAttended(attended)]
        if holds_it and current.unfinished and attended != current.bye_attended
        else []
    )
