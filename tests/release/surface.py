"""Every public name, command, route, message and stored event, each with what it takes.

A word that ends in ? may be left out by whoever calls, and one that begins with a number goes in that place.
"""

import dataclasses
import hashlib
import inspect
import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args, get_origin, get_type_hints

import typer.main
from fastapi.routing import iter_route_contexts

import crosstable
from crosstable import Game, Learner, LocalMatch, Player, cli, load_game
from crosstable.games.base import BaseGame
from crosstable.games.board import Board
from crosstable.games.board_rules import BoardRules
from crosstable.games.grid.definition import Definition
from crosstable.games.registry import game_names
from crosstable.games.spec import GameSpec
from crosstable.games.truckin import figures, view, world
from crosstable.games.truckin.rules import TruckinRules
from crosstable.games.truckin.settings import Settings as TruckinSettings
from crosstable.players.house import HOUSE_BOTS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol import messages
from crosstable.referee.events import MATCH_EVENTS, Seat
from crosstable.referee.values import fingerprint
from crosstable.server.app import create_app
from crosstable.server.cluster import envelopes
from crosstable.tournaments.events import RUN_EVENTS, Entrant, TableDraw
from crosstable.tournaments.settings import Settings
from crosstable.truckin import Trucker, Truckin
from tests.cli.in_process import run
from tests.players.processes import EXAMPLES, PATIENT_OPTIONS

MODULES = (
    "crosstable",
    "crosstable.search",
    "crosstable.truckin",
    "crosstable.pettingzoo",
    "crosstable.picture",
)

# Objects that are handed out, of which only what the manual names is public.
HANDED_OUT = {
    Board: "size columns rows layers k cells blocked lines lines_through beside touching draw",
    GameSpec: "name version size definition",
    world.World: "stops stop trucks bandits settings clock",
    world.Stop: "number sign kind goods quantity ratio",
    world.Truck: "driver truck_type stop cash fuel max_move cargo weight volume model can_buy can_sell",
    world.Lot: "goods quantity ratio sound fragility lifetime",
    world.Bandit: "name stop forward",
    figures.Model: "max_dist fuel_per_stop tank max_weight max_volume",
    figures.Goods: "kinds price weight volume fragility lifetime",
}


# Public classes whose objects only Crosstable makes.
NOT_CALLED = ("Position", "State", "Record", "Solution")
# A game's members that the manual keeps for Crosstable's own use.
OUR_OWN = {
    "kind",
    "configured",
    "matching",
    "offered",
    "spec_for",
    "has_openings",
    "heats_only",
    "score_unit",
}
# The members of `Truckin` that the manual names. It inherits the rest.
OF_TRUCKIN = {"from_world", "name", "title", "rules", "version"}


def surface(hall):
    app = create_app(hall)
    commands = _commands(typer.main.get_command(cli.app))
    parts = (_python(), commands, _routes(app), _messages(), _settings(), _logs(), _codes(), _reports())
    return {name: list(takes) for part in parts for name, takes in part}


def to_text(listing):
    return "".join(f"{name}: {' '.join(takes)}".rstrip() + "\n" for name, takes in sorted(listing.items()))


def from_text(text):
    return {name: takes.split() for name, _, takes in (line.partition(":") for line in text.splitlines())}


def _word(name, *, needed, place=None):
    return f"{'' if place is None else f'{place}='}{name}{'' if needed else '?'}"


