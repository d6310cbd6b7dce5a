"""The manual holds together."""

import re
from pathlib import Path

import pytest

from crosstable.web.templating import WEB
from tests.cli.in_process import crosstable
from tests.test_examples import blocks

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = ["run-a-lesson", "run-a-unit", "write-a-bot"]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file if file else page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} - {file for file, _ in links(PAGES[0])} == set()


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/-]+/(?:[\w-]+\.\w+)?)`", prose(ROOT / "docs" / "architecture.md"))
    homes = (ROOT, ROOT / "src" / "crosstable", ROOT / "src" / "crosstable" / "server")
    assert named
    assert [name for name in named if not any((home / name).exists() for home in homes)] == []


@pytest.mark.parametrize("guide", GUIDES)
def test_the_buttons_that_a_guide_names_exist(guide):
    files = [*WEB.glob("templates/**/*.html"), *WEB.glob("static/*.js")]
    pages = "".join(path.read_text(encoding="utf-8") for path in files)
    labels = re.findall(r"\*\*(.+?)\*\*", prose(ROOT / "docs" / f"{guide}.md"))
    assert labels
    assert [label for label in labels if not re.search(f'[>"] *{re.escape(label)}', pages)] == []


def test_no_template_runs_two_optional_sentences_together():
    """Jinja drops the line break after a tag, so the space must be written."""
    joined = re.compile(r"(\.|</a>)\{% endif %\}\n *\{% if [^%]*%\}[A-Z]")
    pages = WEB.glob("templates/**/*.html")
    assert [each.name for each in pages if joined.search(each.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("guide", GUIDES[:2])
def test_a_teachers_guide_gives_real_commands(guide, tmp_path):
    """They would listen on the network, so `--help` stops each once its options have been read."""
    commands = re.findall(r"^crosstable (.+)", "".join(blocks(guide, "sh")), re.MULTILINE)
    assert commands
    for command in commands:
        crosstable(tmp_path, *command.split(), "--help")
