"""What to say when an optional dependency is missing."""

import sys
from importlib.metadata import requires
from importlib.util import find_spec

from crosstable.text import as_typed


def advice(extra: str) -> str:
    """The end of a sentence about what needs the extra.

    The command names the extra's packages, since an index's "crosstable" would be somebody else's; and this
    Python, since its environment need not be active. One that uv made has no pip.
    """
    declared = (line.partition(";") for line in requires("crosstable") or ())
    packages = [package.strip() for package, _, marker in declared if extra in marker]
    install = (
        [sys.executable, "-m", "pip", "install"]
        if find_spec("pip")
        else ["uv", "pip", "install", "--python", sys.executable]
    )
    return f"needs the extra {extra!r}; install it with: {as_typed([*install, *packages])}"
