"""Every public name, command, route and message, each with what it takes.

A word that ends in ? may be left out by whoever calls, and one that begins with a number goes in that place.
"""

import dataclasses
import inspect
from importlib import import_module

import typer.main
from fastapi.routing import iter_route_contexts

from crosstable import Game, Learner, LocalMatch, Player, cli
from crosstable.games.board import Board
from crosstable.games.game import GameSpec
from crosstable.games.grid.definition import Definition
from crosstable.games.registry import game_names
from crosstable.games.truckin import world
from crosstable.games.truckin.settings import Settings as TruckinSettings
from crosstable.players.house import HOUSE_PLAYERS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol import messages
from crosstable.server.app import create_app
from crosstable.tournaments.settings import Settings
from crosstable.truckin import Trucker, Truckin

MODULES = ("crosstable", "crosstable.search", "crosstable.truckin", "crosstable.pettingzoo")

# Objects that are handed out, of which only what the manual names is public.
HANDED_OUT = {
    Board: "size columns rows layers k cells blocked lines lines_through beside touching draw",
    GameSpec: "name version size definition",
    world.World: "stops stop trucks bandits settings clock",
    world.Stop: "number sign kind goods quantity ratio",
    world.Truck: "driver truck_type stop cash fuel max_move cargo weight volume model can_buy can_sell",
    world.Lot: "goods quantity ratio sound fragility lifetime",
    world.Bandit: "name stop forward",
}


def surface(hall):
    app = create_app(hall)
    parts = (_python(), _commands(typer.main.get_command(cli.app)), _routes(app), _messages(), _settings())
    return {name: list(takes) for part in parts for name, takes in part}


def to_text(listing):
    return "".join(f"{name}: {' '.join(takes)}".rstrip() + "\n" for name, takes in sorted(listing.items()))


def from_text(text):
    return {name: takes.split() for name, _, takes in (line.partition(":") for line in text.splitlines())}


def _word(name, *, needed, place=None):
    return f"{'' if place is None else f'{place}='}{name}{'' if needed else '?'}"


def _arguments(function):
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
            if not inspect.isclass(thing) or issubclass(thing, Exception):
                yield label, _arguments(thing) if inspect.isfunction(inspect.unwrap(thing)) else ()
            else:
                yield label, _arguments(thing)
                yield from _members(label, thing, example_of.get(thing, thing))
    for kind, public in HANDED_OUT.items():
        for label, takes in _members(f"python {kind.__name__}", kind, example_of.get(kind, kind)):
            if label.rpartition(".")[2] in public.split():
                yield label, takes


def _members(label, kind, example):
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    for name in {*dir(example), *fields}:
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
            if body := operation.get("requestBody"):
                model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                form = schema["components"]["schemas"][model]
                takes += [_word(name, needed=name in form.get("required", ())) for name in form["properties"]]
            yield f"route {verb} {path}", takes


def _messages():
    for kind, message in messages.FROM_CLIENT.items():
        yield f"client's message {kind}", (each.partition("=")[2] for each in _arguments(message))
    for kind, message in messages.FROM_SERVER.items():  # A client may ignore any field.
        yield f"server's message {kind}", (f"{each.name}?" for each in dataclasses.fields(message))


def _settings():
    yield "settings of a tournament", (f"{name}?" for name in Settings.model_fields)
    yield "settings of Truckin'", (f"{each.name}?" for each in dataclasses.fields(TruckinSettings))
    yield "keys of a variation", (f"{each.name}?" for each in dataclasses.fields(Definition))
    yield from ((f"game {name}", ()) for name in game_names())
    yield from ((f"house player {name}", ()) for name in (*HOUSE_PLAYERS, *HOUSE_TRUCKERS))
