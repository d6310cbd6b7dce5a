"""The global generators of `random` and NumPy, which bots use whatever they are told."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_NUMPY = "numpy.random"


class _NumPySeeder:
    """An import hook, since a bot may draw from NumPy on the line after it imports it."""

    seed = 0

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _NUMPY else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_seed(module: ModuleType) -> None:
                run(module)
                module.seed(self.seed)

            vars(spec.loader)["exec_module"] = run_and_seed
        return spec


_seeder = _NumPySeeder()


def seed_globals(seed: int | None) -> None:
    """With None they are left to the bot, as in a game that nobody can repeat."""
    if seed is None:
        return
    random.seed(seed)
    _seeder.seed = seed % 2**32
    if numpy_random := sys.modules.get(_NUMPY):
        numpy_random.seed(_seeder.seed)
    elif _seeder not in sys.meta_path:
        sys.meta_path.insert(0, _seeder)
