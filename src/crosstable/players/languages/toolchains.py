"""The compilers and runtimes that bots need of this machine."""

import shutil

from crosstable.errors import CrosstableError
from crosstable.players.languages.base import Recipe
from crosstable.sandbox.layout import environment

# What provides each program, and Debian's name for that package.
_PACKAGES = {
    **dict.fromkeys(("java", "javac", "jar"), ("a Java Development Kit", "default-jdk-headless")),
    **dict.fromkeys(("cc", "gcc"), ("a C compiler", "gcc libc6-dev")),
    **dict.fromkeys(("c++", "g++"), ("a C++ compiler", "g++")),
    **dict.fromkeys(("clang", "clang++"), ("Clang", "clang")),
    **dict.fromkeys(("cargo", "rustc"), ("Rust", "cargo")),
    "node": ("Node.js", "nodejs"),
    "go": ("Go", "golang-go"),
    "kotlinc": ("Kotlin", "kotlin"),
    "lua": ("Lua", "lua5.4"),
    "php": ("PHP", "php-cli"),
    "Rscript": ("R", "r-base-core"),
    "mvn": ("Maven", "maven"),
    **{name: (name, name) for name in ("make", "cmake", "ruby", "perl", "ghc", "ocaml", "racket", "scala")},
    **{name: (name, "") for name in ("dotnet", "deno", "bun", "julia", "swiftc", "zig", "dart")},
}


def locate(program: str, sandbox: bool) -> str | None:
    """The sandbox has a search path of its own."""
    return shutil.which(program, path=environment()["PATH"] if sandbox else None)


def check_programs(owner: str, recipe: Recipe, sandbox: bool) -> str | None:
    """Raises CrosstableError if this machine lacks a known tool that the recipe names.

    Any other missing name may be a slip of the pen, which must not stop a league. It is returned.
    """
    where = "under /usr, where the sandbox looks" if sandbox else "on this machine"
    for program, *_ in (*recipe.build, recipe.run):
        if "/" in program or locate(program, sandbox):
            continue
        if program not in _PACKAGES:
            return program
        raise CrosstableError(f"{owner} needs {program}, which is not {where}; {advice(program)}.")
    return None


def advice(program: str) -> str:
    tool, package = _PACKAGES[program]
    return f"install {tool}" + f" (on Debian or Ubuntu: apt install {package})" * bool(package)
