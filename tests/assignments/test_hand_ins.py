"""Handing in: what is taken, when, from whom, and who sees it."""

import io
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest

from crosstable.assignments.hand_ins import to_zip
from crosstable.client.api import Api
from crosstable.league.model import LeagueEntrant
from crosstable.players.languages.toolchains import locate
from crosstable.store import accounts, jobs, schema, versions
from tests.assignments.handing import BROKEN, LAST, UNIT, checked, create, hand_in, states
from tests.league.downloads import with_mode, zipped
from tests.support.assignments import FIRST, read, write
from tests.support.sandbox import require_sandbox
from tests.support.servers import eventually, new_token, refused

HOUR = 3600


def audited(server):
    return [(each["action"], each["subject"]) for each in server.director.call("GET", "/audit")]


def test_files_and_zips_are_read_alike_and_only_their_author_and_directors_see_them(server):
    create(server)
    ada, bo = server.account("Ada"), server.account("Bo")
    files = {"bot.py": "import helper" + FIRST, "helper.py": "# é", "book.bin": b"\xff" * 50_000}
    first = hand_in(Api(server.url, token := new_token(ada)), files)
    as_zipped = {f"work/{name}": each for name, each in files.items()} | {
        "__MACOSX/._bot.py": "",
        "../x.py": "",
    }
    again = hand_in(ada, {"work.zip": zipped(as_zipped)})
    assert (first["new"], again["new"], again["id"], again["main"]) == (True, False, first["id"], "bot.py")
    path = f"{UNIT}/versions/{first['id']}"
    shown = unescape(ada.fetch("GET", path, root="").decode())
    assert all(name in shown for name in files)
    assert files["bot.py"].strip() in shown
    assert shown.count("or is not text") == 1
    with zipfile.ZipFile(io.BytesIO(server.director.fetch("GET", f"{path}/files.zip"))) as archive:
        assert archive.read("book.bin") == files["book.bin"]
    for stranger in (bo, Api(server.url, new_token(server.director))):
        with refused("not_found"):
            stranger.call("GET", path)
        with refused("not_director"):
            states(stranger, name="Ada")
        with refused("not_director"):
            hand_in(stranger, name="Ada")
    for below in ("files.zip", "record.json"):
        with refused("not_found"):
            bo.fetch("GET", f"{path}/{below}")
        with refused("not_logged_in"):
            Api(server.url, token).fetch("GET", f"{path}/{below}")
    server.direct("kick", "Ada")
    with refused("kicked"):
        hand_in(Api(server.url, token), LAST)


def test_what_cannot_be_taken_is_refused_with_its_cause_and_makes_no_version(server):
    create(server)
    ada = server.account("Ada")
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"bot.py": FIRST})})})})
    for files, words in [
        ({"bot.zip": zipped({"bot.py": FIRST, "zeros": bytes(9 * 2**20)})}, "more than 8 MB"),
        ({"bot.zip": zipped({"a/" * 30 + "bot.py": FIRST})}, "nested more than 24 deep"),
        ({"bot.zip": nested}, "zip files are nested"),
        ({"bot.zip": zipped({with_mode("bot.py", stat.S_IFLNK): "other.py"})}, "bot.py is a link"),
        ({"bot.zip": zipped({"bot.py": FIRST})[:-30]}, "Cannot open bot.zip"),
        ({"bot.py.txt": FIRST}, "no source file, only bot.py.txt"),
        ({"bot.py": FIRST, "a": "", "a/b": ""}, "both a file and a folder"),
    ]:
        with refused("bad_files", words):
            hand_in(ada, files)
    with refused("too_large", "at most 8 MB"):
        hand_in(ada, {"bot.py": bytes(10 * 2**20)})
    for body, words in [('{"files": {"bot.py": "print(1)"}}', "Base64"), ("{", "JSON"), ("{}", "`files`")]:
        with refused("bad_request", words):
            ada.call("POST", f"{UNIT}/versions", content=body)
    with refused("not_logged_in"):
        hand_in(Api(server.url, "wrong"))
    assert states(ada) == []


def test_a_double_click_counts_once_against_a_day_that_ends_in_the_time_zone(server):
    create(server, hand_ins_a_day=2, time_zone="Asia/Tokyo")
    ada = server.account("Ada")
    with ThreadPoolExecutor(4) as threads:
        assert sorted(each["new"] for each in threads.map(hand_in, [ada] * 4)) == [False, False, False, True]
    assert [hand_in(ada, LAST)["number"] for _ in range(2)] == [2, 2]
    with refused("too_often", "today's 2 hand-ins, and the day ends at 1970-01-02 00:00 JST.*15 hours"):
        hand_in(ada)
    assert hand_in(server.director, name="Ada")["number"] == 3
    server.advance(15 * HOUR)
    assert ada.call("GET", f"{UNIT}/versions")["left_today"] == 2
    assert hand_in(ada, LAST)["number"] == 4


