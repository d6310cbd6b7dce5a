"""JavaScript for Node, as CommonJS or as modules."""

import json
import posixpath
import re
from typing import Any

from crosstable.players.languages.base import Language, Recipe, as_argument, beside, decoded, is_test

_PACKAGE = "package.json"
_RELATIVE_PATH = re.compile(r"""(?:require|import|from)\s*+\(?\s*+["'`](\.\.?/[^"'`\n]*)""")
_MODULE_SYNTAX = re.compile(r"""^[ \t]*(?:import(?:\s+\w|\s*[{*"'])|export[\s{])""", re.MULTILINE)


class JavaScript(Language):
    """The JavaScript language, run by Node."""

    title = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    starter = "bot.js"

    def entry_points(self) -> list[str]:
        """The one that a package.json names, or else those that only tests import."""
        packages = [name for name in self.sources.files if posixpath.basename(name) == _PACKAGE]
        named = [beside(name, str(self._package(name).get("main"))) for name in packages]
        imported = {each for name in self.names if not is_test(name) for each in self.uses(name)}
        tops = [name for name in self.names if name not in imported]
        return [name for name in named if name in self.names] or tops or self.names

    def uses(self, name: str) -> list[str]:
        paths = [beside(name, each) for each in _RELATIVE_PATH.findall(self.sources.text(name))]
        endings = ("", ".js", ".json", "/index.js")
        return [found for path in paths for each in endings if (found := path + each) in self.sources.files]

    def recipe(self, main: str, megabytes: int) -> Recipe:
        # Before version 22, Node takes a .js file for a module only if a package.json says so.
        first = next((name for name in self.program(main) if name.endswith(".js")), None)
        is_module = first and _MODULE_SYNTAX.search(self.sources.text(first))
        package = {"type": "module" if is_module else "commonjs"} | self._package(_PACKAGE)
        files = {**self.sources.files, _PACKAGE: json.dumps(package).encode()}
        return Recipe(files, (("node", "--check", as_argument(main)),), ("node", as_argument(main)))

    def _package(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(decoded(self.sources.files[name])))
        except (KeyError, ValueError, TypeError, RecursionError):
            return {}
