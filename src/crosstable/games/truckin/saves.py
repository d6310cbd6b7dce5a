"""A world as a versioned JSON document that people can read and edit. It holds nothing of the dice."""

import json
from dataclasses import asdict
from functools import cache
from itertools import count
from os import PathLike
from typing import Any

from crosstable.errors import CrosstableError, first_problem
from crosstable.games.truckin.soundness import check
from crosstable.games.truckin.world import World
from crosstable.text import read_document, write_text
from crosstable.versions import check_version

FORMAT = "crosstable-truckin-world"
VERSION = 1
MAX_FILE_BYTES = 1024 * 1024


def to_document(world: World) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(json.dumps(asdict(world)))
    return {"format": FORMAT, "version": VERSION, **document}


def to_json(world: World) -> str:
    """One line for each stop, truck and bandit."""

    def written(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {written(item)}" for item in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    fields = (f'  "{name}": {written(value)}' for name, value in to_document(world).items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def from_document(document: object) -> World:
    """Raises CrosstableError unless it is a world that the rules can go on from."""
    from pydantic import ValidationError

    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise CrosstableError(f'Its "format" is not "{FORMAT}".')
    check_version("It", document.get("version"), VERSION)
    fields = {name: value for name, value in document.items() if name not in ("format", "version")}
    try:
        world: World = _reader().validate_json(json.dumps(fields), strict=True)
    except ValidationError as error:
        raise CrosstableError(f"{first_problem(error.errors())}.") from None
    check(world)
    return _number_lots(world)


def save_world(world: World, path: str | PathLike[str]) -> None:
    """Write a world, such as a trucker's `self.world`, to a .json file that `play` takes as its game."""
    write_text(path, to_json(world))


def load_world(path: str | PathLike[str]) -> World:
    document = read_document(path, "a saved world", FORMAT, VERSION, MAX_FILE_BYTES)
    try:
        return from_document(document)
    except CrosstableError as error:
        raise CrosstableError(f"{path} cannot be played as a saved world. {error}") from None


@cache
def _reader() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(World)


def _number_lots(world: World) -> World:
    """Lots are known by their numbers in a view, and one written by hand may have none of its own."""
    numbers = [lot.number for truck in world.trucks for lot in truck.cargo]
    if len(set(numbers)) == len(numbers) and all(0 < number <= world.events for number in numbers):
        return world
    fresh = count(world.events + 1)
    trucks = tuple(
        truck.replace(cargo=tuple(lot.replace(number=next(fresh)) for lot in truck.cargo))
        for truck in world.trucks
    )
    return world.replace(trucks=trucks, events=world.events + len(numbers))