def test_the_deadline_holds_through_an_outage_but_for_extensions_and_directors(server):
    create(server, deadline="1970-01-01 01:00")
    ada, bo = server.account("Ada"), server.account("Bo")
    hand_in(ada)
    server.restart(outage=HOUR)
    for files in (FIRST, LAST):
        with refused("past_deadline", "was 1970-01-01 01:00 UTC"):
            hand_in(ada, files)

    def extend(deadline):
        return server.director.call("POST", f"{UNIT}/extensions", json={"name": "bo", "deadline": deadline})

    with refused("bad_settings", "must end after the deadline"):
        extend("1970-01-01 00:30")
    assert extend("1970-01-01 02:00") == {"name": "Bo", "closes_at": 2 * HOUR}
    assert not hand_in(bo)["late"]
    extend(None)
    with refused("past_deadline"):
        hand_in(bo, LAST)
    assert hand_in(server.director, LAST, name="Ada")["late"]
    assert not hand_in(server.director, LAST, name="Ada", late=False)["late"]
    assert audited(server)[:3] == [("hand in", "Ada"), ("hand in", "Ada"), ("extend deadline", "Bo")]
    server.director.call("POST", "/erase", json={"what": "account", "name": "Bo"})
    assert "Bo" not in str(server.director.call("GET", "/audit"))


@pytest.mark.slow
def test_a_failure_displaces_nothing_and_a_choice_outlasts_a_check_that_was_under_way(server):
    require_sandbox()
    create(server, deadline="1970-01-01 01:00")
    ada = server.account("Ada")
    first, second, broken = (checked(ada, hand_in(ada, each)) for each in (FIRST, LAST, BROKEN))
    assert states(ada) == ["accepted", "active", "failed"]
    assert broken["explanation"] == "Your bot raised ZeroDivisionError in bot.py, line 7."
    assert ada.call("GET", f"{UNIT}/versions/{broken['id']}/record.json")["events"]
    (line,) = server.director.call("GET", f"{UNIT}/students")
    assert (line["state"], line["active"], line["latest"]) == ("failed", 2, broken)
    with refused("wrong_status"):
        ada.call("POST", f"{UNIT}/versions/{broken['id']}/activate")

    def hand_in_and_choose(connection):
        account, bot = (
            accounts.named(connection, "Ada").id,
            LeagueEntrant("", "bot.py", {"bot.py": LAST.encode()}),
        )
        versions.hand_in(connection, "unit", account, bot, 0)
        versions.choose(connection, versions.of_student(connection, "unit", account)[0])

    write(server, hand_in_and_choose)
    eventually(lambda: states(ada) == ["active", "accepted", "failed", "accepted"])
    assert hand_in(ada, LAST)["active"]
    assert ada.call("POST", f"{UNIT}/versions/{first['id']}/activate")["active"]
    server.advance(HOUR)
    with refused("past_deadline"):
        ada.call("POST", f"{UNIT}/versions/{second['id']}/activate")
    assert server.director.call("POST", f"{UNIT}/versions/{second['id']}/activate")["active"]
    assert audited(server)[0] == ("choose version", "Ada")


@pytest.mark.slow
def test_a_bot_that_the_machine_cannot_run_is_not_blamed_and_holds_up_no_other_mark(server):
    require_sandbox()
    if not (missing := [each for each in ("cargo", "go", "ruby", "clang") if not locate(each, sandbox=True)]):
        pytest.skip("every compiler is installed")
    create(server, games=2, rubric="format = 1\n[runs]\nmarks = 10")
    ada, bo = server.account("Ada"), server.account("Bo")
    typo = checked(ada, hand_in(ada, {"bot.toml": 'format = 1\nrun = "pyhton x"'}))
    assert "'pyhton', which is not installed" in typo["explanation"]
    exotic = {"bot.toml": f'format = 1\nrun = "{missing[0]} x"'}
    checked(ada, hand_in(ada))
    path = f"{UNIT}/versions/{hand_in(ada, exotic)['id']}"
    hand_in(bo, exotic)
    checked(bo, hand_in(bo))
    assert missing[0] in eventually(lambda: ada.call("GET", path)["held_up"])
    eventually(lambda: "version 1 of Bo" in str(server.director.call("GET", f"{UNIT}/jobs")["errors"]))

    def marks(order):
        server.director.call("POST", f"{UNIT}/{order}")
        eventually(lambda: server.director.call("GET", UNIT)["status"] == "graded")
        return server.director.call("GET", f"{UNIT}/grades")["students"]

    held, other = marks("close")
    assert (held["status"], held["mark"], other["mark"]) == ("needs a decision", None, 10)
    assert missing[0] in held["reason"]
    assert server.director.call("POST", f"{path}/reject")["status"] == "failed"
    assert audited(server)[0] == ("reject version", "Ada")
    with refused("wrong_status"):
        server.director.call("POST", f"{path}/reject")
    assert server.director.call("GET", f"{UNIT}/grades")["out_of_date"]
    assert [each["mark"] for each in marks("regrade")] == [10, 10]


