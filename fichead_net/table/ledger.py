"""The table's transcript, and who has been sent how much of it."""

from fichead_net.effects import AppendRecord, Outbox, SyncTranscript
from fichead_net.wire.limits import MAX_BATCH, MAX_BATCH_RECORDS
from fichead_net.wire.messages import Records


class Ledger:
    def __init__(self, out: Outbox, records: list[bytes]) -> None:
        self._out, self.records = out, records
        self.current: list[int] = []  # the links that are sent each record as it is made
        self._behind: dict[int, int] = {}  # the others, and how many records they hold

    def add(self, record: bytes) -> None:
        self.records.append(record)
        # Saved before it is sent: no crash can take back what someone has seen.
        self._out.add(AppendRecord(record), SyncTranscript())
        self._out.send(Records((record,)), *self.current)

    def follow(self, link: int, have: int) -> None:
        self._behind[link] = have

    def unfollow(self, link: int) -> None:
        self._behind.pop(link, None)
        if link in self.current:
            self.current.remove(link)

    def catch_up(self, link: int) -> bool:
        """Send one batch, so that a slow reader's queue stays short. True if it was the last."""
        if link not in self._behind:
            return False
        batch, size = [], 0
        for record in self.records[self._behind[link] :][:MAX_BATCH_RECORDS]:
            if (size := size + len(record)) > MAX_BATCH:
                break
            batch.append(record)
        self._behind[link] += len(batch)
        more = self._behind[link] < len(self.records)
        self._out.send(Records(tuple(batch), more), link)
        if not more:
            del self._behind[link]
            self.current.append(link)
        return not more
