"""The teacher's report of a graded league, on a phone."""

from crosstable.grading.exports import save_grades
from crosstable.grading.marks import Grades, Part, StudentMark


def test_every_part_and_flag_is_within_the_screen(visitor, tmp_path):
    parts = [Part(title, 10, 20, "Why.") for title in ("Runs", "Against random", "Against greedy", "Rank")]
    flags = ["For rank, place 2 is within sampling error of others."]
    student = StudentMark("a.long.address@example.edu", "Ada Byron", "marked", 40, 80, "", parts, "a.py")
    student.flags = flags
    grades = Grades(
        game="classic", title="Classic", out_of=80, rubric=[], students=[student], unmatched=[], notes=[]
    )
    save_grades(grades, None, tmp_path)
    page = visitor(viewport={"width": 390, "height": 844})
    page.goto((tmp_path / "report.html").as_uri())
    boxes = [each.bounding_box() for each in page.locator(".marks td, .marks .flag").all()]
    assert [box["x"] + box["width"] <= 390 for box in boxes] == [True] * 8
