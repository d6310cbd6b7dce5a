from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli.output import say
from crosstable.errors import CrosstableError
from crosstable.text import as_typed, suggestion

_STARTERS = {"python": "bot.py", "javascript": "bot.js", "java": "Bot.java", "c": "bot.c", "cpp": "bot.cpp"}
_SPELLINGS = {
    **dict.fromkeys(("py", "python3"), "python"),
    **dict.fromkeys(("js", "node", "nodejs"), "javascript"),
    **dict.fromkeys(("c++", "cxx", "cplusplus"), "cpp"),
}


def new(
    language: Annotated[str, typer.Argument(help="python, javascript, java, c or cpp.", metavar="LANGUAGE")],
    folder: Annotated[
        Path, typer.Argument(help="Where to write it.  [default: here]", metavar="FOLDER", show_default=False)
    ] = Path(),
) -> None:
    """Write a starter bot, with one function left for you.

    For example: crosstable new java
    """
    from crosstable.players.languages.builds import starter
    from crosstable.players.languages.recognition import is_built, recipe_for
    from crosstable.players.languages.toolchains import check_programs
    from crosstable.players.limits import DEFAULT_LIMITS

    word = "".join(language.lower().replace(".", " ").split())
    if (name := _STARTERS.get(_SPELLINGS.get(word, word))) is None:
        raise CrosstableError(f"There is no starter bot in {language!r:.40}; {suggestion(word, _STARTERS)}")
    path = folder / name
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(starter(name))
    except FileExistsError:
        raise CrosstableError(
            f"{path} exists already and was left as it is; name another folder after the language."
        ) from None
    say(f"Wrote {path}. Your part is the function marked WRITE THIS FUNCTION. It plays already:\n")
    say(f"  {as_typed(['crosstable', 'play', 'classic', str(path), 'random'])}")
    say(f"  {as_typed(['crosstable', 'check', str(path), '--game', 'gravity'])}")
    if is_built(name):
        try:
            check_programs(name, recipe_for(name, {name: starter(name)}, DEFAULT_LIMITS.megabytes), False)
        except CrosstableError as lack:
            say(f"\n{lack}")
