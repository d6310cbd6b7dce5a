import asyncio
import json

from crosstable.server.network.outbox import MAX_WAITING_CHARACTERS, Outbox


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


def test_only_what_is_still_waiting_counts_against_the_bound():
    texts = [letter * (MAX_WAITING_CHARACTERS // 3) for letter in "ab"]
    batches = [[json.dumps(text) for text in texts]] * 3
    assert sent(batches, reader_stalls=False) == ([texts] * 3, False)
    assert sent(batches, reader_stalls=True) == ([texts], True)
