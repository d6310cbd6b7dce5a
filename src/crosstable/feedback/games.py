"""Choosing a few of a student's games, and making their replays."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import asdict
from typing import Any

from crosstable.feedback.model import ShownGame
from crosstable.feedback.redaction import anonymous
from crosstable.games.base import BaseGame
from crosstable.games.outcome import result_for
from crosstable.grading.marks import SeatedGame, StudentGames
from crosstable.players.faults import faults_in
from crosstable.referee.match import Match
from crosstable.referee.record import Record
from crosstable.replays.kinds import replayer_for
from crosstable.replays.making import add_prints, replay_from

# For each lost game that is not small. With three a page, 60 students' searches take up to 45 seconds.
REVIEW_SECONDS = 0.25


class ReplayMaker:
    """The maker of replays for one class. It remembers its searches, since students lose in the same ways."""

    def __init__(self, game: BaseGame, references: Collection[str]) -> None:
        self._game, self._references = game, references
        self._reviews: dict[tuple[str, ...], dict[str, Any] | None] = {}

    def show(self, played: StudentGames[SeatedGame], redact: Callable[[str], str]) -> list[ShownGame]:
        return [self._show(anonymous(each, self._references, redact), each.seat) for each in _chosen(played)]

    def _show(self, record: Record, seat: int) -> ShownGame:
        match, replay = replay_from(record, self._game)
        add_prints(replay["frames"], record)
        note = ""
        if _ends_in_fault(record, seat):
            note = "No losing move is marked: the fault at the end lost this game."
        elif record.outcome and record.outcome.places[seat] > 1:
            note = self._mark_losing_move(replay, match, record, seat)
        accounting = replayer_for(record.game).accounting(match, seat)
        return ShownGame(result_in_words(record, seat), note, replay, accounting)

    def _mark_losing_move(self, replay: dict[str, Any], match: Match[Any], record: Record, seat: int) -> str:
        """Returns what the student is told of it, or of why there is none."""
        replayer = replayer_for(record.game)
        if (search := replayer.reviewer(match)) is None:
            return "No losing move is marked: that is done only in board games with no chance or secrets."
        if (moves := tuple(record.moves)) not in self._reviews:
            self._reviews[moves] = search(REVIEW_SECONDS)
        if (review := self._reviews[moves]) is None:
            if oversight := replayer.oversight(match, seat):
                replay.update(oversight=asdict(oversight), step=oversight.index)
                return f"The replay opens just before a mistake. {oversight.explanation}"
            return (
                "No losing move is marked: a short search found no position that could still have been held."
            )
        replay.update(review=review, step=review.get("index", review.get("opening")))
        if "index" not in review:
            return "No losing move is marked: against the best play, the opening had already lost."
        kept = "drawn" if review["value"] == "draw" else "won"
        return f"The replay opens just before the losing move. Until then, the best play would have {kept}."


def _chosen(played: StudentGames[SeatedGame]) -> list[SeatedGame]:
    """Different losses, against each reference bot in turn, and then games with faults. Or else any game."""
    turns: Counter[frozenset[str]] = Counter()
    ranked: list[tuple[int, int, SeatedGame]] = []
    for game in played.losses:
        turns[players := frozenset(game.record.players)] += 1
        ranked.append((turns[players], len(ranked), game))
    games = [game for *_, game in sorted(ranked)] + [each.first for each in played.faults if each.first]
    distinct: dict[tuple[object, ...], SeatedGame] = {}
    for game in games or filter(None, [played.example]):
        distinct.setdefault((game.seat, *game.record.moves), game)
    return [
        game for n, game in enumerate(distinct.values()) if n < replayer_for(game.record.game).most_a_page
    ]


def result_in_words(record: Record, seat: int) -> str:
    result = "Lost by a fault" if _ends_in_fault(record, seat) else _result(record, seat)
    return f"{result} against {record.players[1 - seat]}" if len(record.players) == 2 else result


def _ends_in_fault(record: Record, seat: int) -> bool:
    return any(each.seat == seat and each.n >= len(record.log) - 1 for each in faults_in(record))


def _result(record: Record, seat: int) -> str:
    assert record.outcome is not None
    places = record.outcome.places
    if len(places) == 1:
        return "Played alone"
    if len(places) > 2:
        return f"Place {places[seat]} of {len(places)}"
    return result_for(record.outcome, seat).capitalize()
