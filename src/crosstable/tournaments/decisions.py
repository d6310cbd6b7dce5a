"""What happens next in a run. Each function returns events and changes nothing."""

from collections.abc import Collection, Mapping, Sequence

from crosstable.errors import RefusedError
from crosstable.games.board_rules import Moved
from crosstable.games.game import Game
from crosstable.referee.record import Record
from crosstable.text import counted
from crosstable.tournaments.events import Arrived, Closed, Drawn, Entrant, GameEnded, Left, Paired, RunEvent
from crosstable.tournaments.lots import shuffled
from crosstable.tournaments.pairing import Candidate, Draw, pair
from crosstable.tournaments.results import score_sheets
from crosstable.tournaments.run import GONE, LEAVING, RoundTable, Run
from crosstable.tournaments.settings import Settings
from crosstable.tournaments.variations import assign_variations


def draw(
    settings: Settings,
    games: Sequence[Game],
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
    rounds = settings.rounds or (len(field) - 1).bit_length()
    return Drawn(seed, date, settings, tuple(game.spec for game in games), tuple(field), not_selected, rounds)


def roll_call(run: Run, present: Sequence[Entrant]) -> list[RunEvent]:
    """Before a pairing: those of the entries now present who join, or come back."""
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

    return [Arrived(entry) for entry in present if arrives(entry)]


def find_pairs(run: Run) -> Draw | None:
    """The slow half of pairing a round, which can be sent to another process."""
    sheets = score_sheets(run.active, run.results())
    candidates = [Candidate(player, sheet) for player, sheet in sheets.items()]
    return pair(
        candidates, f"{run.drawn.seed} {len(run.rounds)}", limit_sides=run.settings.games_per_round == 1
    )


def next_round(run: Run, pairs: Draw | None, games: Mapping[str, Game]) -> Paired | Closed:
    if len(run.rounds) >= run.drawn.rounds:
        return Closed()
    if pairs is not None:
        return Paired(assign_variations(run, pairs.pairs, games), pairs.bye)
    cause = "no pairing is left without a rematch or an unfair bye"
    if len(run.active) < 2:
        cause = "fewer than two players are left"
    return Closed(note=f"It ended after {counted(len(run.rounds), 'round')}: {cause}.")


def game_ended(run: Run, table: RoundTable, record: Record, absent_seats: Collection[int]) -> list[RunEvent]:
    """`absent_seats` never came to the table.

    A game that was cancelled while its run goes on, because its variation crashed, counts as a draw.
    """
    seated, outcome = table.seated(len(table.games) + 1), record.outcome
    assert outcome is not None
    own_moves = [entry.event for entry in record.log if isinstance(entry.event, Moved)][
        record.started.opening :
    ]
    ended = GameEnded(
        table.number,
        winner=None if outcome.winner is None else seated[outcome.winner],
        reason=outcome.reason,
        moves=tuple(record.moves),
        movers=tuple(sorted({seated[move.seat] for move in own_moves})),
        # Someone removed at the very start leaves the opponent no time to show up.
        absent=tuple(
            seated[seat] for seat in absent_seats if outcome.reason in GONE or seated[seat] in run.away
        ),
    )
    if outcome.reason not in LEAVING:
        return [ended]
    leavers = dict.fromkeys(ended.absent, "no_show")
    leavers.update({player: outcome.reason for player in seated if player != ended.winner})
    return [ended, *(Left(player, reason) for player, reason in leavers.items() if player not in run.away)]
