"""What the server expects of its postmaster, asked of the one in a process and of the one on NATS alike."""

import asyncio
import random
import secrets
from contextlib import asynccontextmanager

import pytest

from crosstable.errors import RefusedError
from crosstable.protocol.messages import Notice, Refused
from crosstable.server import letters
from crosstable.server.cluster.mesh import Mesh
from crosstable.server.cluster.postmaster import NatsPostmaster
from crosstable.server.letters import Answer, Departed, Remove, Visitor
from crosstable.server.postmaster import Postmaster
from tests.support.backends import Nats
from tests.support.relay import Relay
from tests.support.servers import PATIENCE


class Box(list):
    """It answers a question with the question's own `message`, or refuses it."""

    def __init__(self, postmaster):
        self.postmaster = postmaster

    def deliver(self, letter):
        self.append(letter)
        if letter.reply_to and (asked := letter.message).reason != "ignore":
            answer = Refused("no", "No.") if asked.reason == "refuse" else Answer({"echo": asked.message})
            self.postmaster.forward_to(letter.reply_to, answer)

    @property
    def texts(self):
        return [letter.message.message for letter in self]


def note(text, reason="note"):
    return Notice(reason, text)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Post:
    """Letters go from `near` to Ada and Bob, who are at `far`. In one process, those are one postmaster."""

    def __init__(self, near, far):
        self.near, self.far = near, far
        self.ada, self.bob = Box(far), Box(far)
        far.register("players", "ada", self.ada)
        far.register("players", "bob", self.bob)

    async def settle(self):
        """Returns once each has heard all that the other has said."""
        self.far.register(letters.LOCAL, mark := secrets.token_hex(4), Box(self.far))
        await until(lambda: self.near.knows(mark))
        await self.near.ask(mark, note("Are you there?"))
        self.far.unregister(letters.LOCAL, mark)


@asynccontextmanager
async def over_nats(url, loses=lambda: False, far_url=None):
    hall, meshes = secrets.token_hex(4), [Mesh("near"), Mesh("far")]
    postmasters = [NatsPostmaster(mesh) for mesh in meshes]
    post = Post(*postmasters)
    post.near_mesh, post.far_mesh = meshes

    async def keep_nudging():
        while True:
            for mesh in meshes:
                mesh.tick()
            await asyncio.sleep(0.01)

    for mesh, postmaster, other in zip(meshes, postmasters, ("far", "near"), strict=True):
        await mesh.open(hall, far_url if far_url and other == "near" else url, PATIENCE)
        postmaster.meet(other)
        publish = mesh.client.publish
        mesh.client.publish = lambda *packet, publish=publish: (
            asyncio.sleep(0) if loses() else publish(*packet)
        )
    tasks = list(map(asyncio.create_task, [keep_nudging(), *(mesh.send_for_ever() for mesh in meshes)]))
    try:
        await post.settle()
        yield post
    finally:
        for task in tasks:
            task.cancel()
        for mesh in meshes:
            await mesh.close()


def of_both(test):
    @pytest.mark.parametrize("kind", ["in one process", "on NATS", "on NATS that loses a third"])
    def run(request, kind):
        async def in_a_loop():
            if kind == "in one process":
                return await test(Post(postmaster := Postmaster(), postmaster))
            lots = random.Random(1)
            loses = lambda: "loses" in kind and lots.random() < 1 / 3  # noqa: E731
            async with over_nats(request.getfixturevalue("nats").url, loses) as post:
                return await test(post)

        asyncio.run(in_a_loop())

    return run


@of_both
async def test_letters_reach_a_nickname_or_a_list_in_order(post):
    post.far.register("directors", "ada", post.ada)
    await post.settle()
    post.near.forward_to("bob", note("1"))
    post.near.forward_to_all("players", note("2"))
    post.near.forward_to_all("directors", note("3"))
    await post.settle()
    post.far.unregister("players", "ada")
    post.near.forward_to_all("players", note("4"))
    post.near.forward_to("ada", note("5"))
    await post.settle()
    assert (post.ada.texts, post.bob.texts) == (["2", "3", "5"], ["1", "2", "4"])


@of_both
async def test_each_of_many_letters_comes_once_and_so_does_the_last(post):
    texts = [str(number) for number in range(200)]
    for text in texts:
        post.near.forward_to("ada", note(text))
        await asyncio.sleep(0)
    await until(lambda: len(post.ada) >= len(texts))
    await post.settle()
    assert post.ada.texts == texts


