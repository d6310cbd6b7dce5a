"""The postmaster of a hall with several nodes. Each tells the others what nicknames and lists it has."""

import logging
from collections.abc import Iterable

from crosstable.server import letters
from crosstable.server.cluster.envelopes import decode_line, encode_line, reply_to
from crosstable.server.cluster.mesh import Mesh
from crosstable.server.letters import Departed, Letter
from crosstable.server.postmaster import MOVED, Address, Postmaster

logger = logging.getLogger(__name__)


class _Directory(dict[str, list[str]]):
    """The nodes that have each name. A nickname that is on the move is briefly on two, the new one last."""

    def add(self, name: str, node: str) -> None:
        self.setdefault(name, []).append(node)

    def drop(self, name: str, node: str) -> None:
        self[name].remove(node)
        if not self[name]:
            del self[name]

    def drop_node(self, node: str) -> list[str]:
        names = [name for name, nodes in self.items() if node in nodes]
        for name in names:
            self.drop(name, node)
        return names


class NatsPostmaster(Postmaster):
    """The postmaster of a hall with several nodes.

    Letters and news of names share one stream to each node, so they arrive in order.

    `counted_by` are the nodes that have this one among their `nodes`, and so leave it out of nothing.
    """

    def __init__(self, mesh: Mesh) -> None:
        super().__init__(mesh.node)
        self._mesh, mesh.on_lines = mesh, self._receive
        self._remote_nicknames, self._remote_lists = _Directory(), _Directory()
        self._awaited: dict[str, str] = {}
        self.counted_by = {self.node}

    def meet(self, node: str) -> None:
        self._mesh.add(node)
        for nickname in self._addresses:
            self._send([node], "has", nickname)
        for list_name in filter(_is_announced, self._lists):
            self._send([node], "keeps", list_name)
        self._send([node], "ready", "")

    def part_from(self, node: str) -> None:
        self._mesh.remove(node)
        self.nodes = [each for each in self.nodes if each != node]
        self.counted_by.discard(node)
        self._remote_lists.drop_node(node)
        departed = Departed(frozenset(self._remote_nicknames.drop_node(node)))
        for list_name in (letters.ACTORS, letters.CONNECTIONS):
            self.forward_to_all(list_name, departed)
        for asker in [asker for asker, asked in self._awaited.items() if asked == node]:
            self.forward_to(asker, MOVED)

    def register(self, list_name: str, nickname: str, address: Address) -> None:
        is_new, is_first = not self.is_here(nickname), list_name not in self._lists
        super().register(list_name, nickname, address)
        if is_new:
            self._send(self._mesh.streams, "has", nickname)
        if is_first and _is_announced(list_name):
            self._send(self._mesh.streams, "keeps", list_name)

    def unregister(self, list_name: str, nickname: str) -> None:
        super().unregister(list_name, nickname)
        if list_name not in self._lists and _is_announced(list_name):
            self._send(self._mesh.streams, "ends", list_name)
        if not self.is_here(nickname):
            self._awaited.pop(nickname, None)
            self._send(self._mesh.streams, "loses", nickname)

    def knows(self, nickname: str) -> bool:
        return nickname in self._addresses or nickname in self._remote_nicknames

    def has_members(self, list_name: str) -> bool:
        return list_name in self._lists or list_name in self._remote_lists

    def queues(self) -> dict[str, int]:
        return super().queues() | {"node": sum(stream.waiting for stream in self._mesh.streams.values())}

    def _post(self, nickname: str, letter: Letter) -> None:
        if nickname in self._addresses or nickname not in self._remote_nicknames:
            super()._post(nickname, letter)
            return
        node = self._remote_nicknames[nickname][-1]
        if letter.reply_to:
            self._awaited[letter.reply_to] = node
        self._send([node], "to", nickname, letter)

    def _post_to_all(self, list_name: str, letter: Letter) -> None:
        everywhere = list_name.startswith(letters.ANYWHERE)
        self._send(
            self._mesh.streams if everywhere else self._remote_lists.get(list_name, ()),
            "all",
            list_name,
            letter,
        )
        super()._post_to_all(list_name, letter)

    def _send(self, nodes: Iterable[str], verb: str, name: str, letter: Letter | None = None) -> None:
        line = b""
        for node in nodes:
            self._mesh.send(node, line := line or encode_line(verb, name, letter))

    def _receive(self, node: str, lines: list[bytes]) -> None:
        for line in lines:
            try:
                self._handle(node, *decode_line(line))
            except Exception:
                self.dead_letters += 1
                logger.exception("A letter from node %s could not be read.", node)
                if asker := reply_to(line):
                    self.forward_to(asker, MOVED)

    def _handle(self, node: str, verb: str, name: str, letter: Letter | None) -> None:
        match verb:
            case "to" if letter:
                if not self.is_here(name) and letter.sender.nickname and not letter.reply_to:
                    self.forward_to(letter.sender.nickname, Departed(frozenset([name])))
                Postmaster._post(self, name, letter)
            case "all" if letter:
                Postmaster._post_to_all(self, name, letter)
            case "has" | "keeps":
                (self._remote_nicknames if verb == "has" else self._remote_lists).add(name, node)
            case "loses" | "ends":
                (self._remote_nicknames if verb == "loses" else self._remote_lists).drop(name, node)
            case "ready":
                self.nodes = [*self.nodes, node]
                self._send([node], "counted", "")
            case "counted":
                self.counted_by.add(node)


def _is_announced(list_name: str) -> bool:
    return not list_name.startswith((letters.LOCAL, letters.ANYWHERE))
