import asyncio
import json

import pytest

from crosstable.protocol.messages import Notice
from crosstable.server import letters, outbox
from crosstable.server.outbox import Outbox
from crosstable.server.postmaster import Postmaster


class Box(list):
    deliver = list.append

    @property
    def messages(self):
        return [letter.message for letter in self]


@pytest.fixture
def post():
    postmaster, ada, bob = Postmaster(), Box(), Box()
    postmaster.register("players", "ada", ada)
    postmaster.register("players", "bob", bob)
    return postmaster, ada, bob


def test_letters_reach_a_nickname_or_a_list_in_order(post):
    postmaster, ada, bob = post
    postmaster.register("directors", "ada", ada)
    postmaster.forward_to("bob", 1)
    postmaster.forward_to_all("players", 2)
    postmaster.forward_to_all("directors", 3)
    postmaster.unregister("players", "ada")
    postmaster.forward_to_all("players", 4)
    postmaster.forward_to("ada", 5)
    assert (ada.messages, bob.messages) == ([2, 3, 5], [1, 2, 4])


def test_misuse_raises_and_changes_nothing(post):
    postmaster, ada, _ = post
    with pytest.raises(ValueError, match="already on players"):
        postmaster.register("players", "ada", ada)
    with pytest.raises(ValueError, match="another address"):
        postmaster.register("directors", "ada", Box())
    with pytest.raises(ValueError, match="not on directors"):
        postmaster.unregister("directors", "ada")
    postmaster.forward_to_all("players", 1)
    assert ada.messages == [1]


def test_a_letter_to_nobody_is_counted_and_dropped(post):
    postmaster, ada, _ = post
    postmaster.unregister("players", "ada")
    postmaster.forward_to("ada", 1)
    postmaster.forward_to_all("no such list", 2)
    postmaster.register("players", "ada", ada)
    assert (postmaster.dead_letters, ada) == (1, [])


def test_a_broadcast_is_encoded_once(post, monkeypatch):
    postmaster, ada, bob = post
    encoded = []
    monkeypatch.setattr(letters, "encode", lambda message: encoded.append(message) or "text")
    postmaster.forward_to_all("players", Notice("reason", "Hello."))
    assert (ada[0].text, bob[0].text, len(encoded)) == ("text", "text", 1)


class Line:
    def __init__(self, reader_stalls):
        self.frames, self.reader_stalls = [], reader_stalls
        self.backed_up = self.aborted = False

    def send_text(self, text):
        self.frames.append(json.loads(text))
        self.backed_up = self.reader_stalls

    def abort(self):
        self.aborted = True


def sent(batches, *, reader_stalls):
    async def send_all():
        box = Outbox(line := Line(reader_stalls))
        for batch in batches:
            for text in batch:
                box.put(text)
            await asyncio.sleep(0)
        return line.frames, line.aborted

    return asyncio.run(send_all())


def test_what_has_gathered_goes_out_as_one_frame():
    assert sent([["1", "2", "3"], ["4"]], reader_stalls=False) == ([[1, 2, 3], [4]], False)


def test_only_what_is_still_waiting_counts_against_the_bound(monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING_CHARACTERS", 3)
    batches = [["1", "2"]] * 3
    assert sent(batches, reader_stalls=False) == ([[1, 2]] * 3, False)
    assert sent(batches, reader_stalls=True) == ([[1, 2]], True)
