"""A game starts when everyone is ready."""

from fichead_net.options import Route
from fichead_net.orders import ChangeOption, HostOrder
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import SeatRequest
from fichead_net.table.connection import Origin
from fichead_net.ui import readiness
from fichead_net.wire.messages import Attending
from tests.sim.scenes import arrive, crash_and_resume, lobby, notices

PHONE = {"address": Origin("10.0.0.50", Route.PHONE), "route": Route.PHONE}


def get_ready(*guests):
    for guest in guests:
        guest.request(SeatRequest.READY)
    guests[0].world.wait(0.1)


def words(guest):
    return readiness.in_words(guest.view, guest.world.clock.now)


def test_five_seconds_after_the_last_is_ready_the_game_starts_and_so_does_a_rematch():
    world = lobby(3, rules=(HouseRule.FIRST_OUT,))
    ann, bob, col = world.guests
    for number in (1, 2):
        get_ready(ann)
        assert words(bob) == "Ready: Ann. Waiting for you and Col."
        get_ready(bob, col)
        assert words(ann) == "Everyone is ready. The game starts in 5 seconds."
        world.wait(4.5)
        assert world.board is None or world.board.has_ended
        world.wait(1)
        assert (world.history.opening.number, bob.view.room.ready) == (number, ())
        world.play_out().wait(1)


def test_one_player_is_not_enough_but_a_bot_makes_two():
    world = lobby(1)
    get_ready(*world.guests)
    world.wait(10)
    assert words(world.guests[0]) == "Ready: you. Waiting for another player."
    arrive(world, "Calum", home=True, bot="easy")
    world.wait(5)
    assert world.board.names == ("Ann", "Calum")


def test_taking_it_back_an_arrival_and_a_change_of_terms_each_stop_the_count():
    world = lobby(2)
    ann, bob = world.guests
    get_ready(ann, bob)
    bob.request(SeatRequest.UNREADY)
    world.wait(10)
    assert world.board is None
    get_ready(bob)
    col = arrive(world, "Col")
    world.wait(10)
    assert world.board is None
    get_ready(col)
    world.host.order(ChangeOption("turn_ms", 9000))
    world.wait(10)
    assert (world.board, ann.view.room.ready) == (None, ())


def test_neither_a_watcher_nor_a_host_who_only_deals_is_waited_for_or_is_the_host_listed():
    world = lobby(0)
    host = arrive(world, "Host", home=True, watch=True)
    arrive(world, "Wyn", watch=True)
    get_ready(arrive(world, "Bob"), arrive(world, "Col"))
    world.wait(6)
    assert (world.board.names, host.view.room.watchers) == (("Bob", "Col"), ("Wyn",))


def test_a_sleeping_phone_is_not_waited_for_and_plays_only_if_it_was_ready():
    world = lobby(2)
    dot, eve = arrive(world, "Dot", **PHONE), arrive(world, "Eve", **PHONE)
    get_ready(dot)
    for phone in (dot, eve):
        phone.request(Attending(False))
    get_ready(*world.guests[:2])
    world.wait(6)
    assert world.board.names == ("Ann", "Bob", "Dot")
    assert (eve.view.room.queue, "Eve was not ready" in notices(eve)) == (("Eve",), True)


def test_someone_who_has_wandered_off_is_given_a_minute_and_any_key_gives_another():
    world = lobby(3)
    ann, bob, col = world.guests
    get_ready(ann, bob)
    assert words(col) == "Waiting for you. Without a word, the game starts in 60 seconds anyway."
    for _ in range(3):
        world.wait(50)
        col.request(SeatRequest.KEY_PRESSED)
    world.wait(55)
    assert world.board is None
    world.wait(10)
    assert world.board.names == ("Ann", "Bob")


def test_no_guest_can_start_a_game_without_half_of_the_room():
    world = lobby(4)
    get_ready(*world.guests[:2])
    world.wait(600)
    assert world.board is None


def test_one_who_is_out_can_be_ready_for_the_next_and_one_who_is_in_cannot():
    world = lobby(3)
    ann, bob, _ = world.guests
    world.host.order(HostOrder.START)
    world.until(lambda: bob.view.my_turn)
    bob.resign()
    world.until(lambda: not bob.view.playing)
    get_ready(ann, bob)
    assert ann.view.room.ready == ("Bob",)


def test_being_ready_outlives_a_crash():
    world = lobby(3)
    ann, bob, col = world.guests
    get_ready(ann)
    crash_and_resume(world)
    world.wait(10)
    get_ready(bob, col)
    world.wait(6)
    assert len(world.board.names) == 3
