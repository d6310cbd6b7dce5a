import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from crosstable.errors import CrosstableError
from crosstable.protocol import messages
from crosstable.protocol.names import clean_name, name_key, room_code, slug
from crosstable.protocol.wire import encode, read_client_frame, read_server_frame

MANUAL = sorted((Path(__file__).parents[2] / "docs").glob("protocol*.md"))


def test_a_message_survives_the_wire():
    submit = messages.Submit("m", {"type": "move", "move": "3>4"}, 7)
    assert read_client_frame(encode(submit)) == submit


def test_a_newer_server_may_add_types_and_fields():
    frame = [
        {"type": "weather"},
        {"type": "your_turn", "match": "m", "turn": 2, "seconds": 5, "seat": 0, "hint": 4},
    ]
    assert read_server_frame(json.dumps(frame)) == [messages.YourTurn("m", 2, 5, 0)]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("", "not valid JSON"),
        (b"\xff", "not valid JSON"),
        pytest.param("[" * 5000, "not valid JSON", id="deep"),
        ('{"type": "seek", "room": "\\ud800"}', "not valid JSON"),
        ("[]", "one JSON object"),
        ('{"type": "sek"}', "did you mean seek"),
        ('{"type": "hello"}', "protocol: field required"),
        ('{"type": "follow", "match": "m", "after": -1}', "after: input should be greater"),
        pytest.param(json.dumps({"type": "watch", "tournament": "x" * 201}), "at most 200", id="long"),
    ],
)
def test_a_bad_frame_is_refused_with_its_cause(frame, cause):
    with pytest.raises(CrosstableError, match=cause):
        read_client_frame(frame)


def test_the_manual_lists_every_message_with_its_fields():
    manual = "".join(page.read_text(encoding="utf-8") for page in MANUAL)
    rows = re.findall(r"^\| `(\w+)` \|(.*)$", manual, re.MULTILINE)
    for message in (*messages.FROM_CLIENT.values(), *messages.FROM_SERVER.values()):
        names = [f"`{each.name}`" for each in fields(message)]
        assert any(kind == message.type and all(n in row for n in names) for kind, row in rows), message


def test_names_are_tidied_and_compared_loosely():
    assert clean_name("  Jose\u0301 \t M ") == "José M"
    assert "\u200c" in clean_name("\u0645\u06cc\u200c\u0631\u0648\u0645")
    assert name_key("\uff21da L") == name_key("adal") != name_key("adam")
    assert slug("Friday's Café, 2nd!") == "fridays-cafe-2nd"
    assert room_code(" Blue  ROOM ") == "blue-room"


@pytest.mark.parametrize("name", ["", " ", "...", "x" * 33, "a\x1b[2J", "a\u202eb", "a\u200bb"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(CrosstableError, match="A name"):
        clean_name(name)
