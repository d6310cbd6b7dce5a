"""A trial of a bot that has not been handed in, in a worker: its check, and one game to replay."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from crosstable.assignments.checking import CutShortError, bounded_match, check_version, started_alone
from crosstable.assignments.jobs import own_scratch, read_record
from crosstable.league.model import LeagueEntrant, Terms
from crosstable.league.sitting import game_of, without_paths
from crosstable.players.warming_up import not_waiting_for_the_compiler
from crosstable.replays.making import add_prints, replay_from
from crosstable.tournaments.suitability import fewest_seats


def try_bot(terms: Terms, entrant: LeagueEntrant, opponent: str, scratch: Path | None) -> str:
    """Returns JSON. The game is the one with its fault, if the check finds any. Raises CrosstableError."""
    remote, scratch = scratch is None, own_scratch(terms, scratch)
    report, faulty = check_version(terms, entrant, scratch, remote)
    played = faulty[0] if faulty else _play(terms, entrant, opponent, scratch, remote)
    record = read_record(played)
    replay = replay_from(record, game_of(terms, scratch))[1]
    add_prints(replay["frames"], record)
    answer = {
        "report": report,
        "names": record.players,
        "seat": record.players.index(entrant.name),
        "replay": replay,
        "traceback": next((each.traceback for each in record.output if each.traceback), ""),
    }
    return json.dumps(answer, default=vars)


@not_waiting_for_the_compiler()
def _play(terms: Terms, entrant: LeagueEntrant, opponent: str, scratch: Path, remote: bool) -> str:
    """The record. A slow bot's game is cut short, as its check is."""
    game, seed = game_of(terms, scratch), secrets.randbits(30)
    others = [opponent] * (fewest_seats(game) - 1)
    with started_alone(terms, entrant, seed, scratch, remote) as (bot, folders):
        match = bounded_match(bot)(game, [bot, *others], seed=seed)
        with suppress(CutShortError):
            match.play_out()
    return without_paths(folders, match.record.to_json())
