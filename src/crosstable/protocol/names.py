"""The names of players, tournaments and rooms."""

# ruff: noqa: RUF001 (the look-alikes are meant)

import re
import unicodedata
from functools import lru_cache

from crosstable.errors import RefusedError

MAX_NAME = 32
MAX_SLUG = 40

# Unicode counts these as letters or symbols, but they are drawn as spaces.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# Marks that are drawn as nothing, and letters that are drawn as punctuation.
_SLIGHT = re.compile(
    "[\u02b9-\u02ff\u0307\u034f\u0640\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Lower-case letters and digits that pass for a Latin letter, in one case or the other.
_TWINS = {
    "a": "аαɑ",
    "b": "вβ",
    "c": "с",
    "d": "ԁ",
    "e": "еε",
    "g": "ɡ",
    "h": "нһη",
    "i": "l1іӏιıǀ",
    "j": "јϳ",
    "k": "кκ",
    "m": "мμ",
    "n": "ν",
    "o": "0оοօ",
    "p": "рρ",
    "q": "ԛ",
    "s": "ѕ",
    "t": "тτ",
    "w": "ԝ",
    "x": "хχ",
    "y": "уүυ",
    "z": "ζ",
}
_AS_LATIN = {ord(twin): latin for latin, twins in _TWINS.items() for twin in twins}
# Among Latin letters these pass for others than their capitals do.
_AMONG_LATIN = str.maketrans("νηυγ", "vnuy")


def clean_name(typed: str, longest: int = MAX_NAME) -> str:
    """The name with its spacing tidied. Raises RefusedError for one that cannot be shown."""
    name = " ".join(unicodedata.normalize("NFC", _BLANKS.sub(" ", typed)).split())
    if len(name) > longest:
        raise RefusedError("bad_name", f"A name can have at most {longest} characters.")
    # Persian and several Indian scripts cannot be spelt without the two joiners.
    if not re.sub("[\u200c\u200d]", "", name).isprintable():
        raise RefusedError("bad_name", "A name cannot have invisible or control characters.")
    if not any(character.isalnum() for character in likeness(name)):
        raise RefusedError("bad_name", "A name needs at least one letter or digit.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, width or spacing."""
    return re.sub(r"[\s\u200c\u200d]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)  # A new guest's name is compared with every other guest's.
def likeness(name: str) -> str:
    """The same for names that could pass for each other. Accents tell names apart; punctuation does not."""
    if re.search("[A-Za-z]", name):
        name = name.translate(_AMONG_LATIN)
    spelt = _SLIGHT.sub("", unicodedata.normalize("NFD", name_key(_BLANKS.sub("", name))))
    return "".join(each for each in spelt if unicodedata.category(each)[0] in "LMN").translate(_AS_LATIN)


def slug(name: str) -> str:
    """Lower-case ASCII letters, digits and hyphens, for addresses. May be empty."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower().replace("'", ""))[:MAX_SLUG].strip("-")


def slug_loses_letters(name: str) -> bool:
    return any(each.isalnum() and not each.isascii() for each in unicodedata.normalize("NFKD", name))


def hyphenated(typed: str) -> str:
    """In lower case, with a hyphen for each run of spaces."""
    return "-".join(unicodedata.normalize("NFKC", _BLANKS.sub(" ", typed)).casefold().split())


def room_code(typed: str) -> str:
    """The same however its case and spacing were typed."""
    code = hyphenated(typed)
    if not re.fullmatch(r"[\w-]{1,40}", code):
        raise RefusedError("bad_room", "A room's code is 1 to 40 letters, digits and hyphens.")
    return code
