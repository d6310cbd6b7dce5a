"""From a graded league's results to each student's mark, with its reasons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crosstable.grading.marks import Grades, Part, Status, StudentMark
from crosstable.grading.planning import Grading
from crosstable.grading.rubric import Against, Rank, Runs, percent
from crosstable.grading.schedule import ListedLeague, faults_of, never_moved
from crosstable.grading.scores import CONFIDENCE, Sample, possible_places
from crosstable.grading.students import Student, distinct_name
from crosstable.league.journal import Journal
from crosstable.league.model import Result, Sitting
from crosstable.league.report import LeagueReport, report_on
from crosstable.league.totals import LeagueStanding
from crosstable.text import counted, listed, one_line

# Neighbours can seldom be told apart, so a doubt about this share of the marks for rank is not flagged.
_RANK_TOLERANCE = 0.2


class Marking:
    """The marks of a class whose games have all been played.

    `report` rates the bots by their games for rank, or without any by those against the reference bots.
    It is None if there were no games.
    """

    def __init__(self, grading: Grading, journal: Journal) -> None:
        self._grading, self._journal, self._schedule = grading, journal, grading.schedule
        self._standings: dict[int, LeagueStanding] = {}
        self._rank_sittings = self._schedule.for_rank(journal)
        self._void_for_rank: Counter[int] = Counter()
        working = self._schedule.working(journal)
        self._ranked = [bot for bot in grading.bots if bot is not None and bot in working]
        self.report = self._rate(self._rank_sittings or self._schedule.against_all(journal))

    def grades(self) -> Grades:
        grading = self._grading
        return Grades(
            game=grading.league.game.name,
            title=grading.league.game.title,
            out_of=grading.rubric.out_of,
            rubric=list(grading.rubric.in_words()),
            students=[self._mark(*each) for each in zip(grading.students, grading.bots, strict=True)],
            unmatched=list(grading.unmatched),
            notes=list(grading.notes),
        )

    def _rate(self, sittings: Sequence[Sitting]) -> LeagueReport | None:
        """Leaves out whoever has no game that counted, since a report refuses such a player."""
        schedule, results = self._schedule, self._schedule.results(sittings, self._journal)
        counting = [each for each, result in zip(sittings, results, strict=True) if result.rounds]
        if self._rank_sittings:
            for sitting, result in zip(sittings, results, strict=True):
                self._void_for_rank.update(dict.fromkeys(sitting.players, len(result.void)))
        players = sorted({player for each in counting for player in each.players})
        if not players:
            return None
        places = {player: n for n, player in enumerate(players)}
        renumbered = [replace(each, players=tuple(places[n] for n in each.players)) for each in counting]
        names = _told_apart([schedule.entrants[n].name for n in players])
        entrants = [replace(schedule.entrants[n], name=name) for n, name in zip(players, names, strict=True)]
        league: ListedLeague = replace(
            schedule.league(renumbered), entrants=entrants, not_entered=(), guesses={}, submissions=()
        )
        report = report_on(league, self._journal)
        purpose = "for rank" if self._rank_sittings else "against the reference bots"
        chance = "" if league.is_seeded else ", with any chance from the folder's secret"
        report.description = f"Rated by {report.games:,} games {purpose}. Seed {league.seed}{chance}."
        standings = {each.name: each for each in report.standings}
        self._standings = {player: standings[name] for player, name in zip(players, names, strict=True)}
        if self._rank_sittings:
            for each in report.standings:
                each.rank = self._place(each.rating)
        return report

    def _field(self) -> list[LeagueStanding]:
        """Students with identical files each take a place."""
        return [self._standings[each] for each in self._ranked if each in self._standings]

    def _place(self, rating: int) -> int:
        return 1 + sum(each.rating > rating for each in self._field())

    def _mark(self, student: Student, bot: int | None) -> StudentMark:
        grading, submission = self._grading, student.submission
        mark = StudentMark(student.student_id, student.name, "marked", 0, grading.rubric.out_of, "")
        if student.doubt:
            mark.flags.append(student.doubt)
            return _unscored(mark, "needs a decision", "It is not clear which submission counts.")
        if submission is None:
            return _unscored(mark, "nothing handed in", "No submission was found.")
        late = grading.rubric.late
        mark.submission, mark.late = submission.source, bool(student.is_late(late.deadline if late else None))
        mark.flags += filter(None, [submission.note])
        if bot is None:
            return _unscored(mark, "not entered", submission.not_entered or "")
        mark.twins = [
            distinct_name(other.name, other.student_id, (each.name for each in grading.students))
            for other, theirs in zip(grading.students, grading.bots, strict=True)
            if theirs == bot and other.submission is not submission
        ]
        mark.flags += [
            f"Of several possible bots, {file} was marked; --entry chooses another."
            for file, names in grading.league.guesses.items()
            if submission.name in names
        ]
        first = self._schedule.results(self._schedule.first_sittings(bot), self._journal)
        if never_moved(first):
            detail = next(each.detail for result in first for each in result.faults if each.player == 0)
            why = one_line(grading.in_own_words(student, detail))
            return _unscored(mark, "does not run", f"It never made a move. {why}")
        parts = list(self._parts(bot, first, mark.flags))
        if None in parts:
            return _unscored(
                mark, "needs a decision", "The game's own code failed, so the bot was not measured."
            )
        mark.parts = [each for each in parts if each]
        if mark.late:
            lost = round((late.penalty if late else 0) * sum(each.earned for each in mark.parts), 2)
            cost = f"loses {percent(late.penalty)} of its marks" if late else "loses nothing by this rubric"
            mark.parts.append(Part("Late", 0 - lost, 0, f"It was handed in late, and {cost}."))
        mark.mark = round(sum(each.earned for each in mark.parts), 2)
        mark.reason = " ".join(f"{each.title}: {each.why}" for each in mark.parts)
        return mark

    def _parts(self, bot: int, first: Sequence[Result], flags: list[str]) -> Iterator[Part | None]:
        """None for one that could not be measured. Adds to the flags."""
        rubric, schedule = self._grading.rubric, self._schedule
        everything = schedule.results(schedule.against_all(self._journal, [bot]), self._journal)
        if void := sum(len(each.void) for each in everything) + self._void_for_rank[bot]:
            why = next((one_line(why) for each in everything for why in each.void), "The game's code failed.")
            flags.append(f"{counted(void, 'round')} of its games counted for nobody. {why}")
        if forfeits := sum(each.games for result in everything for each in result.faults if each.player):
            flags.append(f"A reference bot had {counted(forfeits, 'fault')} against it.")
        if rubric.runs:
            yield _for_running(rubric.runs, first)
        for n, against in enumerate(rubric.against):
            sample = Sample.of(schedule.results(schedule.against(bot, n, self._journal), self._journal))
            flags += self._doubts(against, sample)
            yield _for_score(against, sample)
        if rubric.rank:
            yield self._for_rank(rubric.rank, bot, flags)

    def _doubts(self, against: Against, sample: Sample) -> Iterator[str]:
        if close := sample.borderline(against.marks):
            yield (
                f"Against {against.bot}, {percent(sample.score)} is within sampling error of "
                f"{listed(map(percent, close))} after {sample.games:,} games."
            )
        if sample.is_exact and self._grading.league.game.has_openings:
            yield f"Against {against.bot} it only repeated two games; --opening-moves would vary them."

    def _for_rank(self, rank: Rank, bot: int, flags: list[str]) -> Part | None:
        place = best = worst = 1
        if self._rank_sittings:
            if not (own := self._standings.get(bot)):
                return None
            place, (best, worst) = own.rank, possible_places(own, self._field())
        count = len(self._ranked)
        earned, most, least = (round(rank.marks * (count + 1 - n) / count, 2) for n in (place, best, worst))
        why = f"Place {place} of the {count} that run, so {count + 1 - place}/{count} of the marks."
        if max(place - best, worst - place) / count > _RANK_TOLERANCE:
            allowed = f"The games allow places {best} to {worst}, which earn {most:g} to {least:g}."
            flags.append(f"For rank, place {place} is within sampling error of others. {allowed}")
            why += f" {allowed}"
        return Part("Rank", earned, rank.marks, why)


def _for_running(runs: Runs, results: Sequence[Result]) -> Part | None:
    """Counts only the games that everyone plays. A borderline bot plays more, and so could fail more."""
    if not (games := Sample.of(results).games):
        return None
    faults = faults_of(0, results)
    why = f"No fault in {games:,} games."
    if faults:
        kinds = listed(f"{reason.replace('_', ' ')} in {count:,}" for reason, count in faults.items())
        why = f"Faults in {games:,} games: {kinds}. Allowed: {runs.faults_allowed or 'none'}."
    return Part("Runs", runs.marks * (faults.total() <= runs.faults_allowed), runs.marks, why)


def _for_score(against: Against, sample: Sample) -> Part | None:
    if not sample.games:
        return None
    low, high = sample.interval
    error = "" if sample.is_exact else f" ({low:.0%} to {high:.0%}, with {CONFIDENCE:.0%} confidence)"
    why = f"Scored {percent(sample.score)} in {sample.games:,} games{error}; {against.scale}."
    return Part(f"Against {against.bot}", against.earned(sample.score), against.out_of, why)


def _unscored(mark: StudentMark, status: Status, reason: str) -> StudentMark:
    return replace(mark, status=status, mark=None if status == "needs a decision" else 0, reason=reason)


def _told_apart(names: Sequence[str]) -> list[str]:
    return [f"{name} [{n + 1}]" if names.count(name) > 1 else name for n, name in enumerate(names)]
