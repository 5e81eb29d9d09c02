"""The real table and real seats, in one process, on fakes.

Each machine is driven through `Process.step`, and looked into through `Table.session` or
`Seat.game`. Nothing here uses a private name, which ruff enforces.
"""

from collections import Counter
from itertools import count
from random import Random

from msgspec.structs import replace

from fichead_net.audit.verdict import audit
from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.bots.search import usual_move
from fichead_net.effects import HangUp, Send
from fichead_net.options import Hosting
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Cause, Connecting, MoveOnTurn, SeatRequest, Stopped, Update
from fichead_net.table.connection import HOME, Origin
from fichead_net.table.phases import WithGame
from fichead_net.table.saved import SavedTable
from fichead_net.table.table import Table
from fichead_net.transcript.codec import encode
from fichead_net.transcript.container import TRANSCRIPT, unwrap
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Say, Submit, Terms, read_down, read_up
from tests.sim.fakes import Clock, Connection, Disk

CERTIFICATE = bytes(range(32))
NAMES = ["Ann", "Bob", "Col", "Dot", "Eve", "Fay"]


def audit_bytes(data):
    return audit(unwrap(TRANSCRIPT, bytes(data)), len(data))


class Process:
    """What dies in a crash is the machine. The disk lives on."""

    def __init__(self, world):
        self.world = world
        self.disk = Disk()
        self.machine = None
        self.frozen_until = 0  # as by SIGSTOP: all that happens to it meanwhile is kept for later
        self._wake = None

    def step(self, method, *arguments):
        clock = self.world.clock
        machine = self.machine
        if method.__self__ is not machine:
            return  # meant for a process that has died
        if clock.now < self.frozen_until:
            clock.at(self.frozen_until, lambda: self.step(method, *arguments))
            return
        self.perform(method(*arguments, clock.now))
        if machine is self.machine:
            self._set_timer(machine)

    def _set_timer(self, machine):
        """As the real runner does, it lets a timer that is too early run."""
        deadline = machine.deadline
        has_timer = self._wake and self._wake[0] is machine
        if deadline is None or (has_timer and self._wake[1] <= deadline):
            return
        wake = self._wake = machine, deadline

        def tick():
            if self._wake is wake:
                self._wake = None
                self.step(machine.tick)

        self.world.clock.at(deadline, tick)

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
            self.lose_power()

    def lose_power(self):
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
        self.terms = terms
        self.hosting = Hosting(certificate=CERTIFICATE, password=password, pace=pace)
        self.connections = {}
        self._numbers = count(1)

    def start(self):
        saved = SavedTable.read(self.disk.journal.reopen(), self.terms)
        records = self.disk.reopen(saved.began.transcript) if saved.began else []
        world = self.world
        self.machine = Table(
            self.hosting, saved, fold(records), records, world.rng.randbytes, world.clock.now
        )
        past = (bytes(self.disk.games[name].data) for name in saved.roll.past_transcripts)
        self.machine.recall(unwrap(TRANSCRIPT, data).items for data in past)
        self.step(self.machine.tick)

    @property
    def phase(self):
        return self.machine.session.phase if self.machine else None

    @property
    def secret(self):
        return self.phase.referee.secret

    def order(self, order):
        self.step(self.machine.order, order)

    def close(self):
        self.perform(self.machine.close())
        self.machine = None

    def accept(self, to_guest, guest_lost, address):
        number = next(self._numbers)
        table = self.machine
        self.connections[number] = Connection(
            self.world,
            to_table=lambda payload: self.step(table.receive, number, payload),
            to_guest=to_guest,
            table_lost=lambda: self.step(table.disconnect, number),
            guest_lost=guest_lost,
        )
        origin = address if isinstance(address, Origin) else Origin(address)
        self.step(table.connect, number, origin)
        return self.connections[number]

    def do(self, effect):
        match effect:
            case Send(number, data):
                self.connections[number].down.send(data)
            case HangUp(number):
                self.connections[number].close()
            case _:
                self.disk.store(effect)

    def may_crash(self):
        return not self.disk.forgotten  # once it has closed, there is nothing to resume

    def crash(self):
        super().crash()
        for connection in self.connections.values():
            connection.die()


