"""The table's transcript, and who has been sent how much of it."""

from fichead_net.effects import AppendRecord, ConnectionId, Outbox, SyncTranscript
from fichead_net.transcript.records import record_hash
from fichead_net.wire.limits import MAX_BATCH, MAX_BATCH_RECORDS
from fichead_net.wire.messages import Message, Records


class Ledger:
    """A game's records and their followers: those behind pull batches, the rest get each one."""

    def __init__(self, out: Outbox, records: list[bytes]) -> None:
        self._out = out
        self._records = records
        self._current: list[ConnectionId] = []
        self._behind: dict[ConnectionId, int] = {}  # with how many records each holds

    @property
    def count(self) -> int:
        return len(self._records)

    @property
    def head(self) -> bytes:
        return record_hash(self._records[-1])

    @property
    def is_being_fetched(self) -> bool:
        return bool(self._behind)

    def is_current(self, connection: ConnectionId) -> bool:
        return connection in self._current

    def is_behind(self, connection: ConnectionId) -> bool:
        return connection in self._behind

    def add(self, record: bytes) -> None:
        self._records.append(record)
        # Saved before it is sent: no crash can take back what someone has seen.
        self._out.add(AppendRecord(record), SyncTranscript())
        self.broadcast(Records((record,)))

    def broadcast(self, message: Message) -> None:
        """Send a message to the followers who have every record so far."""
        self._out.send(message, *self._current)

    def follow(self, connection: ConnectionId, have: int) -> None:
        self._behind[connection] = have

    def unfollow(self, connection: ConnectionId) -> None:
        self._behind.pop(connection, None)
        if connection in self._current:
            self._current.remove(connection)

    def send_batch(self, connection: ConnectionId) -> None:
        """Send a batch to one who is behind. One at a time keeps a slow reader's queue short."""
        batch = self._batch_from(self._behind[connection])
        self._behind[connection] += len(batch)
        more = self._behind[connection] < len(self._records)
        self._out.send(Records(batch, more), connection)
        if not more:
            del self._behind[connection]
            self._current.append(connection)

    def _batch_from(self, start: int) -> tuple[bytes, ...]:
        batch = []
        size = 0
        for record in self._records[start : start + MAX_BATCH_RECORDS]:
            size += len(record)
            if size > MAX_BATCH:
                break
            batch.append(record)
        return tuple(batch)
