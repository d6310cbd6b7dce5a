"""The workshop's guide, which is the numbered steps of docs/first-bot.md."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from crosstable.web.manual import manual_text

_STEP = re.compile(r"^## \d+\. ([^\n]+)\n(.*?)^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class GuideStep:
    """Its `text` ends at its first block of Python, which is an `answer`."""

    title: str
    text: Markup
    answer: str


@cache
def guide_steps() -> list[GuideStep]:
    page = manual_text("docs/first-bot.md")
    render = MarkdownIt().render
    return [GuideStep(title, Markup(render(text)), answer) for title, text, answer in _STEP.findall(page)]
