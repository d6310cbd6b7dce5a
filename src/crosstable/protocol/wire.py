"""Messages as JSON text. A client's frame is one message; a server's frame is a list of them."""

from pydantic_core import from_json, to_json

from crosstable.errors import CrosstableError
from crosstable.protocol.messages import FROM_CLIENT, FROM_SERVER, ClientMessage, Message, ServerMessage
from crosstable.referee.codec import decode

MAX_CLIENT_FRAME_BYTES = 16 * 1024


def encode(message: Message) -> str:
    return to_json({"type": message.type, **vars(message)}).decode()


def read_client_frame(frame: str | bytes) -> ClientMessage:
    try:
        data = from_json(frame)
    except ValueError as error:
        raise CrosstableError(f"That is not valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise CrosstableError('A message is one JSON object with a "type".')
    return decode(data, FROM_CLIENT)


def read_server_frame(frame: str | bytes) -> list[ServerMessage]:
    """Types that this release does not know are skipped, so that a newer server can add some."""
    return [decode(data, FROM_SERVER) for data in from_json(frame) if data["type"] in FROM_SERVER]
