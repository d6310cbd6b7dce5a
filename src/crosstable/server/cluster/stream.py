"""Lines from one node to another, in order and each once, over a channel that loses packets. No I/O."""

import struct
from collections import deque
from collections.abc import Iterator

# A packet's number, or 0 if it has no data; and the last number that its sender has had in order.
_HEADER = struct.Struct("!QQ")
_MOST_BYTES_RETRANSMITTED = 2 * 2**20
# Two, so that an acknowledgement has had a whole interval to arrive.
_TICKS_BEFORE_RETRANSMIT = 2


class Stream:
    """One end of a reliable, ordered stream over a channel that loses packets.

    Call `tick` regularly: it sends acknowledgements and retransmits.
    """

    def __init__(self) -> None:
        self.unacknowledged_bytes = self.repeats = 0
        self._unacknowledged: deque[tuple[int, bytes]] = deque()
        self._sent = self._received = self._ticks = 0
        self._is_answered = False
        self._out_of_order: dict[int, bytes] = {}
        self._unfinished_line: list[bytes] = []

    @property
    def waiting(self) -> int:
        return len(self._unacknowledged)

    def send(self, lines: list[bytes], packet_bytes: int) -> Iterator[bytes]:
        data, size = b"\n".join([*lines, b""]), packet_bytes - _HEADER.size
        self.unacknowledged_bytes += len(data)
        for start in range(0, len(data), size):
            self._sent += 1
            self._unacknowledged.append((self._sent, data[start : start + size]))
            yield self._packet(*self._unacknowledged[-1])

    def receive(self, packet: bytes) -> list[bytes]:
        """The lines that it completes."""
        number, acknowledged = _HEADER.unpack_from(packet)
        self._is_answered = True
        while self._unacknowledged and self._unacknowledged[0][0] <= acknowledged:
            self.unacknowledged_bytes -= len(self._unacknowledged.popleft()[1])
            self._ticks = 0
        if number > self._received:
            self._out_of_order[number] = packet[_HEADER.size :]
        lines: list[bytes] = []
        while data := self._out_of_order.pop(self._received + 1, None):
            self._received += 1
            self._unfinished_line.append(data)
            if b"\n" in data:
                *whole, rest = b"".join(self._unfinished_line).split(b"\n")
                lines, self._unfinished_line = lines + whole, [rest]
        return lines

    def tick(self) -> Iterator[bytes]:
        """An acknowledgement, and whatever seems lost, unless the other end is not answering at all."""
        yield self._packet(0, b"")
        self._ticks = self._ticks + 1 if self._unacknowledged else 0
        is_answered, self._is_answered = self._is_answered, False
        if is_answered and self._ticks > _TICKS_BEFORE_RETRANSMIT:
            self._ticks, room = _TICKS_BEFORE_RETRANSMIT - 1, _MOST_BYTES_RETRANSMITTED
            for number, data in self._unacknowledged:
                self.repeats += 1
                yield self._packet(number, data)
                if (room := room - len(data)) <= 0:
                    return

    def _packet(self, number: int, data: bytes) -> bytes:
        return _HEADER.pack(number, self._received) + data
