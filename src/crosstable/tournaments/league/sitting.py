"""Playing one sitting, in a worker."""

import json
import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING, Any

from crosstable.games.board_rules import Moved
from crosstable.games.catalogue import open_game
from crosstable.games.game import Game
from crosstable.players.faults import faults_in
from crosstable.players.learner import Learner
from crosstable.players.loading import command_of, is_program, load_player, load_trucker
from crosstable.players.local import play
from crosstable.players.processes.starting import start_bot
from crosstable.referee.record import Record
from crosstable.tournaments.league.model import Entrant, Faults, Files, Played, Result, Sitting, Terms, digest
from crosstable.tournaments.lots import number_by_lot

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin

_SEEDS = 2**31
_opened: dict[tuple[str, Path], "Game | Truckin"] = {}


def play_sitting(
    terms: Terms, sitting: Sitting, entrants: Sequence[Entrant], scratch: Path, remote: bool = False
) -> Played:
    """Each bot gets a new process and a new copy of its files, so that nothing outlasts the sitting."""
    game = _open(terms, scratch)
    with ExitStack() as stack:
        copies = Path(stack.enter_context(TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True)))
        folders = [copies.resolve() / str(n) for n in range(len(entrants))]
        players = []
        for entrant, folder in zip(entrants, folders, strict=True):
            _unpack(entrant.files, folder)
            seed = number_by_lot(_SEEDS, sitting.seed, entrant.name)
            player = _seat(entrant, folder, terms, not isinstance(game, Game), seed, remote)
            players.append(stack.enter_context(player) if is_program(entrant.typed) else player)
        for entrant, player in zip(entrants, players, strict=True):
            player.ask_player_name()  # After it has loaded, the name that it gave itself can be overruled.
            player.name = entrant.name
        return _play_rounds(game, sitting, players, folders)


def _open(terms: Terms, scratch: Path) -> "Game | Truckin":
    key = (terms.fingerprint, scratch)
    if key not in _opened:
        typed = terms.game
        if terms.files:
            _unpack(terms.files, folder := Path(mkdtemp(dir=scratch)))
            typed = str(folder / typed)
        _opened[key] = open_game(typed, terms.settings)
    return _opened[key]


def _unpack(files: Files, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _seat(entrant: Entrant, folder: Path, terms: Terms, trucker: bool, seed: int, remote: bool) -> Any:
    typed = entrant.typed
    if not is_program(typed):
        if entrant.files:
            return Learner(file=folder / next(iter(entrant.files)))
        return load_trucker(typed) if trucker else load_player(typed)
    if command_of(typed) is not None:
        if not remote:
            return start_bot(typed, trucker=trucker, seed=seed, limits=terms.limits)
        words = [str(folder / word) if word in entrant.files else word for word in entrant.portable]
        if entrant.portable[0] in entrant.files:
            Path(words[0]).chmod(0o700)
        typed = f"exec:{shlex.join(words)}"
    return start_bot(typed, trucker=trucker, seed=seed, limits=terms.limits, folder=folder)


def _play_rounds(game: "Game | Truckin", sitting: Sitting, players: list[Any], folders: list[Path]) -> Played:
    count = len(players)
    result = Result(sitting.key, [], [0.0] * count, None, [])
    records: list[str] = []
    lines, movers = set(), set()
    for number, opening in enumerate(sitting.openings):
        places, moves = [], []
        for turn in range(count):
            # In Truckin' the seed builds the road, which must be the same from every seat.
            seed = number_by_lot(_SEEDS, sitting.seed, number, turn if isinstance(game, Game) else 0)
            record = play(game, players[turn:] + players[:turn], seed=seed, opening=opening)
            assert record.outcome is not None
            seats = [(player - turn) % count for player in range(count)]
            places.append(tuple(record.outcome.places[seat] for seat in seats))
            moves.append(record.moves)
            movers |= {seats.index(seat) for seat in _movers(record)}
            for player, seat in enumerate(seats):
                result.scores[player] += record.outcome.scores[seat]
            _note_faults(record, seats, result.faults, records, folders)
        result.rounds.append(tuple(places))
        lines.add(digest(moves, places))
    if isinstance(game, Game) and len(lines) == 1:
        result.repeated = lines.pop()
    result.idle = [player for player in range(count) if player not in movers]
    return result, records


def _movers(record: Record) -> set[int]:
    """The seats that played a move after the opening, or in Truckin' drove, traded or passed by choice."""
    if record.game.size:
        seats = [entry.event.seat for entry in record.log if isinstance(entry.event, Moved)]
        return set(seats[record.started.opening :])
    from crosstable.games.truckin.events import EndTurn, MoveMade, Trade

    return {
        event.seat
        for _, _, event in record.log
        if (isinstance(event, MoveMade | Trade) and event.ticks)
        or (isinstance(event, EndTurn) and event.error is None)
    }


def _note_faults(
    record: Record, seats: list[int], noted: list[Faults], records: list[str], folders: list[Path]
) -> None:
    firsts = {(seats.index(each.seat), each.reason): each.detail for each in reversed(faults_in(record))}
    for (player, reason), detail in firsts.items():
        if known := [each for each in noted if (each.player, each.reason) == (player, reason)]:
            known[0].games += 1
        else:
            noted.append(Faults(player, reason, 1, _without(folders, detail)))
            records.append(_without(folders, record.to_json()))


def _without(folders: list[Path], text: str) -> str:
    """The copies' paths differ from run to run, and mean nothing to the bot's author."""
    for folder in folders:
        prefix = f"{folder}{os.sep}"
        text = text.replace(json.dumps(prefix, ensure_ascii=False)[1:-1], "").replace(prefix, "")
    return text
