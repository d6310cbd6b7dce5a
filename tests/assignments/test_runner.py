"""The queue of jobs, and the workers that do them."""

from crosstable.assignments.jobs import LADDER, Job
from crosstable.league.model import Sitting
from crosstable.store import jobs, schema, versions
from tests.support.assignments import add_assignment, add_version, read, write
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually


def statuses(server):
    return [each.status for each in read(server, versions.find, schema.versions.c.account_id.is_not(None))]


def meeting(key, *ids):
    sitting = Sitting(key, (0, 1), 1, ((),), roles=("one", "two"), is_graded=True, games_to_keep=1)
    return Job(key, "ladder", LADDER, ids, sitting)


def test_versions_are_checked_and_play_and_a_failing_one_displaces_nothing(server):
    require_sandbox()
    assignment = add_assignment(server)
    ada, bo = add_version(server, "Ada"), add_version(server, "Bo")
    add_version(server, "Ada", "import nowhere")
    eventually(lambda: statuses(server) == ["accepted", "accepted", "failed"])
    assert [each.id for each in read(server, versions.active, assignment)] == [ada, bo]

    write(server, jobs.add, assignment, [meeting("first", ada, bo)] * 2, 0)
    eventually(lambda: read(server, jobs.find, schema.jobs.c.key == "first")[0].result)
    (job,) = read(server, jobs.find, schema.jobs.c.key == "first")
    assert job.result.rounds == [((1, 2), (2, 1))]
    assert "thinking" in read(server, jobs.records, job.id)[0]
