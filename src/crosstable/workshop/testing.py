"""The job that checks a bot, and scores it over a hundred games."""

from collections.abc import Mapping

from crosstable.analysis.checking.findings import findings
from crosstable.analysis.checking.trials import Trials
from crosstable.analysis.sampling import share
from crosstable.games.outcome import result_for, shares
from crosstable.players.faults import faults_in
from crosstable.players.processes.seeding import seed_globals
from crosstable.workshop.matches import WorkshopMatch
from crosstable.workshop.session import Job, Session

GAMES = 100
# The page gives up on an interpreter that is silent for long, and the solver is silent for a third of this.
_CHECK_SECONDS = 6


def test(session: Session, file: str, opponent: Mapping[str, str], seats: int) -> Job:
    """The same bot meets the same dice each time, so that two versions of it can be compared."""
    game, move_time = session.game, session.limits.move_time
    seed_globals(1)
    bot = session.bot(file)
    report = Trials(bot, move_time, _CHECK_SECONDS, seed=1, match_type=WorkshopMatch).run(game)
    if problem := report.problem:
        yield {"type": "check", "ok": False, "findings": problem.explanation}
        faults = faults_in(problem.record)
        # One that came after the game's end is only in the output.
        yield session.replay(problem.record, (faults or problem.record.output)[0].seat)
        return
    yield {"type": "check", "ok": True, "findings": findings(report, move_time)}
    others, points = [session.player(opponent) for _ in range(seats - 1)], 0.0
    for played in range(1, GAMES + 1):
        seat = (played - 1) % seats
        seed_globals(played)
        players = [*others[:seat], bot, *others[seat:]]
        record = WorkshopMatch(game, players, seed=played, move_time=move_time).play_out()
        assert record.outcome is not None
        points += shares(record.outcome.places)[seat]
        yield {
            "type": "result",
            "result": result_for(record.outcome, seat),
            "score": share(points, played),
            "summary": session.summary(record, seat),
        }
