"""Moments of a simulated evening, from which tests start."""

from fichead_net.board.board import Stage
from fichead_net.bots.search import usual_move
from fichead_net.wire.messages import Notice
from fichead_net.wire.orders import Call
from tests.sim.world import World


def at_bobs_turn(**choices):
    """Bob is on turn in the first hand, and does nothing until he is woken."""
    world = World(**choices)
    bob = world.guests[1]
    bob.strategy = None
    if not world.host.terms.seats:
        world.wait(1)
        world.host.order(Call.START)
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
