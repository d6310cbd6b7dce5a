"""What a job works with, and the plain data that it reports to the page."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from crosstable.analysis.checking.report import Report
from crosstable.games.base import BaseGame
from crosstable.games.spec import GameSpec
from crosstable.players.limits import Limits
from crosstable.players.processes.inside import trusted_game
from crosstable.referee.match import Match
from crosstable.referee.output import Output
from crosstable.referee.record import Record, rules_of
from crosstable.replays.making import add_prints, replay_of
from crosstable.workshop.supervision import Alarm, SupervisedBot
from crosstable.workshop.transcripts import Transcript

Message = dict[str, Any]
# A job yields its reports, and is sent the page's answer to each.
Job = Generator[Message, Any]


def game_from(described: Message, code: str | None) -> BaseGame:
    """From its spec as JSON has it, and the `code` of a game that is the hall's own."""
    spec = replace(GameSpec(**described), size=tuple(described["size"]))
    return trusted_game(spec, (f"{spec.name}.py", code.encode()) if code else None)


@dataclass(frozen=True)
class Session:
    """The game, and a folder with the student's files as they were when the job began."""

    game: BaseGame
    folder: Path
    limits: Limits
    alarm: Alarm

    def bot(self, file: str) -> Any:
        """A new `Player`. Raises LoadError."""
        return SupervisedBot(self.folder / file, self.game, self.limits, self.alarm).player

    def player(self, choice: Mapping[str, str]) -> Any:
        """The bot of a `file`, or the name of a `house` bot."""
        return self.bot(choice["name"]) if choice["kind"] == "file" else choice["name"]

    def problem(self, record: Record, seat: int) -> Message | None:
        """What `check` would say of the seat's fault in this game."""
        report = Report(self.game.name)
        report.examine(record, seat, self.game)
        if (found := report.problem) is None:
            return None
        return {"explanation": found.explanation, "detail": found.detail, "traceback": found.traceback}

    def summary(self, record: Record, seat: int) -> Message:
        """All that is needed to show the game later, in any interpreter. `seat` is the student's bot's."""
        match = Match.from_log(rules_of(record, self.game), record.log)
        return {"transcript": Transcript.of(match), "output": record.output, "seat": seat}

    def restored(self, summary: Message) -> Record:
        log = Transcript(**summary["transcript"]).match(self.game).log
        return Record(log, [Output(**each) for each in summary["output"]])

    def replay(self, record: Record, seat: int) -> Message:
        """The report of a game, finished or not."""
        frames = replay_of(Match.from_log(rules_of(record, self.game), record.log))["frames"]
        add_prints(frames, record)
        seats = sorted(range(len(record.players)), key=lambda each: each != seat)
        problems = (self.problem(record, each) for each in seats if record.outcome)
        return {
            "type": "game",
            "frames": frames,
            "summary": self.summary(record, seat),
            "problem": next(filter(None, problems), None),
        }
