"""Feedback as pages that need no server, in files that are named for their students."""

import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from crosstable.feedback.model import Feedback
from crosstable.text import printable, write_text
from crosstable.web.templating import templates

FOLDER = "feedback"
# In the head of every page, so that one from an earlier run is told from a teacher's own file.
_SIGNATURE = b'<meta name="generator" content="Crosstable feedback">'
_MOST_NAME_BYTES = 80


def feedback_page(feedback: Feedback, nonce: str | None = None) -> str:
    viewer = templates.select_template([f"{feedback.kind}/viewer.html", "viewer.html"]).module
    page = templates.get_template("feedback.html")
    nonce = nonce or secrets.token_urlsafe(16)
    html = page.render(feedback=feedback, viewer=viewer, nonce=nonce, printable=printable)
    # A bot's words may hold half a surrogate pair, which UTF-8 lacks.
    return html.encode(errors="backslashreplace").decode()


def save_feedback(everyone: Iterable[Feedback], league_folder: Path) -> str:
    """Removes the pages of an earlier run, whose marks may be wrong by now. Returns the folder's name."""
    folder = league_folder / FOLDER
    for path in folder.glob("*.html"):
        if path.is_file() and _SIGNATURE in path.read_bytes():
            path.unlink()
    for name, page in feedback_files(everyone):
        write_text(folder / name, page)
    return f"{FOLDER}/"


def feedback_files(everyone: Iterable[Feedback]) -> Iterator[tuple[str, str]]:
    """Each page after its file's name."""
    taken = set[str]()
    for feedback in everyone:
        name = stem = (
            "-".join(filter(None, map(_safe, (feedback.name, feedback.student_id or "")))) or "student"
        )
        number = 1
        while name.casefold() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.casefold())
        yield f"{name}-feedback.html", feedback_page(feedback)


def _safe(words: str) -> str:
    """As part of a file's name, on any system."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", words))
    return re.sub(" +", "-", "".join(kept).strip()).encode()[:_MOST_NAME_BYTES].decode(errors="ignore")
