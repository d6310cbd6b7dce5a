"""Which student of a class list handed in which submission."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from crosstable.class_lists.identity import Directory
from crosstable.class_lists.reading import ClassListRow
from crosstable.course_systems.submission import Submission
from crosstable.text import listed


class StudentSubmission(NamedTuple):
    """A student and their submission. With none, `doubt` says why one may be theirs all the same."""

    student: ClassListRow
    submission: Submission | None
    doubt: str | None = None


class Unmatched(NamedTuple):
    """A submission that counts for no student, or one of whose authors was not found."""

    submission: Submission
    reason: str


class Matched(NamedTuple):
    """Every student of a class list, in its order, and the submissions that are left over."""

    students: list[StudentSubmission]
    unmatched: list[Unmatched]


def match_submissions(students: Sequence[ClassListRow], submissions: Sequence[Submission]) -> Matched:
    authors = [(each, author) for each in submissions for author in each.authors]
    lookups = Directory([each.identity for each in students]).look_up_all([author for _, author in authors])
    unmatched = [
        Unmatched(each, "It is anonymous; download it again once the names are shown.")
        for each in submissions
        if not each.authors
    ]
    theirs: dict[int, list[Submission]] = defaultdict(list)
    doubts: dict[int, str] = {}
    playable: set[int] = set()  # Those whose doubt is about a bot.
    for (submission, author), lookup in zip(authors, lookups, strict=True):
        if lookup.found is None:
            unmatched.append(Unmatched(submission, lookup.problem or f"{author} is not on the class list."))
            doubts |= dict.fromkeys(lookup.suspects, f"{submission.source} may be theirs: {lookup.problem}")
            playable.update(() if submission.not_entered else lookup.suspects)
        elif submission not in theirs[lookup.found]:
            theirs[lookup.found].append(submission)
    matched = []
    for n, student in enumerate(students):
        # A report beside the bot raises no doubt.
        rivals = [each for each in theirs[n] if not each.not_entered] or theirs[n][:1]
        if len(rivals) == 1 and rivals[0].not_entered and n in playable:
            reason = doubts[n]
            matched.append(StudentSubmission(student, None, reason))
        elif len(rivals) == 1:
            matched.append(StudentSubmission(student, rivals[0]))
            reason = f"{rivals[0].source} counts for {student.real_name}."
        else:
            sources = listed(each.source for each in rivals)
            reason = f"{student.real_name} has several submissions, {sources}; remove all but one."
            matched.append(StudentSubmission(student, None, reason if rivals else doubts.get(n)))
        unmatched += [Unmatched(each, reason) for each in theirs[n] if each is not matched[-1].submission]
    return Matched(matched, unmatched)
