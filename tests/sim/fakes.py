"""A clock, a disk and a network that do what a seed tells them."""

import heapq
from itertools import count

from fichead_net.effects import (
    AppendRecord,
    BeginTranscript,
    DeleteJournal,
    ReplaceJournal,
    SyncTranscript,
    WriteJournal,
)
from fichead_net.transcript.container import TRANSCRIPT, header, recover, wrap
from fichead_net.wire.frames import Framer, frame
from fichead_net.wire.limits import HEARTBEAT, MAX_FRAME_DOWN, MAX_FRAME_UP, SILENCE


class Clock:
    def __init__(self):
        self.now, self._due, self._order = 1000.0, [], count()

    def at(self, when, action):
        heapq.heappush(self._due, (max(when, self.now), next(self._order), action))

    def after(self, delay, action):
        self.at(self.now + delay, action)

    def run(self, until=lambda: False, seconds=100_000):
        end = self.now + seconds
        while self._due and self._due[0][0] <= end and not until():
            self.now, _, action = heapq.heappop(self._due)
            action()
        if not until():
            self.now = end
        return until()


class File:
    def __init__(self, kind, version=None):
        self.kind, self.data = kind, bytearray(header(kind, version))
        self.synced, self.written = len(self.data), set()

    def add(self, item, sync=False):
        self.written.add(item)
        self.data += wrap(item)
        if sync:
            self.sync()

    def sync(self):
        self.synced = len(self.data)

    def lose_power(self, rng):
        """Whatever was not synced is cut off at any byte, or comes back as zeros."""
        size = len(self.data)
        del self.data[rng.randint(self.synced, size) :]
        if rng.random() < 0.3:
            self.data += bytes(size - len(self.data))

    def reopen(self):
        contents = recover(self.kind, bytes(self.data), lambda items: items[-1] in self.written)
        assert not contents.damaged
        del self.data[contents.whole :]
        self.sync()
        return contents.items


class Disk:
    def __init__(self):
        self.journal, self.games, self.game = File("journal"), {}, None
        self.forgotten = False

    def store(self, effect):
        match effect:
            case BeginTranscript(name, version):
                self.game = self.games[name] = File(TRANSCRIPT, version)
            case AppendRecord(data):
                self.game.add(data)
            case SyncTranscript() if self.game:
                self.game.sync()
            case WriteJournal(data, sync):
                self.journal.add(data, sync)
                self.forgotten = False
            case ReplaceJournal(notes):
                self.journal = File("journal")
                for note in notes:
                    self.journal.add(note, sync=True)
            case DeleteJournal():
                self.journal, self.forgotten = File("journal"), True

    def reopen(self, name):
        self.game = self.games.get(name)
        return self.game.reopen() if self.game else []

    def lose_power(self, rng):
        for file in filter(None, [self.journal, self.game]):
            file.lose_power(rng)


class Pipe:
    """One direction of a connection: in order, but late and in any pieces."""

    def __init__(self, world, limit, deliver):
        self._world, self._framer, self._deliver = world, Framer(limit), deliver
        self.last, self.open, self.sent = 0.0, True, []

    def send(self, payload):
        world, data = self._world, frame(payload)
        self.sent.append(payload)
        cut = world.rng.randrange(len(data)) if world.happens("split") else 0
        for piece in filter(None, [data[:cut], data[cut:]]):
            stall = world.rng.uniform(0, SILENCE) if world.happens("stall") else 0
            self.last = max(self.last, world.clock.now + world.rng.uniform(0.001, 0.02) + stall)
            world.clock.at(self.last, lambda piece=piece: self._arrive(piece))

    def _arrive(self, piece):
        for payload in self._framer.feed(piece):
            if self.open:
                self._deliver(payload)


class Connection:
    """Both directions between the table and one guest."""

    def __init__(self, world, to_table, to_guest, table_lost, guest_lost):
        self._world = world
        self.ends = [table_lost, guest_lost]
        self.up = Pipe(world, MAX_FRAME_UP, to_table)
        self.down = Pipe(world, MAX_FRAME_DOWN, to_guest)

    def close(self):
        """In good order: what was sent arrives first."""
        self._world.clock.at(max(self.up.last, self.down.last), lambda: self.cut(0))

    def die(self):
        """One end has crashed. What it sent may yet arrive, or may not."""
        (self.close if self._world.rng.random() < 0.5 else self.cut)()

    def cut(self, silence=SILENCE + HEARTBEAT):
        """Each end finds out in its own time."""
        self.up.open = self.down.open = False
        ends, self.ends = self.ends, []
        for lost in ends:
            self._world.clock.after(self._world.rng.uniform(0, silence), lost)
