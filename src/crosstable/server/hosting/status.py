"""How a tournament, and one entry in it, stand: a state for programs and a sentence for people."""

from typing import Any

from crosstable.protocol.messages import EntryStatus, TournamentStatus
from crosstable.server.hosting.state import TournamentState
from crosstable.text import counted, listed
from crosstable.tournaments.run import GONE, Run

_WHY_OUT = {"exited": "you left it", "kicked": "the director removed you", "no_show": "you did not show up"}


def tournament_status(state: TournamentState) -> TournamentStatus:
    tournament, run, live = state.tournament, state.run, state.live_run
    return TournamentStatus(
        tournament.id,
        tournament.name,
        tournament.status,
        _describe_run(run) if run else "Open for entries.",
        run=tournament.run,
        round=len(run.rounds) if run else 0,
        rounds=run.drawn.rounds if run else 0,
        players=len(live.entrants if live else state.entries),
        resumes=(live or tournament).settings.server_failure == "resume",
        coded_games={game.name: game.version for game in state.offered_games if not game.spec.is_declared},
    )


def _describe_run(run: Run[Any]) -> str:
    where = run.round_name
    if run.over:
        return f"{run.status.capitalize()}. {run.note}".strip()
    if run.status == "drawn":
        return "The tables are drawn."
    if run.status == "paused":
        return f"{where} is paused."
    return f"{where}. {run.round_note}".strip() if run.rounds[-1].unfinished else f"{where} is over."


def entry_status(state: TournamentState, identity: str, rank: int | None) -> EntryStatus:
    entry, run = state.entries.get(identity), state.run
    if entry is None:
        return EntryStatus(state.id, "not_entered", "You are not entered.")
    player = run.numbers.get(identity) if run else None
    if run is None or player is None:
        return EntryStatus(state.id, *_outside_the_run(state.live_run, identity), entry.kind)
    points = run.points(player)
    if run.status == "cancelled":
        score = f" You had {counted(points, 'point')}." if points else ""
        standing, text = "entered", f"This run was cancelled.{score} You stay entered for the next run."
    elif run.over:
        place = f"You placed {rank} of {len(run.entrants)} with {counted(points, 'point')}."
        standing, text = "entered", f"{place} You stay entered for the next run."
    else:
        standing, text = _inside_the_run(state, run, player)
    return EntryStatus(state.id, standing, text, entry.kind, points, rank)


def _outside_the_run(run: Run[Any] | None, identity: str) -> tuple[str, str]:
    if run is None:
        return "entered", "You are entered. The director will draw the tables."
    if run.drawn.not_selected and run.drawn.not_selected.identity == identity:
        return "not_selected", "The field is odd, and by lot you were not selected. You may watch this run."
    if run.settings.late_arrival == "next_round" and run.takes_latecomers:
        return "next_round", "The tables were drawn without you. You are paired from the next round."
    return "next_run", "The tables were drawn without you. You may watch, and you play in the next run."


def _inside_the_run(state: TournamentState, run: Run[Any], player: int) -> tuple[str, str]:
    if reason := run.away.get(player):
        why = _WHY_OUT.get(reason, "you were disconnected")
        rule = (
            run.settings.when_gone == "forfeit_round"
            if reason in GONE
            else run.settings.late_arrival == "next_round"
        )
        if rule and run.takes_latecomers:
            return (
                "next_round",
                f"You missed part of this run because {why}. You are paired from the next round.",
            )
        return "out", f"You are out of this run because {why}. You may watch, and you play in the next run."
    table = run.rounds[-1].table_of.get(player)
    if table is None and run.settings.in_heats:
        return "waiting", "You did not reach the final. You may watch it on the wall."
    if table is None and run.rounds[-1].earned_bye != player:
        return "waiting", "You were not here for this round, so it counts as an absence."
    if table is None:
        return (
            "bye",
            f"You have a bye in this round, which is worth {counted(run.settings.bye_points, 'point')}.",
        )
    others = [run.entrants[other].name for other in table.seated(1) if other != player]
    if table.stand_ins:
        others.append("a stand-in" if table.stand_ins == 1 else f"{table.stand_ins} stand-ins")
    game = state.games.get(table.variation)
    title = game.title if game else table.variation
    where = (
        f"{'Heat' if run.settings.in_heats else 'Table'} {table.number}: {title} against {listed(others)}."
    )
    if run.status == "drawn":
        return "drawn", f"{where} The director will start round 1."
    if table.number in run.rounds[-1].unfinished:
        return "playing", where
    return "waiting", f"You have {counted(run.points(player), 'point')} after round {len(run.rounds)}."
