"""An assignment as its teacher sees it."""

import os
import re

import pytest
from playwright.sync_api import expect

from crosstable.assignments.hand_ins import to_zip
from crosstable.server.assignments.workers import WorkerOptions
from tests.assignments.handing import BROKEN, LAST, UNIT, checked, create, hand_in
from tests.browser.visitors import confirm, download, go, press
from tests.support.assignments import FIRST
from tests.support.sandbox import require_sandbox
from tests.support.servers import ServerProcess, eventually, refused

CONSOLE = f"/console{UNIT}"
CLASS = "Student ID,Name,Nickname\n01,Ada King,Comet\n02,Bo Ray,Otter\n03,Cy Ng,Lynx\n04,Di <b>Poe,Heron\n"


def choose(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label(label, exact=False).set_input_files(file)


def follow(page, label):
    page.get_by_role("link", name=label).first.click()
    page.wait_for_load_state()  # Or `fill` could come before the page's script, as no typist can.


def row(page, name):
    return page.locator("#students tbody tr", has_text=name)


def expect_stage(page, words):
    expect(page.locator("#controls h2")).to_have_text(words)


def unfold(page):
    for summary in ("How it is marked", "Limits"):
        page.locator("summary", has_text=summary).click()


def settings(server):
    return server.director.call("GET", UNIT)["settings"]


@pytest.mark.slow
def test_a_class_goes_from_its_list_to_released_marks_and_a_live_final(visitor, server, tmp_path):
    require_sandbox()
    console = visitor("/console", server.director)
    follow(console, "New assignment")
    unfold(console)
    console.get_by_label("Name", exact=True).fill("Unit")
    console.locator("#game").select_option("classic")
    console.get_by_role("checkbox", name=re.compile("^greedy")).uncheck()
    console.get_by_label("Only for the class").check()
    console.get_by_label("Deadline").first.fill("1970-01-02T17:00")
    for label, value in {"Seconds for a move": "30", "Seconds to start": "60", "Games against": "2"}.items():
        console.get_by_label(label).fill(value)
    press(console, "Change the rubric")
    console.locator("#rubric").fill(
        console.locator("#rubric").input_value().replace("\n", "\nmost_games = 2", 1)
    )
    press(console, "Create the assignment")
    expect(console.locator("#class")).to_contain_text("Nobody can take part")

    follow(console, "Import a class list")
    choose(console, "File", "class.csv", CLASS.encode())
    press(console, "Import")
    with console.expect_popup() as sheet:
        press(console, "Print login slips")
    expect(sheet.value.locator("section > a")).to_have_count(4)
    slips = [link.get_attribute("href") for link in sheet.value.locator("section > a").all()]
    sheet.value.close()
    follow(console, "Unit")

    ada = visitor(slips[0].removeprefix(server.url))
    for source, verdict in ((FIRST, "Version 1 has passed"), (BROKEN, "Version 2 has failed")):
        choose(ada, "Your bot's files", "bot.py", source.encode())
        press(ada, "Hand in")
        expect(ada.locator("#latest")).to_contain_text(verdict)
    expect(row(console, "Ada King")).to_contain_text("ZeroDivisionError")
    expect(row(console, "Ada King")).to_contain_text("Version 1 is the one that plays")
    expect(row(console, "Ada King").locator(".number")).to_contain_text(" to ")
    press(console, "Pause the ladder")

    press(console, "Hand in a course system's zip")
    files = {"raybo_102_9002_bot.py": LAST.encode(), "strangerzed_109_9009_bot.py": FIRST.encode()}
    choose(console, "Zip of submissions", "submissions.zip", to_zip(files))
    press(console, "Hand in")
    expect(console.locator("#zip-report")).to_be_focused()
    expect_stage(console, "2 of 4 students have a working bot")
    follow(console, "Nothing handed in")
    expect(console.locator("#students tbody th a")).to_have_text(["Cy Ng", "Di <b>Poe"])
    expect(console.locator("#zip-report")).to_contain_text("strangerzed_109_9009_bot.py counts for nobody")
    press(console, "Dismiss")
    press(console, "Extend the deadline of Cy Ng")
    console.get_by_label("Their deadline").fill("1970-02-01T09:30")
    press(console, "Extend")
    expect(row(console, "Cy Ng")).to_contain_text("Extended until 1970-02-01 09:30")

    go(console, CONSOLE)
    expect(console.locator("#zip-report")).to_be_hidden()
    server.restart(outage=3 * 86400)  # The deadline passes meanwhile.
    expect_stage(console, "The marks are ready for you to read")
    expect(row(console, "Cy Ng")).to_contain_text("waiting")
    expect(row(console, "Di <b>Poe")).to_contain_text("nothing handed in")
    mark = row(console, "Ada King").locator(".number strong").inner_text()
    assert float(mark) >= 40
    assert f"01,Ada King,{mark}," in download(console, "CSV", tmp_path / "grades.csv").read_text("utf-8")
    ada.reload()
    expect(ada.locator("#mark")).to_have_count(0)
    confirm(console, "Release the marks")
    expect_stage(console, "The marks are released")
    ada.reload()
    expect(ada.locator("#mark")).to_contain_text(mark)

    press(console, "Start the live final")
    console.wait_for_url("**/tournaments/unit-final/wall")
    expect(console.locator("main")).to_contain_text("Comet")
    eventually(lambda: server.advance(1) or server.show("unit-final")["status"] == "finished")
    assert {each["name"] for each in server.show("unit-final")["entries"]} == {"Comet", "Otter"}
    follow(ada, "Watch the final")
    expect(ada.locator("main")).to_contain_text("Otter")

    go(console, "/console/audit")
    actions = console.locator("main li strong").all_inner_texts()
    assert actions[:4] == ["hold final", "release marks", "extend deadline", "hand in for class"]
    expect(console.locator("main li", has_text="extend deadline")).to_contain_text("1970")


@pytest.mark.slow
def test_a_correction_is_graded_again_and_shown_as_a_change(visitor, server):
    require_sandbox()
    create(server, rubric="format = 1\n[runs]\nmarks = 10\n[late]\npenalty = '20%'", games=2, move_time=30)
    server.director.call("POST", "/class-list", params={"assignment": "unit"}, content=CLASS)
    page = visitor(CONSOLE, server.director)
    confirm(page, "Close and grade")
    expect(page.locator("#controls")).to_contain_text("nobody has handed in. To open the assignment again")
    confirm(page, "Release the marks")
    expect_stage(page, "The marks are released")
    follow(page, "Bo Ray")
    press(page, "Hand in for them")
    choose(page, "A file, several, or a zip", "bot.py", FIRST.encode())
    press(page, "Hand in")
    expect(page.locator("#versions")).to_contain_text("active")
    follow(page, "Read version 1")
    expect(page.locator("main")).to_contain_text("legal_moves[0]")

    go(page, CONSOLE)
    expect_stage(page, "The marks are out of date")
    press(page, "Grade again")
    follow(page, "1 mark")
    expect(page.locator("#students tbody .number")).to_have_text([re.compile(r"8\s+was 0\s*they see 0")])
    confirm(page, "Withdraw the marks")
    expect(page.locator("#students")).not_to_contain_text("they see")
    page.locator("summary", has_text="Delete").click()
    page.get_by_label("I understand").check()
    press(page, "Delete the assignment")
    page.wait_for_url("**/console")
    assert server.director.call("GET", "/assignments") == []


@pytest.mark.slow
def test_a_teacher_mends_a_reference_bot_rejects_a_version_and_plays_the_final_again(visitor, server):
    require_sandbox()
    rubric = "format = 1\nmost_games = 2\n[[against]]\nbot = 'mine.py'\nmarks = { '40%' = 10 }"
    create(server, files={"mine.py": BROKEN}, references=["mine.py"], rubric=rubric, games=2, move_time=30)
    ada, bo = server.account("Ada"), server.account("Bo")
    for student, version in [
        (each, hand_in(each, bot)) for each, bot in ((ada, FIRST), (ada, LAST), (bo, LAST))
    ]:
        checked(student, version)
    page = visitor(CONSOLE, server.director)
    expect(page.locator("#warnings")).to_contain_text("reference bot mine.py has failed its check")
    confirm(page, "Close and grade")
    expect_stage(page, "Grading has stopped")
    follow(page, "settings")
    choose(page, "Add bots of your own", "mine.py", FIRST.encode())
    press(page, "Save the settings")
    press(page, "Grade again")
    confirm(page, "Release the marks")
    press(page, "Open the final for people to enter")
    page.wait_for_url("**/console/tournaments/unit-final")
    go(page, CONSOLE)
    press(page, "Start the live final")
    page.wait_for_url("**/wall")
    with refused("wrong_status", "is being played"):
        server.director.call("DELETE", UNIT)
    server.order("cancel", "unit-final")

    go(page, CONSOLE)
    expect(page.get_by_role("button", name="final")).to_have_count(0)
    follow(page, "Ada")
    confirm(page, "Reject")
    expect(page.locator("#versions li", has=page.get_by_text("active", exact=True))).to_contain_text(
        "Version 1"
    )
    follow(page, "Unit")
    press(page, "Play the final again, with the new versions")
    page.wait_for_url("**/wall")
    assert server.show("unit-final")["status"] == "running"


@pytest.mark.slow
def test_the_form_keeps_a_draft_and_saves_only_what_was_changed(visitor, server):
    page = visitor("/console/assignments", server.director)
    page.get_by_label("Name", exact=True).fill("Unit")
    page.locator("#game").select_option("truckin")
    page.get_by_label("Duration").fill("12")
    page.get_by_label("Time zone").fill("Asia/Tokio")
    unfold(page)
    page.get_by_label("Denied imports").fill("numpy, house")
    page.reload()
    unfold(page)
    expect(page.locator("#draft")).to_be_visible()
    choose(page, "Add bots of your own", "mine.py", FIRST.encode())
    expect(page.locator("#rubric-words")).to_contain_text("Against mine.py, 40% earns 10 and 70% earns 20.")
    words = page.locator("#rubric-words li").all_inner_texts()
    press(page, "Create the assignment")
    expect(page.locator(".error")).to_contain_text("Asia/Tokyo")
    page.get_by_label("Time zone").fill("Asia/Tokyo")
    press(page, "Create the assignment")
    follow(page, "Settings")
    before = settings(server)
    assert server.director.call("GET", UNIT)["rubric"] == words
    assert (before["denied"], before["game_settings"]["duration"]) == (["numpy", "house"], 12)

    page.get_by_label("Hand-ins a day").fill("3")
    server.director.call("PATCH", UNIT, json={"settings": {"deadline": "2100-01-01"}})
    press(page, "Save the settings")
    expect(page.locator("#summary")).to_contain_text("1 January 2100, 23:59 (Asia/Tokyo)")
    assert settings(server) | {"deadline": None} == before | {"hand_ins_a_day": 3}
    go(page, "/console/assignments")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")


@pytest.mark.slow
def test_a_name_and_any_game_are_enough(visitor, server):
    page = visitor("/console/assignments", server.director)
    for game in ("classic", "truckin", "goofspiel", "pig"):
        page.get_by_label("Name", exact=True).fill(game)
        page.locator("#game").select_option(game)
        press(page, "Create the assignment")
        expect(page.locator("#marking h2")).to_have_text("Rubric, out of 100")
        go(page, "/console/assignments")


def shown(server, **params):
    return server.director.fetch("GET", CONSOLE, root="", params=params).decode()


@pytest.mark.slow
def test_a_missing_sandbox_is_explained_before_the_first_hand_in(tmp_path):
    with ServerProcess(tmp_path, env=os.environ | {"PATH": str(tmp_path)}) as server:
        create(server)
        warning = r"Nothing that is handed in can run</h2>\s*<p>.*\. Or start .*--trust-submissions"
        assert re.search(warning, shown(server))


@pytest.mark.slow
def test_a_bot_that_passes_its_check_and_fails_on_the_ladder_is_listed(server):
    server.options["workers"] = WorkerOptions(count=1, trust_submissions=True)
    server.restart()
    create(server, references=["random"], move_time=30)
    assert "--trust-submissions" in shown(server)
    flag = server.data.with_name("fail")
    source = FIRST.replace('print("thinking")', f"assert not __import__('os').path.exists({str(flag)!r})")
    for name, each in (("Ada", source), ("Bo", LAST)):
        student = server.account(name)
        assert checked(student, hand_in(student, each))["status"] == "accepted"
    flag.touch()
    server.director.call("POST", f"{UNIT}/resume")
    eventually(lambda: "AssertionError" in shown(server))
    assert re.findall(r"student\?name=(\w+)", shown(server, show="failing")) == ["Ada"]


def test_a_large_class_has_pages_and_can_be_searched(server):
    server.director.call("POST", "/assignments", json={"name": "Unit", "settings": {"game": "classic"}})
    names = "".join(f"s{n},Pupil {n:03}\n" for n in range(130))
    server.director.call("POST", "/class-list", params={"assignment": "unit"}, content=f"ID,Name\n{names}")
    queries = ({}, {"page": 2}, {"name": "129, PUPIL"}, {"show": "failing"})
    assert [shown(server, **each).count("/student?") for each in queries] == [100, 30, 1, 0]
