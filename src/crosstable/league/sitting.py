"""Playing one sitting, in a worker."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from crosstable.games.base import BaseGame
from crosstable.games.outcome import is_unscored
from crosstable.games.registry import open_game
from crosstable.league.model import (
    UNPLACED,
    Faults,
    KeptGame,
    LeagueEntrant,
    Played,
    Result,
    Sitting,
    Terms,
    Times,
    digest,
)
from crosstable.players.bot_files import command_in
from crosstable.players.faults import GameFaultError, faults_in
from crosstable.players.kinds import Bots, bots_for
from crosstable.players.learner import Learner
from crosstable.players.loading import command_of, is_program
from crosstable.players.local import LocalMatch
from crosstable.players.processes.starting import launch_bot, start_bot
from crosstable.referee.record import Record
from crosstable.referee.rulebook import rules_for
from crosstable.sandbox.files import temporary_folder, unpack
from crosstable.sandbox.layout import BOT_FOLDER
from crosstable.tournaments.lots import number_by_lot

_SEEDS, _CHANCE_SEEDS = 2**31, 2**128
_opened: dict[tuple[str, Path], BaseGame] = {}


def play_sitting(
    terms: Terms, sitting: Sitting, entrants: Sequence[LeagueEntrant], scratch: Path, remote: bool = False
) -> Played:
    """Each bot gets a new process and a new copy of its files, so that nothing outlasts the sitting."""
    game = game_of(terms, scratch)
    with ExitStack() as stack:
        copies = stack.enter_context(temporary_folder(scratch))
        folders = [copies / str(n) for n in range(len(entrants))]
        players = []
        roles = sitting.roles or [each.name for each in entrants]
        for entrant, role, folder in zip(entrants, roles, folders, strict=True):
            unpack(entrant.files, folder)
            seed = number_by_lot(_SEEDS, sitting.seed, role)
            player = start_entrant(entrant, folder, terms, bots_for(game), seed, remote, scratch)
            players.append(stack.enter_context(player) if is_program(entrant.typed) else player)
        for name, player in zip(sitting.names(entrants), players, strict=True):
            player.ask_player_name()  # After it has loaded, the name that it gave itself can be overruled.
            player.name = name
        return _play_rounds(game, sitting, players, [*folders, *[Path(BOT_FOLDER)] * terms.limits.sandbox])


def game_of(terms: Terms, scratch: Path) -> BaseGame:
    key = (terms.fingerprint, scratch)
    if key not in _opened:
        typed = terms.game
        if terms.files:
            unpack(terms.files, folder := Path(mkdtemp(dir=scratch)))
            typed = str(folder / typed)
        _opened[key] = open_game(typed, terms.settings)
    return _opened[key]


def start_entrant(
    entrant: LeagueEntrant, folder: Path, terms: Terms, bots: Bots, seed: int, remote: bool, scratch: Path
) -> Any:
    typed = entrant.typed
    limits = replace(terms.limits, denied=()) if entrant.is_trusted else terms.limits
    if not is_program(typed):
        if entrant.files:
            return Learner(file=folder / next(iter(entrant.files)))
        return bots.load(typed)
    if command_of(typed) is not None:
        if not (remote or limits.sandbox):
            return start_bot(typed, trucker=bots.trucker, seed=seed, limits=limits)
        typed = command_in(folder, entrant.portable, entrant.files)
    builds = scratch / "builds" / terms.fingerprint
    return launch_bot(
        typed,
        trucker=bots.trucker,
        seed=seed,
        limits=limits,
        folder=str(folder),
        own_folder=False,
        builds=builds,
    )


def _play_rounds(game: BaseGame, sitting: Sitting, players: list[Any], folders: list[Path]) -> Played:
    count = len(players)
    result = Result(sitting.key, [], [0.0] * count, None, [], forfeit_points=[0.0] * count)
    result.secret_chance = bool(sitting.secret) if bots_for(game).has_chance else None
    records: list[str] = []
    lines, movers = set(), set()
    worst: list[tuple[int, int, Record]] = []
    for number in range(len(sitting.openings)):
        try:
            games = [_play_game(game, sitting, players, number, turn) for turn in range(count)]
        except GameFaultError as error:  # The round's other games would favour whoever had the better seats.
            result.void.append(str(error))
            continue
        places = []
        for turn, record in enumerate(games):
            assert record.outcome is not None
            seats = [(player - turn) % count for player in range(count)]
            is_abandoned = record.outcome.reason == "abandoned"
            places.append(tuple(UNPLACED if is_abandoned else record.outcome.places[seat] for seat in seats))
            movers |= {seats.index(seat) for seat in _movers(game, record)}
            for player, seat in enumerate(seats):
                result.scores[player] += record.outcome.scores[seat]
                result.forfeit_points[player] += record.outcome.scores[seat] * is_unscored(record.outcome)
            _note_faults(record, seats, result.faults, records, folders)
            worst.append((sum(place < places[-1][0] for place in places[-1]), seats[0], record))
        worst = sorted(worst, key=itemgetter(0), reverse=True)[: sitting.games_to_keep]
        result.rounds.append(tuple(places))
        lines.add(digest([_moves_and_draws(record) for record in games], places))
    if not sitting.is_heat and len(lines) == 1:
        result.repeated = lines.pop()
    result.idle = [player for player in range(count) if player not in movers]
    if sitting.is_graded:
        result.times = [_times(getattr(player, "move_seconds", [])) for player in players]
    for beaten_by, seat, record in [each for each in worst if each[0]] or worst[:1]:
        result.kept.append(KeptGame(seat, bool(beaten_by)))
        records.append(without_paths(folders, record.to_json()))
    return result, records


def _times(seconds: Sequence[float]) -> Times:
    return Times(len(seconds), round(sum(seconds), 6), round(max(seconds, default=0), 6))


def _play_game(game: BaseGame, sitting: Sitting, players: list[Any], number: int, turn: int) -> Record:
    """A heat's games share a seed, and so Truckin's road. Their dice differ, or a bot could learn them."""
    seed = number_by_lot(_SEEDS, sitting.seed, number, 0 if sitting.is_heat else turn)
    roles = sitting.roles or [player.name for player in players]
    chance_seed = number_by_lot(_CHANCE_SEEDS, sitting.secret, sitting.seed, roles, number, turn)
    seated, opening = players[turn:] + players[:turn], sitting.openings[number]
    return LocalMatch(game, seated, seed=seed, chance_seed=chance_seed, opening=opening).play_out()


def _moves_and_draws(record: Record) -> list[str]:
    return record.moves + [vars(event)["move"] for _, _, event in record.log if event.type == "drawn"]


def _movers(game: BaseGame, record: Record) -> set[int]:
    """The seats that made a move of their own, after the opening."""
    rules = rules_for(record.started, lambda _: game)
    assert rules is not None
    seats = [rules.mover_of(event) for _, _, event in record.log if event.type in rules.events]
    return {*[seat for seat in seats if seat is not None][record.started.opening :]}


def _note_faults(
    record: Record, seats: list[int], noted: list[Faults], records: list[str], folders: list[Path]
) -> None:
    firsts = {(seats.index(each.seat), each.reason): each.detail for each in reversed(faults_in(record))}
    for (player, reason), detail in firsts.items():
        if known := [each for each in noted if (each.player, each.reason) == (player, reason)]:
            known[0].games += 1
        else:
            noted.append(Faults(player, reason, 1, without_paths(folders, detail), seats[player]))
            records.append(without_paths(folders, record.to_json()))


def without_paths(folders: list[Path], text: str) -> str:
    """The copies' paths differ from run to run, and mean nothing to the bot's author."""
    for folder in folders:
        prefix = f"{folder}{os.sep}"
        text = text.replace(json.dumps(prefix, ensure_ascii=False)[1:-1], "").replace(prefix, "")
    return text
