"""The templates, for the server's pages and for pages that need no server."""

import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from crosstable.text import EVENT_KINDS, counted, listed, one_line

WEB = Path(__file__).parent


def points(value: float) -> str:
    whole, rest = divmod(value, 1)
    fraction = {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(rest)
    return f"{int(whole) or ''}{fraction}" if fraction else f"{value:g}"


def moment(seconds: float) -> Markup:
    """In UTC, until times.js rewrites it in the reader's zone."""
    at = datetime.fromtimestamp(seconds, UTC)
    time = f'<time datetime="{at:%Y-%m-%dT%H:%M:%SZ}">{at:%Y-%m-%d %H:%M} UTC</time>'
    return Markup(f"<local-time>{time}</local-time>")


@cache
def inline(*files: str) -> Markup:
    """Our own style sheets, or modules that are listed after those they import, as one text."""
    source = "\n".join((WEB / "static" / file).read_text(encoding="utf-8") for file in files)
    return Markup(re.sub(r"^import [^;]*;$|^export ", "", source, flags=re.MULTILINE))


templates = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.policies["json.dumps_kwargs"] = {"default": vars, "separators": (",", ":")}


def self_contained_policy(nonce: str) -> str:
    """The Content-Security-Policy of a page that has its styles and scripts inside, and fetches nothing."""
    return f"default-src 'none'; img-src data:; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'"


templates.globals.update(
    inline=inline,
    counted=counted,
    listed=listed,
    event_kinds=EVENT_KINDS,
    self_contained_policy=self_contained_policy,
)
templates.filters.update(
    points=points,
    one_line=one_line,
    quoted=lambda text: quote(text, safe=""),
    moment=moment,
)
