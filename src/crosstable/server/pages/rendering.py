"""The two kinds of page that the server makes from templates."""

import secrets
from collections.abc import Callable
from typing import Any

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from crosstable.server.guards import CONFINEMENT
from crosstable.web.templating import self_contained_policy, templates


def qr_code(text: str) -> Markup:
    return Markup(
        segno.make(text).svg_inline(border=2, light="#fff", omitsize=True, svgclass="qr", title=text)
    )


templates.globals.update(qr_code=qr_code)


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    common = {
        "path": request.url.path,
        "status": status,
        "account": getattr(request.state, "account", None),
        "why_out": getattr(request.state, "why_out", None),
        "hall": request.app.state.hall,
    }
    return HTMLResponse(templates.get_template(template).render(common | context), status)


def standalone(template: str, **context: Any) -> HTMLResponse:
    """A page with its styles and scripts inside, which still works once it is saved."""
    return self_contained(lambda nonce: templates.get_template(template).render(context, nonce=nonce))


def self_contained(render: Callable[[str], str]) -> HTMLResponse:
    """`render` is given the nonce for the page's styles and scripts."""
    html = render(nonce := secrets.token_urlsafe(16))
    return HTMLResponse(
        html, headers={"Content-Security-Policy": f"{self_contained_policy(nonce)}; {CONFINEMENT}"}
    )