def test_one_students_many_checks_go_behind_the_others(server):
    create(server)
    ada, bo = (read(server, accounts.named, server.account(name) and name).id for name in ("Ada", "Bo"))

    def queue(connection):
        bot = LeagueEntrant("", "bot.py", {"bot.py": FIRST.encode()})
        ids = [versions.hand_in(connection, "unit", each, bot, 0) for each in (ada, ada, ada, bo)]
        return ids, [
            jobs.find(connection, schema.jobs.c.id == each)[0].versions[0]
            for each in jobs.claimable(connection, "", 4, 0, 0)
        ]

    ids, order = write(server, queue)
    assert order == [ids[n] for n in (0, 3, 1, 2)]


@pytest.mark.slow
def test_a_download_with_a_version_that_its_student_had_replaced_makes_that_count(server):
    require_sandbox()
    create(server)
    server.director.call("POST", "/class-list", params={"assignment": "unit"}, content="Name\nAda King")
    name = server.director.call("GET", f"{UNIT}/students")[0]["name"]
    ada = Api.log_in(server.url, name, server.direct("reset-password", name)["password"])
    for source in (FIRST, LAST):
        checked(ada, hand_in(ada, source))

    def send(source):
        download = zipped({"kingada_101_9001_bot.py": source})
        (line,) = server.director.call("POST", f"{UNIT}/submissions", content=download)["students"]
        checked(ada, {"id": line["version"]})
        return line["outcome"]

    assert [send(each) for each in (LAST, FIRST, FIRST)] == ["unchanged", "replaces their own", "unchanged"]
    assert states(ada) == ["accepted", "accepted", "active"]


def test_a_course_systems_zip_loses_nobody_and_can_be_sent_again(server):
    create(server)
    names = ["Ada King", "Bo Ray", "Cy Ng", "Di Poe", "Ed Fox", "Ed Fox", "Flo Wu", "Gus Oh"]
    class_list = "Name,Student ID\n" + "".join(f"{name},s{n}\n" for n, name in enumerate(names))
    server.director.call("POST", "/class-list", params={"assignment": "unit"}, content=class_list)
    download = {
        "kingada_101_9001_bot.py": FIRST,
        "raybo_LATE_102_9002_work.zip": zipped({"w/bot.py": LAST}),
        "ngcy_103_9003_report.pdf": bytes(17 * 2**20),
        "foxed_105_9005_bot.py": FIRST,
        "wuflo_107_9007_work.zip": zipped({"bot.py": FIRST, "weights": bytes(9 * 2**20)}),
        "ohgus_108_9008_work.zip": zipped({with_mode("bot.py", stat.S_IFLNK): "x"}),
        "strangerzed_109_9009_bot.py": FIRST,
    }

    def send(content):
        return server.director.call("POST", f"{UNIT}/submissions", content=content)

    def outcomes(report):
        return [each["outcome"] for each in sorted(report["students"], key=lambda each: each["student_id"])]

    report = send(content := zipped(download, zipfile.ZIP_STORED))
    others = ["cannot play", "nothing", "in doubt", "in doubt", "cannot play", "cannot play"]
    assert outcomes(report) == ["handed in"] * 2 + others
    assert [each["source"].partition("_")[0] for each in report["unmatched"]] == ["foxed", "strangerzed"]
    assert outcomes(send(content)) == ["unchanged"] * 2 + others
    shown = server.director.call("GET", f"{UNIT}/students")
    assert [each["state"] for each in shown[2:]] == ["failed", "nothing", *["in doubt"] * 2, *["failed"] * 2]
    latest = [each["latest"] for each in shown if each["latest"]]
    assert [(each["number"], each["late"]) for each in latest] == [(1, False), (1, True), *[(1, False)] * 3]
    for each, words in zip(latest[2:], ("report.pdf", "8 MB", "is a link"), strict=True):
        assert words in each["explanation"]
    for content in (b"not a zip", to_zip({})):
        with refused("bad_files", "download.zip"):
            send(content)


def test_a_download_with_times_is_matched_by_user_name_and_late_by_each_students_deadline(server):
    create(server, deadline="2026-10-05 17:00", time_zone="America/Chicago")
    class_list = "Name,Student ID,Username\nAda King,1,ak1\nBo Ray,2,br2\nCy Ng,3,cn3"
    server.director.call("POST", "/class-list", params={"assignment": "unit"}, content=class_list)
    server.director.call("POST", f"{UNIT}/extensions", json={"name": "Cy Ng", "deadline": "2026-10-06"})
    times = {"ak1": "16-59-00", "br2": "17-01-00", "cn3": "17-01-00"}
    download = zipped({f"HW_{who}_attempt_2026-10-05-{time}_bot.py": FIRST for who, time in times.items()})
    report = server.director.call("POST", f"{UNIT}/submissions", content=download)
    assert {each["real_name"]: (each["outcome"], each["late"]) for each in report["students"]} == {
        "Ada King": ("handed in", False),
        "Bo Ray": ("handed in", True),
        "Cy Ng": ("handed in", False),
    }
