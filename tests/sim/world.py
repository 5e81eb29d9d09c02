"""The real table and real seats, in one process, on fakes."""

import re
from collections import Counter
from itertools import count
from random import Random

from fichead_net.audit.verdict import audit
from fichead_net.board.verifier import fold
from fichead_net.bots.search import usual_move
from fichead_net.effects import HangUp, Send
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Stopped, Update, View
from fichead_net.table.handshake import HOME
from fichead_net.table.saved import SavedTable
from fichead_net.table.session import Setup
from fichead_net.table.table import Table
from fichead_net.transcript.container import TRANSCRIPT, unwrap
from fichead_net.wire.messages import Terms, read_down
from tests.sim.fakes import Clock, Connection, Disk

CERTIFICATE = bytes(range(32))
NAMES = ["Ann", "Bob", "Col", "Dot", "Eve", "Fay"]


def audit_bytes(data):
    return audit(unwrap(TRANSCRIPT, bytes(data)), len(data))


class Process:
    """What dies in a crash is the machine. The disk lives on."""

    def __init__(self, world):
        self.world, self.disk, self.machine = world, Disk(), None

    def perform(self, effects):
        for effect in effects:
            if self.may_crash() and self.world.happens(self.crashing):
                self.crash()
                self.world.clock.after(self.world.outage(), self.start)
                return
            self.do(effect)

    def crash(self):
        self.machine = None
        if self.world.happens("power cut"):
            self.disk.lose_power(self.world.rng)

    @property
    def transcript(self):
        return bytes(self.disk.game.data)

    def audit(self):
        return audit_bytes(self.transcript)


class HostProcess(Process):
    crashing = "table crash"

    def __init__(self, world, terms, password, pace):
        super().__init__(world)
        self.terms, self.setup = terms, Setup(CERTIFICATE, password, pace)
        self.connections, self._links, self._wake = {}, count(1), None

    def start(self):
        saved = SavedTable.read(self.disk.journal.reopen(), self.terms)
        records = self.disk.reopen(saved.began.transcript) if saved.began else []
        world = self.world
        self.machine = Table(
            self.setup, saved, fold(records), records, world.rng.randbytes, world.clock.now
        )
        self.step(self.machine.tick)

    def step(self, method, *arguments):
        if method.__self__ is not self.machine:
            return  # meant for a process that has died
        self.perform(method(*arguments, self.world.clock.now))
        table = self.machine
        if table and table.deadline is not None and (table, table.deadline) != self._wake:
            self._wake = table, table.deadline
            self.world.clock.at(table.deadline, lambda: self.step(table.tick))

    @property
    def secret(self):
        return self.machine.evening.sitting._secret

    def order(self, order):
        self.step(self.machine.order, order)

    def accept(self, to_guest, guest_lost, address):
        link, table = next(self._links), self.machine
        connection = self.connections[link] = Connection(
            self.world,
            link,
            lambda payload: self.step(table.receive, link, payload),
            to_guest,
            lambda: self.step(table.disconnect, link),
            guest_lost,
        )
        self.step(table.connect, link, address)
        return connection

    def do(self, effect):
        match effect:
            case Send(link, data):
                self.connections[link].down.send(data)
            case HangUp(link):
                self.connections[link].close()
            case _:
                self.disk.store(effect)

    def may_crash(self):
        return not self.disk.forgotten  # once it has forgotten, there is nothing to resume

    def crash(self):
        super().crash()
        for connection in self.connections.values():
            connection.die()


