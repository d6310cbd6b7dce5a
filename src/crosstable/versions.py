"""The one answer to a file that another release wrote."""

from crosstable.errors import CrosstableError


def check_version(source: object, found: object, known: int) -> None:
    """`source` begins the sentence, as a path or "It" does."""
    if found != known:
        advice = ", so upgrade it" if isinstance(found, int) and found > known else ""
        stated = "no version" if found is None else f"version {found!r:.40}"
        raise CrosstableError(f"{source} has {stated}; this Crosstable reads version {known}{advice}.")
