"""The manual's files, and its Markdown as HTML for the hall's pages under /manual/."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markupsafe import Markup

from crosstable.web.templating import WEB

# A wheel has copies of the repository's files, which pyproject.toml puts there. A checkout has the originals.
_COPIES = WEB.parent / "manual"
_ROOT = _COPIES if _COPIES.is_dir() else WEB.parents[2]
_MARKDOWN = MarkdownIt("js-default")  # With tables, and without raw HTML.
_LINK = re.compile(r"\]\(([\w.][\w./-]*)[#)]")
_CONTENTS = re.compile(r"^#(# The manual\n.*?)^## ", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class ManualPage:
    """`sections` has the anchor and the text of each second-level heading."""

    title: str
    sections: list[tuple[str, str]]
    body: Markup


@cache
def manual_files(root: Path = _ROOT) -> dict[str, bytes]:
    """The README and all that its links lead to, by their paths in the repository.

    They are public, so whatever else a host keeps in a checkout, such as a hall or a solution, is left out.
    """
    files, waiting = {}, ["README.md"]
    while waiting:
        path = waiting.pop()
        if path not in files and (root / path).is_file():
            files[path] = (root / path).read_bytes()
            if path.endswith(".md"):
                waiting += [_target(link, path) for link in _LINK.findall(files[path].decode())]
    return files


def manual_url(path: str) -> str:
    return "/manual/" + ("" if path == "README.md" else path.removeprefix("docs/").removesuffix(".md"))


def manual_text(path: str) -> str:
    return manual_files()[path].decode().replace("\r\n", "\n")  # Git on Windows changes the line ends.


@cache
def manual_page(path: str) -> ManualPage:
    """The README gives only its list of pages, which is the contents page."""
    text = _CONTENTS.findall(manual_text(path))[0] if path == "README.md" else manual_text(path)
    title, _, rest = text.partition("\n")
    tokens, sections = _MARKDOWN.parse(rest), []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(each.content for each in tokens[index + 1].children or ())
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")  # As GitHub makes it.
            token.attrs["id"] = anchor
            if token.tag == "h2":
                sections.append((anchor, words))
        elif token.attrs.pop("style", None) == "text-align:right":  # The pages' policy forbids inline styles.
            token.attrs["class"] = "number"
        for child in token.children or ():
            for key in child.attrs.keys() & {"href", "src"}:
                child.attrs[key] = _resolve(str(child.attrs[key]), path)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What scrolls sideways on a phone must take the focus, for those who scroll by keyboard.
    html = html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')
    return ManualPage(title.removeprefix("# "), sections, Markup(html))


def _resolve(link: str, page: str) -> str:
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    return parts._replace(path=manual_url(_target(parts.path, page))).geturl()


def _target(link: str, page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
