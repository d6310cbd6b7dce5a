"""Templates, and the two kinds of page made from them."""

import re
import secrets
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from crosstable.games.truckin.commentary import dollars
from crosstable.server.guards import CONFINEMENT
from crosstable.text import counted

WEB = Path(__file__).parent.parent / "web"


def qr_code(text: str) -> Markup:
    return Markup(
        segno.make(text).svg_inline(border=2, light="#fff", omitsize=True, svgclass="qr", title=text)
    )


def points(value: float) -> str:
    whole, rest = divmod(value, 1)
    fraction = {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(rest)
    return f"{int(whole) or ''}{fraction}" if fraction else f"{value:g}"


@cache
def inline(*files: str) -> Markup:
    """Our own style sheets, or modules that are listed after those they import, as one text."""
    source = "\n".join((WEB / "static" / file).read_text(encoding="utf-8") for file in files)
    return Markup(re.sub(r"^import [^;]*;$|^export ", "", source, flags=re.MULTILINE))


_templates = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.policies["json.dumps_kwargs"] = {"default": vars, "separators": (",", ":")}
_templates.globals.update(qr_code=qr_code, inline=inline, counted=counted)
_templates.filters.update(
    points=points,
    dollars=dollars,
    quoted=lambda text: quote(text, safe=""),
    moment=lambda seconds: datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M"),
)


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    common = {
        "path": request.url.path,
        "status": status,
        "account": getattr(request.state, "account", None),
        "why_out": getattr(request.state, "why_out", None),
        "hall": request.app.state.hall,
    }
    return HTMLResponse(_templates.get_template(template).render(common | context), status)


def standalone(template: str, **context: Any) -> HTMLResponse:
    """A page with its styles and scripts inside, which still works once it is saved."""
    nonce = secrets.token_urlsafe(16)
    own = f"'nonce-{nonce}'"
    policy = f"default-src 'none'; img-src data:; style-src {own}; script-src {own}; {CONFINEMENT}"
    html = _templates.get_template(template).render(context, nonce=nonce)
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})