class GuestProcess(Process):
    crashing = "seat crash"

    def __init__(self, world, guest, address):
        super().__init__(world)
        self.guest = guest
        self.address = address
        self.connection = None
        self.connections = []
        self.view = Connecting()
        self.events = []
        self.updates = None  # a list, for a test that wants them kept
        self.strategy = usual_move  # None for one who never moves
        self.asleep = False
        self.signed_twice = False
        self._signed = {}  # the act sent for each turn
        self.thinking = None
        self.keys = set()  # of the seats that it has had

    @property
    def stopped(self):
        return next(iter(self.heard(Stopped)), None)

    @property
    def received(self):
        return [payload for connection in self.connections for payload in connection.down.sent]

    @property
    def secret(self):
        game = self.machine.game
        return game and game.secret

    @property
    def signer(self):
        return self.machine.game.player.signer

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def hear(self, message):
        """As if the table had sent it."""
        self.step(self.machine.receive, encode(message))

    def say(self, text):
        self.request(Say(text))

    def resign(self):
        self.request(SeatRequest.RESIGN)

    def request(self, request):
        self.step(self.machine.act, request)

    def start(self):
        saved = SavedSeat.read(self.disk.journal.reopen())
        records = self.disk.reopen(saved.sat.transcript) if saved.sat else []
        if not saved.sat and self.disk.games:  # its last copy, which may lack its end
            records = self.disk.reopen(list(self.disk.games)[-1])
        verified = fold(records)
        if not (saved.sat or isinstance(verified, History)):
            verified = None
        self.machine = Seat(self.guest, saved, verified, self.world.rng.randbytes)
        self._dial(self.machine)

    def sleep(self):
        self.asleep = True
        self.connection.cut(0)

    def _dial(self, seat):
        if seat is not self.machine or seat.is_stopped:
            return
        if self.world.host.machine is None or self.asleep:
            self.world.clock.after(2, lambda: self._dial(seat))
            return

        def lost():
            self.step(seat.disconnect)
            self.world.clock.after(self.world.outage(), lambda: self._dial(seat))

        def receive(payload):
            self.step(seat.receive, payload)

        self.connection = self.world.host.accept(receive, lost, self.address)
        self.connections.append(self.connection)
        self.step(seat.connect)

    def do(self, effect):
        match effect:
            case Update(view, events):
                self._see(view, events)
            case Send(_, data):
                self._note_signature(data)
                self.connection.up.send(data)
                if self.world.happens("drop"):
                    self.connection.cut()
            case HangUp():
                self.connection.close()
            case _:
                self.disk.store(effect)

    def _note_signature(self, data):
        view = self.machine.view
        if view.board and view.board.stage is Stage.MOVE:
            message = read_up(data)
            if isinstance(message, Submit):
                earlier = self._signed.setdefault(view.turn_id, message.body)
                self.signed_twice |= earlier != message.body

    def _see(self, view, events):
        self.view = view
        self.guest = replace(self.guest, name=view.name)  # as the settings remember it
        self.events += events
        if self.updates is not None:
            self.updates.append(Update(view, events))
        world = self.world
        seat = self.machine
        for event in events:
            would_try_again = isinstance(event, Stopped) and event.cause in world.worth_retrying
            if would_try_again:
                self.events.remove(event)
                if event.cause is Cause.NO_SEAT:  # a latecomer has it, so ask to wait for the next
                    self.guest = replace(self.guest, queue=True)
                world.clock.after(10, self.start)
        if self.secret:
            self.keys.add(self.secret.key.public)
        if view.board and view.board.shuffle:
            world.shown.add(view.history.head)
        if view.my_turn and self.strategy and self.thinking != (seat, view.turn_id):
            self.thinking = seat, view.turn_id
            cards = self.strategy(view.situation)
            move = MoveOnTurn(view.board.turn_id, cards)
            world.clock.after(world.thought(), lambda: self.step(seat.act, move))
        if world.happens("resignation") and view.playing:
            world.clock.after(0, lambda: self.step(seat.act, SeatRequest.RESIGN))

    def may_crash(self):
        """A guest with no secret has nothing to come back to, and would only start afresh."""
        return bool(self.secret) and not (self.disk.forgotten or self.machine.is_stopped)

    def crash(self):
        super().crash()
        self.connection.die()


class Caller:
    """A bare connection, for saying what no seat would."""

    def __init__(self, world, address="10.0.0.99"):
        self.world = world
        self.heard = []
        self.open = True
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
    """A table and its guests. With no `odds`, nothing goes wrong unless a test does it."""

    def __init__(self, players=3, seed=0, password="", pace=0.0, odds=None, start=True, **terms):
        self.rng = Random(seed)
        self.clock = Clock()
        self.odds = odds or {}
        # In a storm, people are turned away for a stall or by their own dead connection.
        self.worth_retrying = (Cause.BUSY, Cause.NO_SEAT) if odds else ()
        self.happened = Counter()
        self.shown = set()  # the hash of every record that any guest has been shown
        self.guests = []
        terms = Terms(**{"seats": players if start else 0, "deal": DealKind.OPEN, **terms})
        self.host = HostProcess(self, terms, password, pace)
        self.host.start()
        for name in NAMES[:players]:
            home = not self.guests and not odds
            self.add(name, password="" if home else password, home=home)
            if not odds and len(self.guests) < players:
                self.wait(0.2)  # so that they sit in this order

    def add(self, name, *, home=False, certificate=CERTIFICATE, address=None, **choices):
        address = HOME if home else address or f"10.0.0.{len(self.guests) + 1}"
        choices.setdefault("badge", len(self.guests).to_bytes(32))  # each has a computer of its own
        guest = GuestProcess(self, Guest(name, certificate, **choices), address)
        self.guests.append(guest)
        guest.start()
        return guest

    @property
    def referee(self):
        phase = self.host.phase
        return phase.referee if isinstance(phase, WithGame) else None

    @property
    def history(self):
        return self.referee and self.referee.history

    @property
    def board(self):
        return self.referee and self.referee.board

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
        def all_done():
            return all(one.view.over or one.machine.is_stopped for one in guests or self.guests)

        return self.until(all_done)
