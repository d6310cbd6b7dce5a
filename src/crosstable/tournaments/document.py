"""Reading a tournament's JSON export. Only `players` and `rounds` are required."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import Annotated, Any, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from crosstable.errors import CrosstableError, first_problem
from crosstable.games.base import MAX_SEATS
from crosstable.referee.events import Kind
from crosstable.text import read_json
from crosstable.tournaments.events import HeatEnded
from crosstable.tournaments.export import COMPETITION_FORMAT, COMPETITION_VERSION, FORMAT, VERSIONS
from crosstable.tournaments.heat import Heat, heat_standings
from crosstable.tournaments.results import Pairing, Result, RoundResults, Unpaired
from crosstable.tournaments.settings import MAX_PLAYERS, MAX_ROUNDS
from crosstable.tournaments.standings import Standing, standings
from crosstable.versions import check_version

MAX_FILE_BYTES = 64 * 1024 * 1024


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("input should be a number")
    return value


_Number = Annotated[int, Field(ge=0, lt=2**53), BeforeValidator(_not_a_truth_value)]
_GamePoints = Annotated[float, Field(ge=0, le=2, multiple_of=0.5)]


class _Game(BaseModel):
    first: _Number
    second: _Number
    result: Result | None
    game_points: tuple[_GamePoints, _GamePoints] | None = None

    def pairing(self) -> Pairing:
        points = self.game_points
        return Pairing(
            self.first, self.second, self.result, points and (int(2 * points[0]), int(2 * points[1]))
        )


class _Unpaired(BaseModel):
    player: _Number
    kind: Unpaired


class _Round(BaseModel):
    round: _Number | None = None
    games_per_round: Annotated[int, Field(ge=1, le=2)] = 1
    bye_points: Annotated[float, Field(ge=0, le=1, multiple_of=0.5)] | None = 1
    games: Annotated[list[_Game], Field(max_length=MAX_PLAYERS // 2)]
    unpaired: Annotated[list[_Unpaired], Field(max_length=MAX_PLAYERS)] = []

    def players(self) -> list[int]:
        seated = [player for game in self.games for player in (game.first, game.second)]
        return seated + [each.player for each in self.unpaired]

    def results(self) -> RoundResults:
        unpaired = {each.player: each.kind for each in self.unpaired}
        bye = None if self.bye_points is None else int(2 * self.bye_points)
        return RoundResults([game.pairing() for game in self.games], unpaired, self.games_per_round, bye)


class _Entrant(BaseModel):
    player: _Number
    name: str
    kind: Kind | None = None


class _Placing(BaseModel):
    player: _Number
    place: Annotated[int, Field(ge=1, le=MAX_SEATS)] | None
    score: Annotated[
        float | None, Field(validation_alias=AliasChoices("score", "cash"), gt=-1e100, lt=1e100)
    ] = None


class _Heat(BaseModel):
    finished: bool = True
    players: Annotated[list[_Placing], Field(max_length=MAX_SEATS)]

    def heat(self) -> Heat:
        ended = HeatEnded(
            1, tuple(each.score for each in self.players), tuple(each.place for each in self.players)
        )
        return Heat(1, tuple(each.player for each in self.players), [ended] * self.finished)


class _RoundOfHeats(BaseModel):
    round: _Number | None = None
    final: bool = False
    heats: Annotated[list[_Heat], Field(min_length=1, max_length=MAX_PLAYERS // 2)]

    def players(self) -> list[int]:
        return [each.player for heat in self.heats for each in heat.players]


class _Field(BaseModel):
    players: Annotated[list[_Number], Field(max_length=MAX_PLAYERS)]
    entrants: Annotated[list[_Entrant], Field(max_length=MAX_PLAYERS)] = []

    @cached_property
    def names(self) -> dict[int, str]:
        named = {each.player: each.name for each in self.entrants}
        return {player: named.get(player) or f"Player {player}" for player in self.players}


class HeatsExport(_Field):
    """The parts of an export of heats that standings are made from."""

    rounds: Annotated[list[_RoundOfHeats], Field(max_length=MAX_ROUNDS + 1)]
    score_name: str = "cash"  # Release 1.0.0 had no other.

    @cached_property
    def heats(self) -> list[list[Heat]]:
        return [[heat.heat() for heat in each.heats] for each in self.rounds]

    @property
    def final(self) -> Heat | None:
        return self.heats[-1][0] if self.rounds and self.rounds[-1].final else None

    @cached_property
    def standings(self) -> list[dict[str, Any]]:
        heats = [heat for each in self.heats for heat in each if heat is not self.final]
        return heat_standings(self.players, heats, self.final)


class Export(_Field):
    """The parts of a Swiss export that standings and the other formats are made from."""

    rounds: Annotated[list[_Round], Field(max_length=MAX_ROUNDS)]
    name: str = ""
    date: str = ""
    status: str = "finished"
    rounds_planned: int = 0
    not_selected: str | None = None

    @cached_property
    def results(self) -> list[RoundResults]:
        return [each.results() for each in self.rounds]

    @property
    def has_results(self) -> bool:
        return any(game.result for each in self.rounds for game in each.games)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.players, self.results)


_Read = TypeVar("_Read", Export, HeatsExport)


def load_export(path: str | PathLike[str]) -> Export | HeatsExport:
    document = read_json(path, "a tournament export", MAX_FILE_BYTES)
    if isinstance(document, dict) and document.get("format") == COMPETITION_FORMAT:
        return _read(HeatsExport, document, str(path), (COMPETITION_VERSION,))
    return read_export(document, str(path))


def read_export(document: Any, source: str = "The export") -> Export:
    if not isinstance(document, dict):
        raise CrosstableError(
            f"{source} is not a tournament export: it is not an object with players and rounds."
        )
    if document.get("format", FORMAT) != FORMAT:
        raise CrosstableError(f'{source} is not a tournament export: its "format" is not "{FORMAT}".')
    return _read(Export, document, source, VERSIONS)


def _read(model: type[_Read], document: dict[str, Any], source: str, versions: tuple[int, ...]) -> _Read:
    if (version := document.get("version", 1)) not in (*versions, *map(str, versions)):
        check_version(source, version, versions[-1])
    try:
        read = model.model_validate(document)
        _check_agreement(read)
    except ValidationError as error:
        raise CrosstableError(f"{source} cannot be read: {_located(error)}.") from None
    except ValueError as error:
        raise CrosstableError(f"{source} is damaged: {error}.") from None
    return read


def _located(error: ValidationError) -> str:
    """The first complaint, with the value at fault, and with places counted from 1 as rounds are."""
    problem = error.errors()[0]
    place = [part + 1 if isinstance(part, int) else part for part in problem["loc"]]
    found = f", not {problem['input']!r:.40}" if problem["type"] == "literal_error" else ""
    return first_problem([{**problem, "loc": place}]) + found


def _check_agreement(document: Export | HeatsExport) -> None:
    if (twice := _repeated(document.players)) is not None:
        raise ValueError(f"player {twice} is listed twice in players")
    known = set(document.players)
    rounds: Sequence[_Round | _RoundOfHeats] = document.rounds
    for number, each in enumerate(rounds, start=1):
        if each.round not in (None, number):
            raise ValueError(f"round {each.round} stands where round {number} should be")
        named = each.players()
        if unknown := set(named) - known:
            raise ValueError(f"round {number} names player {min(unknown)}, who is not in players")
        if (twice := _repeated(named)) is not None:
            raise ValueError(f"player {twice} appears twice in round {number}")


def _repeated(players: Iterable[int]) -> int | None:
    return next((player for player, times in Counter(players).items() if times > 1), None)