def _arguments(function):
    yield "()"
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(given, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield "*?" if each.kind is each.VAR_POSITIONAL else "**?"
        elif not each.name.startswith("_"):
            by_name = each.kind is each.KEYWORD_ONLY
            yield _word(each.name, needed=each.default is each.empty, place=None if by_name else place)


def _python():
    game, match = Game("plain", rules="Classic."), LocalMatch("classic", ["random", "random"])
    examples = [
        game,
        game.board,
        game.start(),
        match,
        match.play_out(),
        Player(),
        Learner(),
        Trucker(),
        Truckin(),
    ]
    example_of = {type(each): each for each in examples}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing, label = getattr(module, name), f"python {module.__name__}.{name}"
            if inspect.ismodule(thing):  # It is among MODULES itself.
                continue
            if not inspect.isclass(thing) or issubclass(thing, Exception):
                yield label, _arguments(thing) if inspect.isfunction(inspect.unwrap(thing)) else ()
            else:
                yield label, () if name in NOT_CALLED else _arguments(thing)
                yield from _members(label, thing, example_of.get(thing, thing))
    for kind, public in HANDED_OUT.items():
        for label, takes in _members(f"python {kind.__name__}", kind, example_of.get(kind, kind)):
            if label.rpartition(".")[2] in public.split():
                yield label, takes


def _members(label, kind, example):
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    names = {*dir(example), *fields} - (OUR_OWN if issubclass(kind, BaseGame) else set())
    for name in names & OF_TRUCKIN if kind is Truckin else names:
        if not name.startswith("_") and not (issubclass(kind, tuple) and hasattr(tuple, name)):
            member = getattr(kind, name, None)
            yield (
                f"{label}.{name}",
                _arguments(member) if inspect.isroutine(member) and callable(member) else (),
            )


def _commands(command, label="command crosstable"):
    takes, place = [], 0
    for each in command.params:
        if each.param_type_name == "argument":
            takes.append(_word(each.name, needed=each.required, place=(place := place + 1)))
        else:
            takes += [_word(flag, needed=each.required) for flag in (*each.opts, *each.secondary_opts)]
        if each.envvar:
            takes.append(f"${each.envvar}?")
    yield label, takes
    for name, each in getattr(command, "commands", {}).items():
        yield from _commands(each, f"{label} {name}")


def _routes(app):
    schema = app.openapi()
    for route in iter_route_contexts(app.routes):
        path = getattr(route, "path_format", route.path).removesuffix("/{path}")
        for verb in sorted({*(getattr(route, "methods", None) or ["GET"])} - {"HEAD"}):
            operation = schema["paths"].get(path, {}).get(verb.lower(), {})
            query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
            takes = [_word(f"&{each['name']}", needed=each["required"]) for each in query]
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                model = body["schema"].get("$ref", "").rpartition("/")[2]
                form = schema["components"]["schemas"].get(model, body["schema"])
                takes += [_word(name, needed=name in form.get("required", ())) for name in form["properties"]]
            yield f"route {verb} {path}", takes


def _fields(kind):
    for each in dataclasses.fields(kind):
        needed = each.default is dataclasses.MISSING and each.default_factory is dataclasses.MISSING
        yield _word(each.name, needed=needed)


def _messages():
    for kind, message in messages.FROM_CLIENT.items():
        yield f"client's message {kind}", _fields(message)
    for kind, message in messages.FROM_SERVER.items():  # A client may ignore any field.
        yield f"server's message {kind}", (f"{each.name}?" for each in dataclasses.fields(message))
    for name, letter in envelopes.CLASSES.items():  # Nodes are upgraded one at a time.
        if not issubclass(letter, messages.Message):
            yield f"node's letter {name}", _fields(letter)
    wire = (*messages.FROM_CLIENT.values(), *messages.FROM_SERVER.values())
    yield "node's letters of the wire", (f"{each.__name__}?" for each in wire)


def _choices(name, annotation):
    """The name, and each value that it may have if they are a few words."""
    yield f"{name}?"
    for each in get_args(annotation):
        if isinstance(each, str):
            yield f"{name}={each}?"
        elif get_origin(each) is Literal:
            yield from list(_choices(name, each))[1:]


def _settings():
    owners = {"a tournament": Settings, "Truckin'": TruckinSettings, "a variation": Definition}
    for owner, kind in owners.items():
        hints = get_type_hints(kind)
        names = kind.model_fields if kind is Settings else [each.name for each in dataclasses.fields(kind)]
        yield f"settings of {owner}", [word for name in names for word in _choices(name, hints[name])]
    # A learner's memory is kept under such keys.
    yield from ((f"game {name}", [_key_of(load_game(name))]) for name in game_names())
    yield from ((f"house bot {name}", ()) for name in (*HOUSE_BOTS, *HOUSE_TRUCKERS))


def _key_of(game):
    if game.kind != "board":
        return game.key
    second = game.start().play(game.start().legal_moves[0])
    return hashlib.sha256(second.key.encode()).hexdigest()[:8]


def _logs():
    for game, rules in (("a board game", BoardRules), ("Truckin'", TruckinRules)):
        yield from ((f"request of {game} {kind}", _fields(each)) for kind, each in rules.requests.items())
        yield from ((f"event of {game} {kind}", _fields(each)) for kind, each in rules.events.items())
    yield from ((f"event of a match {kind}", _fields(each)) for kind, each in MATCH_EVENTS.items())
    yield from ((f"event of a run {kind}", _fields(each)) for kind, each in RUN_EVENTS.items())
    yield from ((f"part of an event {each.__name__}", _fields(each)) for each in (Seat, Entrant, TableDraw))
    road = LocalMatch(Truckin(), ["traveler"], seed=1).world
    yield "fingerprint of a new road", [fingerprint(view.essentials(view.view(road)))]


def _codes():
    """Those that stand only in the source's text."""
    source = "".join(
        file.read_text(encoding="utf-8") for file in Path(crosstable.__file__).parent.rglob("*.py")
    )
    patterns = {
        "reasons of refusals and notices": r'\b(?:RefusedError|Refused|Notice|Dismiss)\(\s*"(\w+)"',
        "environment": r"\b(CROSSTABLE_[A-Z_]+)",
        "formats and entry points": r'(?:FORMAT|ENTRY_POINTS) = "(crosstable[-.][a-z-]+)"',
    }
    for name, pattern in patterns.items():
        yield name, [f"{each}?" for each in sorted(set(re.findall(pattern, source)))]


@cache
def _reports():
    """The fields of what commands print with --json, and those of the objects in its lists."""
    bot = EXAMPLES / "first_bot.py"
    commands = {
        "play": ["classic", "random", "random", "--seed", 1, "--record", "game.json"],
        "replay": ["game.json", "--verify"],
        "games": ["classic"],
        "analyze": ["classic", "--seconds", 60],
        "train": ["classic", "memory.json", "--games", 2],
        "check": [bot, "--game", "classic", *PATIENT_OPTIONS],
        "league": ["classic", "random", "greedy", "--games", 2, "--workers", 1, *PATIENT_OPTIONS],
    }
    with TemporaryDirectory() as folder:
        printed = {name: run(folder, name, *words, "--json").stdout for name, words in commands.items()}
    return [(f"report of {name}", sorted(set(_paths(json.loads(text))))) for name, text in printed.items()]


def _paths(report):
    for name, value in report.items():
        yield f"{name}?"
        for item in value if isinstance(value, list) else ():
            yield from (f"{name}.{inner}?" for inner in (item if isinstance(item, dict) else ()))
