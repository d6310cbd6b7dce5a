"""The names of players, tournaments and rooms."""

import re
import unicodedata

from crosstable.errors import RefusedError

MAX_NAME = 32


def clean_name(typed: str, longest: int = MAX_NAME) -> str:
    """The name with its spacing tidied. Raises RefusedError for one that cannot be shown."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > longest:
        raise RefusedError("bad_name", f"A name can have at most {longest} characters.")
    # Persian and several Indian scripts cannot be spelt without the two joiners.
    if not re.sub("[\u200c\u200d]", "", name).isprintable():
        raise RefusedError("bad_name", "A name cannot have invisible or control characters.")
    if not any(character.isalnum() for character in name):
        raise RefusedError("bad_name", "A name needs at least one letter or digit.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, width or spacing."""
    return re.sub(r"[\s\u200c\u200d]", "", unicodedata.normalize("NFKC", name).casefold())


def slug(name: str) -> str:
    """Lower-case ASCII letters, digits and hyphens, for addresses. May be empty."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower().replace("'", ""))[:40].strip("-")


def room_code(typed: str) -> str:
    """The same however its case and spacing were typed."""
    code = "-".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if not re.fullmatch(r"[\w-]{1,40}", code):
        raise RefusedError("bad_room", "A room's code is 1 to 40 letters, digits and hyphens.")
    return code
