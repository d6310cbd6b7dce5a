"""What a sandbox shows of this machine, and where a bot finds its own things."""

import sys
from functools import cache
from pathlib import Path

# The only place that can be written. The bot's folder is in it.
SCRATCH = "/tmp"
BOT_FOLDER = f"{SCRATCH}/bot"
_PACKAGE = Path(__file__).parents[1]
# Never a whole prefix: /usr/src and a virtual environment's own folder may hold a hall or submissions.
_UNDER_A_PREFIX = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "pyvenv.cfg")
_IN_ETC = ("ld.so.cache", "alternatives", "localtime", "java", "java-*", "python3*", "crypto-policies")


def package_folders() -> list[str]:
    return [each for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]


def module_folders() -> list[str]:
    """Where a sandboxed bot's Python finds whatever is not in the standard library."""
    return [*package_folders(), str(_PACKAGE.parent)]


@cache
def shown_paths() -> tuple[Path, ...]:
    """All that a bot can read of this machine. None is within another."""
    real_python = Path(sys.executable).resolve().parents[1]
    prefixes = ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, real_python)
    paths = {
        *(Path(prefix, name) for prefix in prefixes for name in _UNDER_A_PREFIX),
        *(path for pattern in _IN_ETC for path in Path("/etc").glob(pattern)),
        *map(Path, package_folders()),
        _PACKAGE,
    }
    paths = {path for path in paths if path.exists()}
    # A virtual environment's Python may be a link to a link in a folder such as ~/.local/bin.
    program = Path(sys.executable)
    while program.is_symlink():
        paths.add(program := Path(program.parent, program.readlink()))
    paths = {path for path in paths if ".." not in path.parts}
    return tuple(sorted(path for path in paths if paths.isdisjoint(path.parents)))


def is_shown(path: Path) -> bool:
    return all(any(map(each.is_relative_to, shown_paths())) for each in (path, path.resolve()))


def environment() -> dict[str, str]:
    """Nothing in it comes from the runner's."""
    elsewhere = [each for each in package_folders() if not Path(each).is_relative_to(sys.prefix)]
    return {
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": SCRATCH,
        "USER": "bot",
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        **({"PYTHONPATH": ":".join(elsewhere)} if elsewhere else {}),
    }
