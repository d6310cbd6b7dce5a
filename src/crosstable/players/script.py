"""Running a bot's file as `python bot.py` would in its folder, except that `__name__` is not "__main__".

This takes over the interpreter: its working folder, `sys.path`, `sys.argv` and `__main__`.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from crosstable.games.source import PREFIX, read_source, run_source
from crosstable.players.bot_files import imports_in

# A string, or the folder with which a formatted one begins.
_PATHS = re.compile(r"""(?=["']([^"'\n{%]+?)(?:["']|(?<=/)[^"'/\n]*[{%]))""")
# What multiprocessing calls a script that it loads without running it as a program.
_NAMELESS = "__mp_main__"


def run_as_script(path: Path, *, prefers_own_folder: bool) -> ModuleType:
    """Raises CrosstableError.

    The module is both `__main__` and what `import` finds under the file's name. So a pickle of its classes
    loads wherever it was made, and multiprocessing finds its functions.
    """
    source, file = read_source(path), path.absolute()
    folder, text = file.resolve().parent, source.decode(errors="replace")
    is_name_free = file.stem not in sys.modules and not PathFinder.find_spec(file.stem, _path_without(folder))
    # A bot called numpy.py must not hide the library that it imports.
    sys.path.insert(0 if is_name_free else len(sys.path), str(folder))
    helpers = {name for name in imports_in(source) if (folder / f"{name}.py").is_file()} - {file.stem}
    # One called select.py is not to lose to a module that only we have loaded. random.py is another bot.
    for name in helpers - {"random", "crosstable"}:
        sys.modules.pop(name, None)
    text += "".join(read_source(folder / f"{name}.py").decode(errors="replace") for name in helpers)
    if _belongs_in(file.parent, text, by_default=prefers_own_folder):
        os.chdir(file.parent)
    sys.argv = [file.name if Path.cwd().samefile(file.parent) else str(path)]
    module = ModuleType(file.stem if is_name_free and "." not in file.stem else _NAMELESS)
    module.__file__ = str(file)
    sys.modules["__main__"] = module
    sys.meta_path.append(_FormerNames(module))
    run_source(module, source, path)
    return module


@contextmanager
def restoring_interpreter() -> Iterator[None]:
    """Undoes `run_as_script`, and forgets the script's own modules."""
    path, finders, argv, modules = sys.path[:], sys.meta_path[:], sys.argv, dict(sys.modules)
    try:
        with chdir(Path.cwd()):
            yield
    finally:
        if script := getattr(sys.modules["__main__"], "__file__", None):
            beside = Path(script).parent
            for name in sys.modules.keys() - modules.keys():
                top = name.partition(".")[0]
                if (beside / top).is_dir() or (beside / f"{top}.py").is_file() or top == _NAMELESS:
                    del sys.modules[name]
        sys.modules.update(modules)
        sys.path[:], sys.meta_path[:], sys.argv = path, finders, argv


def _path_without(folder: Path) -> list[str]:
    return [each for each in sys.path if Path(each).resolve() != folder]


def _belongs_in(own: Path, text: str, *, by_default: bool) -> bool:
    """Whether to change to its own folder, judging by where the files are that its source names.

    1.0.0 ran every bot in the current folder, so one that names a file found only from there stays.
    """
    names = set(_PATHS.findall(text))
    here, beside = ({name for name in names if _exists(folder / name)} for folder in (Path(), own))
    # A bare word may match a folder by chance, as when a bot is named for its own.
    if any("/" in name or Path(name).is_file() for name in here - beside):
        return False
    return bool(beside - here) or (by_default and not here - beside)


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path raises for a string that is too long.


class _FormerNames:
    """An import hook for pickles that name a bot's or a game's module by a hash of the path it once had."""

    def __init__(self, script: ModuleType) -> None:
        self._script = script

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(PREFIX) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._find

    def _find(self, name: str) -> object:
        games = (module for key, module in list(sys.modules.items()) if key.startswith(PREFIX))
        for module in (self._script, *games):
            if name in vars(module) and not name.startswith("__"):
                return vars(module)[name]
        raise AttributeError(name)
