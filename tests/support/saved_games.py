"""Whole transcripts with any players, made with everyone's keys and no table, which is quicker."""

from functools import cache
from random import Random

import msgpack
import msgspec

from fichead_net.board.verifier import apply, step
from fichead_net.career.mistakes import costliest
from fichead_net.fairness.commitments import Secret
from fichead_net.progress import Progress
from fichead_net.store.mine import note_my_seat
from fichead_net.transcript.entries import read_entry
from fichead_net.transcript.records import NOTHING_BEFORE, body_of
from tests.support.recording import MockTable, Recording, audit_bytes, file

BOT = "*"  # before a name


class Keys(Recording):
    """Everyone's secrets, and no game yet."""

    def __init__(self, players, seed):
        rng = Random(seed)
        self.secret = Secret(rng.randbytes(32))
        self.secrets = {seat: Secret(rng.randbytes(32)) for seat in range(players)}


class QuickTable(MockTable):
    """A game up to its first shuffle. Everyone plays as the stand-in would, but signs for it."""

    def __init__(self, names, seed=0, rules=("first-out",), after=None, people=None):
        self.recording = Keys(len(names), seed)
        table = self.recording.secret
        opening = {"type": "opening", "format": 2, "deal": "open", "rules": rules, "turn_ms": 0}
        certificate = after.history.opening.certificate if after else table.key.public
        opening |= {"number": 1, "previous": None}
        if after:
            previous = msgspec.to_builtins(after.history.as_previous(), builtin_types=[bytes])
            opening |= {"number": after.history.opening.number + 1, "previous": previous}
        opening |= {"key": table.key.public, "tip": table.tip, "certificate": certificate}
        signed = NOTHING_BEFORE + msgpack.packb(opening)
        self.records = [signed + table.key.sign("record", signed)]
        self.history = step(None, self.records[0])
        seats = self.recording.secrets.values()
        commits = [self._commit(name, secret) for name, secret in zip(names, seats, strict=True)]
        people = people or list(range(len(names)))
        super().record({"type": "roster", "commits": commits, "people": people})
        links = [secret.links[0] for secret in seats]
        self.record({"type": "draw", "links": links, "link": table.links[0]})

    def _commit(self, name, secret):
        commit = {"name": name.lstrip(BOT), "key": secret.key.public, "tip": secret.tip}
        is_bot = name.startswith(BOT)
        body = msgpack.packb({**commit, "bot": is_bot, "hosted": is_bot})
        return {"body": body, "signature": secret.key.sign("commit", self.history.table_id + body)}

    def record(self, entry, body=None):
        record = self.recording.sign(self.history, entry, body)
        self.records.append(record)
        self.history = apply(self.history, read_entry(body_of(record)), record)

    def audit(self, records=None):
        return audit_bytes(file(self.records[:records]))

    def file_name(self, stamp, seat=None):
        """As the host would save it, or the guest in `seat`."""
        whose = "host" if seat is None else self.history.charter.commits[seat].key[:3].hex()
        return f"{stamp}-{self.history.table_id[:4].hex()}-{whose}.fichead"


@cache
def finished(*names, seed=0, after=None, people=None):
    """A QuickTable whose game is over, with the whole file as `data`."""
    table = QuickTable(names, seed, after=after, people=people and list(people))
    table.data = table.finish()
    return table


@cache
def mistakes_in(*names):
    """The first player's costliest, in that finished game."""
    return costliest(finished(*names).board, [0], Progress())


def save(home, name, data):
    path = home / "games" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def sat_in(home, table, seat, stamp="2026-12-01-2000"):
    """Save a game as far as it has got, with this computer's note that `seat` was its own."""
    note_my_seat(home, table.history.table_id, table.history.charter.commits[seat].key)
    return save(home, table.file_name(stamp, seat), file(table.records))
