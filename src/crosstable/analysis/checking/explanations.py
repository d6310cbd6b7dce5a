"""A fault in one sentence, for someone who is writing their first bot."""

import re
import sys
from contextlib import suppress

from crosstable.errors import IllegalMoveError
from crosstable.games.moves import Move, choose_move

_WHERE_MODULES_ARE = (
    "a browser has only Python's standard library, crosstable and your own files."
    if sys.platform == "emscripten"
    else "install it where Crosstable is installed, or put it beside your bot."
)
_SLOWER = " Python is slower in a browser than in the hall." if sys.platform == "emscripten" else ""
# The first pattern that is found in a fault's detail explains it. Groups fill the braces.
_CRASHES = {
    r"It does not compile": "Your program does not compile; mend the first error that the compiler names.",
    r"must define (\w+)": "Your class has no method called {}; check its spelling and its indentation.",
    r"ask_move\(\) (?:takes|missing)": "Write the method as def ask_move(self, state, legal_moves), with "
    "those three parameters.",
    r"take_turn\(\) (?:takes|missing)": "Write the method as def take_turn(self), with no other parameter.",
    r"__init__\(\) missing": "Your class is created with no arguments, so give those of __init__ defaults.",
    r"(tell_\w+|stop)\(\) (?:takes|missing)": "Your {} has other parameters than the one in Player.",
    r"property '(\w+)' of '\w+' object has no setter": "self.{} belongs to Crosstable, so give your own "
    "attribute another name.",
    r"self\.(\w+) is not available: this \w+ is not in a game": "self.{} exists only during a game, so do "
    "not use it in __init__.",
    r"self\.position is not available: \S+ hides": "This game has secrets, so there is no self.position; "
    "read state, or look ahead from self.sample().",
    r"string indices must be integers, not 'str'": "In this game state is a string of cells; if your bot is "
    "for another, name that with --game.",
    r"'dict' object has no attribute": 'In this game state is a dict, so read it as in state["seat"].',
    r"name '(Player|Trucker)' is not defined": "Import {} at the top of the file, as the examples do.",
    r"no subclass of (\w+)": "The file needs a class that extends {0}, as in class Mine({0}).",
    r"; pick one, as in (.+)\.": "The file has several bots, so name one, as in {}.",
    r"SyntaxError|IndentationError|TabError": "Python cannot read the file; mend the line that it names.",
    r"No module named '([\w.]+)'": "There is no module {}; " + _WHERE_MODULES_ARE,
    r"([\w.]+) is not allowed here: bots": "Bots may not import {} here, so do without it.",
    r"EOFError: EOF when reading": "A bot has no keyboard, so it cannot call input().",
    r"BdbQuit": "A bot has no keyboard here, so a breakpoint works only under crosstable debug.",
    r"'str' object does not support item assignment": "state is a string and cannot be changed; look ahead "
    "with self.position.play(move), or copy it with list(state).",
    r"'tuple' object (?:has no attribute '(?:remove|pop|sort|append)'|does not support item)": "A tuple, "
    "such as legal_moves, cannot be changed; copy it with list(...) first.",
    r"string indices must be integers|string index out of range": "state is one flat string, row after row, "
    "so index it with the number of one cell on the board.",
    r"Cannot choose from an empty sequence": "Your bot chose at random from an empty list; fall back on "
    "legal_moves, as in choice(good or legal_moves).",
    r"IllegalMoveError": "Your bot looked ahead with a move that is not legal in that position.",
    r"RecursionError": "A function keeps calling itself and never reaches a case that returns.",
    r"MemoryError": "Your bot asked for more memory than it is allowed.",
    r"SystemExit|exited with status 0": "Your bot ended its own process, but it must stay until it is told "
    "to go.",
    r"It wrote no hello|which is no hello": "Your program must first write a hello line, and flush it.",
    r"which is no request": "Your program must answer with a request in JSON, which names the turn.",
    r"not valid JSON|An answer looks like|of its .turn|other turns|There is no type|^In \w+, ": "Your "
    "program wrote a message that the referee cannot take; crosstable schema lines describes them.",
    r"exited with status|ended by the signal": "Your bot's process died; what it printed last may say why.",
    r"answer could not be read": "Your bot wrote to a file descriptor that it had not opened, and spoilt its "
    "answer.",
    r"did not start within": "Your bot took too long to get ready; look for a loop, or slow work, before "
    "its first move.",
    r"did not move within": "Your bot did not answer in time; look for a loop that never ends, or search "
    "less deeply." + _SLOWER,
    r"did not stop within": "Your bot took too long over the end of the game.",
}
BROKE_DOWN = "Your bot broke down."


def explain_crash(detail: str) -> str:
    for pattern, sentence in _CRASHES.items():
        if found := re.search(pattern, detail):
            return sentence.format(*found.groups())
    if found := re.search(r"(\w+Error|\w*Exception)\b.*\(([^()]+, line \d+)\)", detail, re.DOTALL):
        return f"Your bot raised {found[1]} in {found[2]}."
    return BROKE_DOWN


def explain_answer(answer: str, legal_moves: tuple[Move, ...], printed: str) -> str | None:
    """For what is no move in any game."""
    if answer == "None":
        with suppress(IllegalMoveError):
            choose_move(printed.strip().rpartition("\n")[2], legal_moves)
            return "ask_move printed its move and returned nothing; write return where it has print."
        return "ask_move returned nothing; every path through it must end in a return with a move."
    if answer.startswith(("(", "[", "array(", "{")):
        example = repr(legal_moves[0])
        return f"Your bot answered with a collection, {answer}; return just one move, such as {example}."
    if re.fullmatch(r"(np\.float\d+\()?-?\d+\.\d+\)?", answer):
        return f"Your bot answered {answer}, which is not a whole number; divide with //, or use int(...)."
    if answer.startswith(("<coroutine", "<generator")):
        return "ask_move must be a plain method that returns a move, with neither async nor yield."
    return None
