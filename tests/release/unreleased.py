"""Lists what has become public since the last release: python -m tests.release.unreleased"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.releases import RELEASES
from tests.release.surface import from_text, surface, to_text
from tests.support.servers import LocalServer

UNRELEASED = Path(__file__).with_name("unreleased.txt")


def listing_of(release):
    return from_text((release / "public.txt").read_text(encoding="utf-8"))


def additions(hall):
    """Each new name with all its words, and each released one with its new words."""
    released = listing_of(RELEASES[-1])
    new = {
        name: [word for word in words if word not in released.get(name, ())]
        for name, words in surface(hall).items()
    }
    return {name: words for name, words in new.items() if words or name not in released}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, LocalServer(Path(scratch)) as server:
        UNRELEASED.write_text(to_text(additions(server.hall)), encoding="utf-8")
