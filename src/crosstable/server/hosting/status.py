"""How a tournament, and one entry in it, stand: a state for programs and a sentence for people."""

from typing import Any

from crosstable.games.truckin.view import TITLE as TRUCKIN_TITLE
from crosstable.protocol.messages import EntryStatus, TournamentStatus
from crosstable.server.hosting.ledger import Ledger
from crosstable.text import counted, listed
from crosstable.tournaments.run import GONE, Run

_WHY_OUT = {"exited": "you left it", "kicked": "the director removed you", "no_show": "you did not show up"}


def tournament_status(ledger: Ledger) -> TournamentStatus:
    tournament, run, live = ledger.tournament, ledger.run, ledger.live_run
    return TournamentStatus(
        tournament.id,
        tournament.name,
        tournament.status,
        _describe_run(run) if run else "Open for entries.",
        run=tournament.run,
        round=len(run.rounds) if run else 0,
        rounds=run.drawn.rounds if run else 0,
        players=len(live.entrants if live else ledger.entries),
        resumes=(live or tournament).settings.server_failure == "resume",
    )


def _describe_run(run: Run[Any]) -> str:
    where = run.round_name
    if run.over:
        return f"{run.status.capitalize()}. {run.note}".strip()
    if run.status == "drawn":
        return "The tables are drawn."
    if run.status == "paused":
        return f"{where} is paused."
    return f"{where}." if run.rounds[-1].unfinished else f"{where} is over."


def entry_status(ledger: Ledger, identity: str, rank: int | None) -> EntryStatus:
    entry, run = ledger.entries.get(identity), ledger.run
    if entry is None:
        return EntryStatus(ledger.id, "not_entered", "You are not entered.")
    player = run.numbers.get(identity) if run else None
    if run is None or player is None:
        return EntryStatus(ledger.id, *_outside_the_run(ledger.live_run, identity), entry.kind)
    points = run.points(player)
    if run.over:
        place = f"You placed {rank} of {len(run.entrants)} with {counted(points, 'point')}."
        state, text = "entered", f"{place} You stay entered for the next run."
    else:
        state, text = _inside_the_run(ledger, run, player)
    return EntryStatus(ledger.id, state, text, entry.kind, points, rank)


def _outside_the_run(run: Run[Any] | None, identity: str) -> tuple[str, str]:
    if run is None:
        return "entered", "You are entered. The director will draw the tables."
    if run.drawn.not_selected and run.drawn.not_selected.identity == identity:
        return "not_selected", "The field is odd, and by lot you were not selected. You may watch this run."
    if run.settings.late_arrival == "next_round" and run.takes_latecomers:
        return "next_round", "The tables were drawn without you. You are paired from the next round."
    return "next_run", "The tables were drawn without you. You may watch, and you play in the next run."


def _inside_the_run(ledger: Ledger, run: Run[Any], player: int) -> tuple[str, str]:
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
    if table is None:
        return "bye", "You have a bye in this round, which counts as a win."
    opponents = listed(run.entrants[other].name for other in table.seated(1) if other != player)
    game = ledger.games.get(table.variation)
    title = TRUCKIN_TITLE if run.settings.in_heats else game.title if game else table.variation
    where = f"{'Heat' if run.settings.in_heats else 'Table'} {table.number}: {title} against {opponents}."
    if run.status == "drawn":
        return "drawn", f"{where} The director will start round 1."
    if table.number in run.rounds[-1].unfinished:
        return "playing", where
    return "waiting", f"You have {counted(run.points(player), 'point')} after round {len(run.rounds)}."