@of_both
async def test_misuse_raises_and_changes_nothing(post):
    with pytest.raises(ValueError, match="already on players"):
        post.far.register("players", "ada", post.ada)
    with pytest.raises(ValueError, match="another address"):
        post.far.register("directors", "ada", Box(post.far))
    with pytest.raises(ValueError, match="not on directors"):
        post.far.unregister("directors", "ada")
    post.near.forward_to_all("players", note("1"))
    await post.settle()
    assert (post.ada.texts, post.near.has_members("directors")) == (["1"], False)


@of_both
async def test_a_letter_to_nobody_is_counted_and_dropped(post):
    for nickname in ("ada", "bob"):
        post.far.unregister("players", nickname)
    await post.settle()
    assert (post.near.knows("ada"), post.near.has_members("players")) == (False, False)
    post.near.forward_to("ada", note("1"))
    post.near.forward_to_all("no such list", note("2"))
    post.far.register("players", "ada", post.ada)
    await post.settle()
    assert (post.near.dead_letters, post.ada) == (1, [])


@of_both
async def test_a_question_is_answered_or_refused_and_never_left_hanging(post):
    assert await post.near.ask("ada", note("Hello?")) == {"echo": "Hello?"}
    with pytest.raises(RefusedError, match=r"No\."):
        await post.near.ask("ada", note("", "refuse"))
    post.far.unregister("players", "bob")
    with pytest.raises(RefusedError, match="try again"):
        await post.near.ask("bob", note(""))


@of_both
async def test_names_and_texts_are_never_taken_for_anything_else(post):
    odd = "room/a.b.* >\t\r\n語"
    post.far.register(odd, odd, box := Box(post.far))
    await post.settle()
    sender, removal = Visitor("connection/1", "guest:1", odd, "bot"), Remove(odd, "kicked", 3)
    post.near.forward_to(odd, removal, sender)
    post.near.forward_to_all(odd, huge := note(odd * 200_000))
    await post.settle()
    assert [(letter.message, letter.sender.name) for letter in box] == [(removal, odd), (huge, "")]
    assert post.ada == []


@of_both
async def test_a_broadcast_is_encoded_once(post):
    post.near.forward_to_all("players", note("Hello."))
    await post.settle()
    assert post.ada[0].text is post.bob[0].text


def test_a_local_list_stays_on_its_node_and_a_node_that_goes_is_missed(nats):
    async def check():
        async with over_nats(nats.url) as post:
            post.near.register(letters.ACTORS, "table", table := Box(post.near))
            post.far.register(f"{letters.ANYWHERE}seats", "ada", post.ada)
            post.near.forward_to_all(f"{letters.ANYWHERE}seats", note("Without waiting to hear of it."))
            post.far.forward_to_all(letters.ACTORS, note("Only for its own."))
            question = asyncio.create_task(post.near.ask("bob", note("", "ignore")))
            await until(lambda: post.bob)
            post.near.part_from("far")
            with pytest.raises(RefusedError, match="try again"):
                await question
            assert [letter.message for letter in table] == [Departed(frozenset({"ada", "bob"}))]
            assert (len(post.ada), post.near.knows("ada"), post.near.nodes) == (1, False, ["near"])

    asyncio.run(check())


def test_letters_get_through_a_nats_with_a_small_payload_that_drops_a_slow_consumer(tmp_path):
    async def check(url, relay):
        async with over_nats(url, far_url=f"nats://127.0.0.1:{relay.port}") as post:
            client = post.far_mesh.client
            relay.flowing.clear()
            # More than the kernel keeps for a socket.
            post.near.forward_to("ada", huge := note("x" * 8 * 2**20))
            await until(lambda: "Slow Consumer" in log.read_text())
            relay.flowing.set()
            await until(lambda: post.ada)
            assert ([each.message for each in post.ada] == [huge], client.stats["reconnects"] > 0) == (
                True,
                True,
            )

    log = tmp_path / "nats.log"
    with (
        Nats(f'max_payload: 16384\nwrite_deadline: "500ms"\nlog_file: "{log}"') as strict,
        Relay(strict) as relay,
    ):
        asyncio.run(check(strict.url, relay))


def test_a_node_whose_nats_client_gives_up_starts_afresh(nats):
    async def check(relay):
        async with over_nats(nats.url, far_url=f"nats://127.0.0.1:{relay.port}") as post:
            relay.interject(b"NONSENSE\r\n")
            await until(post.far_mesh.evicted.is_set)
            assert not post.near_mesh.evicted.is_set()

    with Relay(nats) as relay:
        asyncio.run(check(relay))