class GuestProcess(Process):
    crashing = "seat crash"

    def __init__(self, world, guest, address):
        super().__init__(world)
        self.guest, self.address, self.connection = guest, address, None
        self.view, self.events, self.connections = View(), [], []
        self.strategy = usual_move  # None for one who never moves
        self.asleep = False
        self._thinking = None

    @property
    def finished(self):
        return next((event for event in self.events if isinstance(event, Stopped)), None)

    @property
    def received(self):
        return [payload for connection in self.connections for payload in connection.down.sent]

    @property
    def secret(self):
        return self.machine._secret

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def start(self):
        saved = SavedSeat.read(self.disk.journal.reopen())
        records = self.disk.reopen(saved.sat.transcript) if saved.sat else []
        self.machine = Seat(self.guest, saved, fold(records), self.world.rng.randbytes)
        self._dial(self.machine)

    def step(self, method, *arguments):
        if method.__self__ is self.machine:
            self.perform(method(*arguments))

    def _dial(self, seat):
        if seat is not self.machine or seat.finished:
            return
        if self.world.host.machine is None or self.asleep:
            self.world.clock.after(2, lambda: self._dial(seat))
            return

        def lost():
            self.step(seat.disconnect)
            self.world.clock.after(self.world.outage(), lambda: self._dial(seat))

        def receive(payload):
            self.step(seat.receive, payload, self.world.clock.now)

        self.connection = self.world.host.accept(receive, lost, self.address)
        self.connections.append(self.connection)
        self.step(seat.connect)

    def sleep(self):
        self.asleep = True
        self.connection.cut(0)

    def do(self, effect):
        match effect:
            case Update(view, events):
                self._see(view, events)
            case Send(_, data):
                self.connection.up.send(data)
                if self.world.happens("drop"):
                    self.connection.cut()
            case HangUp():
                self.connection.close()
            case _:
                self.disk.store(effect)

    def _see(self, view, events):
        self.view, world, seat = view, self.world, self.machine
        self.events += events
        if (
            world.persistent
            and self.finished
            and re.search("To look on|Try again", self.finished.reason)
        ):
            # Turned away for a stall, or by their own dead link in the lobby. They would try again.
            self.events = []
            world.clock.after(10, self.start)
        if view.board and view.board.shuffle:
            world.shown.add((view.history.count, view.history.head))
        if view.my_turn and self.strategy and self._thinking != (seat, view.board.turn_id):
            self._thinking, cards = (seat, view.board.turn_id), self.strategy(view.situation)
            world.clock.after(
                world.thought(), lambda: self.step(seat.play, view.board.turn_id, cards)
            )
        if world.happens("resignation") and view.playing:
            world.clock.after(0, lambda: self.step(seat.resign))

    def may_crash(self):
        return not (self.guest.watch or (self.disk.forgotten and self.machine.view.over))

    def crash(self):
        super().crash()
        self.connection.die()


class Caller:
    """A bare connection, for saying what no seat would."""

    def __init__(self, world, address="10.0.0.99"):
        self.world, self.heard, self.open = world, [], True
        self.connection = world.host.accept(self._hear, self._lost, address)

    def _hear(self, payload):
        self.heard.append(read_down(payload))

    def _lost(self):
        self.open = False

    def say(self, *payloads):
        for payload in payloads:
            self.connection.up.send(payload)
        self.world.wait(0.2)
        return self.heard[-1] if self.heard else None


class World:
    def __init__(self, players=3, seed=0, password="", pace=0.0, odds=None, start=True, **terms):
        self.rng, self.clock, self.odds = Random(seed), Clock(), odds or {}
        self.persistent = bool(odds)
        self.happened, self.shown, self.guests = Counter(), set(), []
        self.host = HostProcess(self, Terms(**{"seats": players * start, **terms}), password, pace)
        self.host.start()
        for name in NAMES[:players]:
            home = not self.guests and not odds
            self.add(name, password="" if home else password, home=home)
            self.wait(0.2 * (not odds and len(self.guests) < players))

    def add(self, name, *, home=False, certificate=CERTIFICATE, **choices):
        address = HOME if home else f"10.0.0.{len(self.guests) + 1}"
        guest = GuestProcess(self, Guest(name, certificate, **choices), address)
        self.guests.append(guest)
        guest.start()
        return guest

    @property
    def history(self):
        table = self.host.machine
        return table.evening.sitting.history if table and table.evening.sitting else None

    @property
    def board(self):
        return self.history and self.history.board

    def happens(self, fault):
        happens = fault in self.odds and self.rng.random() < self.odds[fault]
        self.happened[fault] += happens
        return happens

    def outage(self):
        return self.rng.uniform(30, 120) if self.happens("long outage") else self.rng.uniform(0, 2)

    def thought(self):
        limit = self.host.terms.turn_ms / 1000
        return limit + self.rng.uniform(-0.05, 0.05) if limit and self.happens("race") else 0.05

    def wait(self, seconds):
        self.clock.run(seconds=seconds)

    def until(self, condition):
        assert self.clock.run(condition), "the table stalled"
        return self

    def play_out(self, guests=None):
        return self.until(
            lambda: all(one.view.over or one.finished for one in guests or self.guests)
        )
