"""A finished game with everyone's keys, from which any record can be forged."""

from functools import cache
from html.parser import HTMLParser

import msgpack

from fichead_net.audit.account import account_of
from fichead_net.audit.result import result_of
from fichead_net.audit.verdict import audit
from fichead_net.board.board import Stage
from fichead_net.board.verifier import step
from fichead_net.fairness.commitments import seal
from fichead_net.fairness.shuffle import shuffled
from fichead_net.reports import account as words
from fichead_net.reports import page
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from fichead_net.transcript.container import TRANSCRIPT, header, unwrap, wrap
from fichead_net.transcript.entries import DealKind
from fichead_net.transcript.records import body_of
from tests.sim.scenes import saved_by_release_1
from tests.sim.world import World

SALT = bytes(32)


class Recording:
    """`histories[n]` is what the verifier holds after `records[n]`, which says `entries[n]`."""

    def __init__(self, world):
        self.records = unwrap(TRANSCRIPT, world.host.transcript).items
        self.entries = [msgpack.unpackb(body_of(record)) for record in self.records]
        self.histories = [step(None, self.records[0])]
        for record in self.records[1:]:
            self.histories.append(step(self.histories[-1], record))
        self.boards = [history.board for history in self.histories[1:]]
        self.secret = world.host.secret
        by_key = {guest.secret.key.public: guest.secret for guest in world.guests}
        commits = self.histories[-1].charter.commits
        self.secrets = {seat: by_key[commit.key] for seat, commit in enumerate(commits)}

    def before(self, kind, skip=0):
        """The history before an entry of this type, or one with such a body, and the entry."""
        places = [at for at, entry in enumerate(self.entries) if kind in kinds(entry)]
        at = places[skip]
        return self.histories[at - 1], dict(self.entries[at])

    def sign(self, history, entry, body=None):
        """The record that says `entry` next, signed by the table, and by its seat if need be."""
        if body is not None:
            entry = {**entry, "body": msgpack.packb(body)}
        if isinstance(entry, dict) and isinstance(entry.get("body"), bytes):
            label = "move" if entry["type"] == "move" else "aside"
            tie = history.head if label == "move" else history.table_id
            key = self.secrets.get(entry["seat"], self.secret).key
            entry = {**entry, "signature": key.sign(label, tie + entry["body"])}
        signed = history.head + msgpack.packb(entry)
        return signed + self.secret.key.sign("record", signed)


class MockTable:
    """Goes on from an open game's first shuffle with everyone's keys, recording what it is told."""

    def __init__(self, recording):
        self.recording = recording
        self.history, _ = recording.before("discard")
        self.records = recording.records[: self.history.count]

    @property
    def board(self):
        return self.history.board

    def record(self, entry, body=None):
        self.records.append(self.recording.sign(self.history, entry, body))
        self.history = step(self.history, self.records[-1])

    def resign(self, seat):
        self.record({"type": "aside", "seat": seat}, {"type": "resign"})

    def play_hand(self, *, moving_for=(), dropping=(), without_links=(), swapping_for=()):
        """Every move is the stand-in's choice. Its seat signs it, unless the table moves for it."""
        if self.board.stage is Stage.SHUFFLE:
            self._shuffle(without_links)
        link = self.recording.secret.links[self.board.shuffle]
        seed = self.history.deal.seed(self.history, link)
        layout = Layout.deal(self.board.game, shuffled(self.board.game.pack, seed))
        discards = []
        while self.board.stage is Stage.MOVE:
            seat = self.board.hand.turn
            situation = layout.situation(seat)
            cards = situation.stand_in_move()
            act = {"type": "play", "cards": cards}
            if situation.exchanging:
                act = {"type": "discard", "count": len(cards), "seal": seal(SALT, cards)}
                discards.append({"cards": cards, "salt": SALT})
            is_late = situation.exchanging and seat in swapping_for
            if is_late or seat in moving_for or seat in self.board.leaving:
                self.record({"type": "stand-in", "seat": seat, "act": {**act, "timed_out": True}})
            else:
                self.record({"type": "move", "seat": seat}, {**act, "timed_out": False})
            layout = layout.move(cards)
        for seat in dropping:
            self.record({"type": "drop", "seat": seat})
        scores = self.board.game.score(layout.showdown()).scores
        self.record({"type": "close", "link": link, "discards": discards, "scores": scores})

    def finish(self):
        """Play the rest honestly, and give the file."""
        while self.board.stage is not Stage.END:
            self.play_hand()
        result = self.board.game
        self.record({"type": "end", "winners": result.winners, "scores": result.scores})
        return file(self.records)

    def _shuffle(self, without_links):
        present = set(self.board.game.live).difference(without_links)
        links = [
            secret.links[self.board.shuffle] if seat in present else None
            for seat, secret in self.recording.secrets.items()
        ]
        self.record({"type": "shuffle", "links": links})


def kinds(entry):
    """An entry's type, and its body's if it has one."""
    if "body" in entry:
        return entry["type"], msgpack.unpackb(entry["body"])["type"]
    return (entry["type"],)


@cache
def game(deal=DealKind.OPEN):
    """A short, fair game between Ann, Bob and Col."""
    return Recording(World(3, deal=deal, rules=(HouseRule.FIRST_OUT,)).play_out())


@cache
def game_with_bob_held():
    """Blind. Bob is away at the first deal, which the table plays for him, and then comes back."""
    world = World(3, deal=DealKind.BLIND, rules=(HouseRule.FIRST_OUT,))
    bob = world.guests[1]
    world.until(lambda: world.board and world.board.stage is Stage.LOCK)
    bob.sleep()
    world.until(lambda: world.board.steps)
    bob.asleep = False
    return Recording(world.play_out())


@cache
def format_1_game():
    """Blind, and fair."""
    return Recording(saved_by_release_1().play_out())


def file(records, version=None):
    return header(TRANSCRIPT, version) + b"".join(map(wrap, records))


def audit_bytes(data):
    return audit(unwrap(TRANSCRIPT, bytes(data)), len(data))


class Page(HTMLParser):
    """What a browser would make of an audit's page."""

    def __init__(self, audit):
        super().__init__()
        self.tags = []  # and the names of their attributes
        self.text = []
        self.feed(page.report(audit))

    def handle_starttag(self, tag, attributes):
        self.tags += [tag, *dict(attributes)]

    def handle_data(self, data):
        if self.cdata_elem is None and data.strip():
            self.text.append(" ".join(data.split()))


def said_of(audit):
    """The verdict on one game, in words."""
    return words.verdict(account_of([result_of(audit)]))
