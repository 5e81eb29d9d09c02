"""Moments of a simulated evening, from which tests start."""

from pathlib import Path

from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.verifier import fold
from fichead_net.bots.search import usual_move
from fichead_net.effects import AppendRecord, BeginTranscript, ReplaceJournal
from fichead_net.orders import HostOrder
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.view import CalledOff
from fichead_net.store.home import game_name, past_games
from fichead_net.store.journal import Journal
from fichead_net.store.seats import saved_seats
from fichead_net.store.tables import saved_tables
from fichead_net.store.transcripts import read_records
from fichead_net.table.connection import HOME
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Notice
from tests.sim.world import GuestProcess, World

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


def at_bobs_turn(**choices):
    """Bob is on turn in the first hand, and does nothing until he is woken."""
    world = World(**choices)
    bob = world.guests[1]
    bob.strategy = None
    if not world.host.terms.seats:
        world.wait(1)
        world.host.order(HostOrder.START)
    world.until(lambda: bob.view.my_turn)
    return world, bob


def wake(guest):
    guest.asleep = False
    guest.strategy = usual_move
    guest.step(guest.machine.tick)


def bob_drops_before_a_shuffle(**choices):
    """The table now waits for his link for hand 2."""
    world = World(pace=0.1, **choices)
    bob = world.guests[1]
    world.until(lambda: world.board and world.board.stage is Stage.CLOSE)
    bob.sleep()
    world.until(lambda: world.board.closed)
    return world, bob


def saved_by_release_1():
    """Its blind game in mid-hand: Mòrag the host, Calum the bot, and Iain the guest."""
    (folder,) = saved_tables(FIXTURES / "blind-table")
    (seat,) = saved_seats(FIXTURES / "blind-seat")
    (game,) = past_games(FIXTURES / "blind-table")
    records = read_records(game)
    certificate = fold(records[:1]).opening.certificate

    def load(process, notes, name):
        process.disk.store(ReplaceJournal(notes))
        process.disk.store(BeginTranscript(name, 1))
        for record in records:
            process.disk.store(AppendRecord(record))
        process.start()

    world = World(0, deal=DealKind.BLIND, rules=fold(records[:1]).opening.rules)
    world.host.hosting = replace(world.host.hosting, certificate=certificate)
    load(world.host, Journal(folder / "table.state", "table").read(), game_name(game))
    for notes, bot, address in [
        (Journal(folder / "seat-host.state", "seat").read(), "", HOME),
        (Journal(folder / "seat-bot0.state", "seat").read(), "normal", HOME),
        (Journal(seat, "seat").read()[1:], "", "10.0.0.3"),
    ]:
        sat = SavedSeat.read(notes).sat
        world.guests.append(GuestProcess(world, Guest(sat.name, certificate, bot=bot), address))
        load(world.guests[-1], notes, sat.transcript)
    return world


def lobby(players=2, **choices):
    world = World(players, start=False, **choices)
    world.wait(1)
    return world


def arrive(world, name, **choices):
    guest = world.add(name, **choices)
    world.wait(1)
    return guest


def names(guest):
    return [member.name for member in guest.view.room.members]


def notices(guest):
    return " ".join(notice.text for notice in guest.heard(Notice))


def codes(world):
    return {finding.code for finding in world.host.audit().findings}


def crash_and_resume(world, after=4):
    world.host.crash()
    world.host.lose_power()
    world.wait(after)
    world.host.start()


def call_offs(guest):
    return [(one.number, one.signed) for one in guest.heard(CalledOff)]
