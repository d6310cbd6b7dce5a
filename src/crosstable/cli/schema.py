from typing import Annotated, Literal

import typer


def schema(
    protocol: Annotated[
        Literal["lines", "websocket"],
        typer.Argument(help="lines for exec:COMMAND, or websocket for the server.", metavar="PROTOCOL"),
    ],
) -> None:
    """Print the JSON Schema of a protocol."""
    from crosstable.protocol.schema import schema_text

    print(schema_text(protocol))
