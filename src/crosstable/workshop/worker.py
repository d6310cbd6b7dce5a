"""The entry point in the browser. Each message from the page is answered by one report, both as JSON."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from crosstable.analysis.checking.explanations import explain_crash
from crosstable.errors import CrosstableError
from crosstable.games.source import describe_crash
from crosstable.players.faults import GameFaultError
from crosstable.players.limits import Limits
from crosstable.players.script import restoring_interpreter
from crosstable.players.tracebacks import own_traceback
from crosstable.workshop import guide, playing, running, testing
from crosstable.workshop.session import Job, Message, Session, game_from
from crosstable.workshop.supervision import Alarm, LoadError

JOBS: dict[str, Callable[..., Job]] = {
    "run": running.run,
    "show": running.show,
    "test": testing.test,
    "play": playing.play,
    "guide": guide.check_step,
}


class Worker:
    """One interpreter, which does one job at a time.

    `{"start": {...}}` drops any job and begins another. `{"answer": ...}` goes on to its next report.
    """

    def __init__(self, alarm: Alarm) -> None:
        self._alarm = alarm
        self._job: Job | None = None
        self._folder = ""

    def receive(self, text: str) -> str:
        message = json.loads(text)
        if "start" in message:
            self.close()
            self._job = self._work(**message["start"])
        report = json.dumps(self._next_report(message.get("answer")), default=vars)
        # The student knows each file by its name alone.
        return report.replace(self._folder, "")

    def close(self) -> None:
        if self._job:
            self._job.close()

    def _next_report(self, answer: object) -> Message:
        assert self._job is not None
        try:
            return self._job.send(answer)
        except StopIteration:
            return {"type": "done"}
        except LoadError as error:
            return _failure(explain_crash(str(error)), str(error), error.traceback, error.printed)
        except GameFaultError as error:
            return _failure("The game's own code failed, which is no fault of your bot.", str(error), "")
        except CrosstableError as error:
            return _failure(str(error), "", "")
        except BaseException as error:  # Such as a KeyboardInterrupt that a bot has raised.
            return _failure("The game could not go on.", describe_crash(error), own_traceback(error))

    def _work(self, job: str, game: Message, files: dict[str, str], move_time: float, **details: Any) -> Job:
        """`game` has the `spec` of a game, and the `code` of one that is the hall's own."""
        rules = game_from(game["spec"], game["code"])
        with TemporaryDirectory() as folder, restoring_interpreter():
            self._folder = f"{folder}/"
            session = Session(rules, Path(folder), Limits(move_time=move_time), self._alarm)
            for name, source in files.items():
                Path(folder, name).write_text(source, encoding="utf-8", errors="replace")
            yield from JOBS[job](session, **details)


def _failure(explanation: str, detail: str, traceback: str, printed: str = "") -> Message:
    problem = {"explanation": explanation, "detail": detail, "traceback": traceback, "printed": printed}
    return {"type": "failure", "problem": problem}
