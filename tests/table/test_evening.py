"""Latecomers, the queue, and what the host decides, on the simulated network."""

import pytest

from fichead_net.audit.verdict import Verdict
from fichead_net.board.findings import Code
from fichead_net.orders import DropPlayer, HostOrder, LiftBar, Remove
from fichead_net.seat.view import Exit, NewName, SeatRequest
from fichead_net.table import saved
from fichead_net.table.phases import Lobby
from tests.sim.scenes import (
    arrive,
    at_bobs_turn,
    call_offs,
    crash_and_resume,
    lobby,
    names,
    notices,
    wake,
)
from tests.sim.world import World


def next_game(world):
    world.wait(1)
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and world.board.steps)
    return world.board.names


def test_a_latecomer_watches_at_once_is_announced_and_plays_next():
    world, bob = at_bobs_turn(seats=0)
    gus = arrive(world, "Gus", queue=True)
    assert (gus.view.history.head, gus.view.seat) == (world.history.head, None)
    assert bob.view.room.queue == ("Gus",)
    assert "Gus has arrived" in notices(bob)
    wake(bob)
    world.play_out()
    assert next_game(world) == ("Ann", "Bob", "Col", "Gus")
    assert world.play_out().host.audit().verdict is Verdict.FAIR


def test_the_host_is_told_of_one_who_was_refused_a_seat():
    world, _ = at_bobs_turn()
    arrive(world, "Gus")
    assert "Gus tried to join" in notices(world.guests[0])


def test_a_person_takes_a_seat_before_a_bot_which_has_it_back_afterwards():
    world = lobby(5)
    arrive(world, "Calum", home=True, bot="normal")
    gus = arrive(world, "Gus")
    assert (names(gus)[-1], gus.view.room.watchers) == ("Gus", ())
    gus.request(SeatRequest.STAND)
    world.wait(1)
    assert (names(gus)[-1], gus.view.room.watchers) == ("Calum", ("Gus",))


@pytest.mark.slow
def test_whoever_went_out_first_gives_way_to_whoever_has_waited_longest():
    world, bob = at_bobs_turn(players=6)
    for name in ("Gus", "Hal"):
        arrive(world, name, queue=True)
    wake(bob)
    board = world.play_out().board
    first_out = tuple(board.names[seat] for seat in board.standings()[-2:])
    world.wait(1)
    assert bob.view.room.queue == first_out
    assert set(next_game(world)) == {*board.names, "Gus", "Hal"} - set(first_out)


def test_people_sit_stand_and_change_their_names_between_games():
    world = World(3)
    wat = world.add("Wat", watch=True)
    ann, bob, _, _ = world.guests
    world.until(lambda: ann.view.situation)
    ann.request(NewName("Annie"))
    world.play_out()
    assert "signed into this game" in notices(ann)
    winner = world.guests[world.board.game.winners[0]]
    wat.request(SeatRequest.SIT)
    winner.request(NewName(" wat "))
    (bob if winner is not bob else ann).request(SeatRequest.STAND)
    players = next_game(world)
    assert (len(players), "Wat" in players, winner.view.name) == (3, True, "wat 2")
    assert winner.view.member(winner.view.seat).wins == 1


def test_one_who_went_home_can_come_back_under_the_same_name():
    world, bob = at_bobs_turn(players=4)
    bob.request(SeatRequest.GO_HOME)
    world.until(lambda: world.board.closed)
    world.host.order(HostOrder.PAUSE)
    again = arrive(world, "Bob", queue=True)
    assert (again.view.name, again.view.situation) == ("Bob", None)
    world.host.order(HostOrder.PAUSE)
    world.play_out()
    assert "Bob" in next_game(world)


def test_a_call_off_is_signed_counted_and_reaches_one_who_was_away():
    world, bob = at_bobs_turn()
    ann = world.guests[0]
    bob.sleep()
    world.wait(1)
    world.host.order(HostOrder.CALL_OFF)
    crash_and_resume(world)
    wake(bob)
    world.wait(30)
    assert isinstance(world.host.phase, Lobby)
    for guest in (ann, bob):
        assert call_offs(guest) == [(1, True)]
        assert (guest.disk.forgotten, guest.view.board, guest.stopped) == (True, None, None)
    assert [finding.code for finding in ann.audit().findings] == [Code.CALLED_OFF]
    assert ann.audit().verdict is Verdict.UNPROVEN
    next_game(world)
    assert world.play_out().host.audit().verdict is Verdict.FAIR


def test_a_call_off_that_a_crash_interrupts_is_finished_on_resuming():
    world, bob = at_bobs_turn()
    effects = world.host.machine.order(HostOrder.CALL_OFF, world.clock.now)
    world.host.perform(effects[:2])  # the record is saved, and no more
    crash_and_resume(world)
    world.wait(30)
    assert isinstance(world.host.phase, Lobby)
    assert (call_offs(bob), bob.disk.forgotten) == ([(1, True)], True)


def test_each_game_names_the_one_before_and_people_keep_their_ids_through_it_all():
    world = lobby(3)
    next_game(world)
    first = world.play_out().history
    world.guests[1].request(NewName("Rab"))
    world.guests[2].request(SeatRequest.STAND)
    arrive(world, "Bob")
    assert next_game(world) == ("Ann", "Rab", "Bob")
    referee = world.referee
    world.host.order(HostOrder.CALL_OFF)
    second = referee.history
    crash_and_resume(world)
    world.wait(30)
    world.guests[2].request(SeatRequest.SIT)
    next_game(world)
    third = world.history
    assert [game.opening.number for game in (first, second, third)] == [1, 2, 3]
    assert [game.opening.previous for game in (first, second, third)] == [
        None,
        first.as_previous(),
        second.as_previous(),
    ]
    ids = dict(zip(third.board.names, third.charter.people, strict=True))
    assert (ids["Ann"], ids["Rab"], ids["Col"]) == first.charter.people
    assert (ids["Ann"], ids["Rab"], ids["Bob"]) == second.charter.people


def test_a_removal_holds_through_a_crash_spares_the_address_and_can_be_undone():
    world = lobby(3)
    address = world.guests[1].address
    world.host.order(Remove("Bob"))
    crash_and_resume(world)
    assert "removed you" in arrive(world, "BOB", address=address).stopped.reason
    assert arrive(world, "Flatmate", address=address).view.connected
    world.host.order(LiftBar("bob"))
    assert arrive(world, "Bob", address=address).view.connected


@pytest.mark.slow
def test_the_queue_and_the_tally_outlast_crashes_between_games():
    world, bob = at_bobs_turn(players=6)
    arrive(world, "Gus", queue=True)
    wake(bob)
    world.play_out()
    world.host.order(HostOrder.LOBBY)
    world.wait(1)
    room = bob.view.room
    assert (len(room.queue), sum(member.wins for member in room.members)) == (1, 1)
    for _ in range(2):
        crash_and_resume(world)
        world.wait(30)
        assert bob.view.room == room
    assert isinstance(world.host.phase, Lobby)


def test_a_crash_at_the_result_counts_the_win_once_and_keeps_the_end_for_one_who_missed_it():
    world = World(3)
    ann, _, col = world.guests
    world.until(lambda: world.board and world.board.game.winners == () and world.board.closed)
    col.sleep()
    world.host.order(HostOrder.GO_ON)
    whole = world.play_out([ann]).host.transcript
    for _ in range(2):
        crash_and_resume(world)
    wake(col)
    world.wait(30)
    assert (col.transcript, col.disk.forgotten, col.stopped) == (whole, True, None)
    assert sum(member.wins for member in ann.view.room.members) == 1
    assert next_game(world) == ("Ann", "Bob", "Col")


def test_the_journal_does_not_grow_with_comings_and_goings(monkeypatch):
    monkeypatch.setattr(saved, "MOST_STALE_NOTES", 5)
    world, bob = at_bobs_turn()
    for number in range(20):
        arrive(world, f"Late {number}", queue=True)
    assert len(world.host.disk.journal.reopen()) < 15
    crash_and_resume(world)
    wake(bob)
    assert world.play_out().host.audit().verdict is Verdict.FAIR


def test_a_guest_whose_other_window_holds_her_seat_is_told_so():
    world, _ = at_bobs_turn()
    stopped = arrive(world, "Bob", queue=True, held_elsewhere=True).stopped
    assert stopped.exit is Exit.LOST
    assert "Another Fichead window" in stopped.reason


def test_one_who_comes_back_to_a_finished_game_may_be_called_by_the_name_they_played_under():
    world = lobby(3)
    world.host.order(HostOrder.START)
    bob = world.play_out().guests[1]
    bob.request(NewName("Rab"))
    world.wait(1)
    bob.sleep()
    world.wait(1)
    world.host.order(HostOrder.LOBBY)
    wake(bob)
    world.wait(30)
    assert bob.stopped is None
    assert bob.view.name in names(bob)


@pytest.mark.parametrize(("players", "is_dealt"), [(3, True), (2, False)])
def test_a_start_that_crosses_with_a_stand_gives_a_game_or_the_reason(players, is_dealt):
    world = lobby(players)
    world.guests[1].request(SeatRequest.STAND)
    world.host.order(HostOrder.START)
    world.wait(2)
    host = world.guests[0]
    assert (host.view.board is not None) == is_dealt
    assert ("A game takes two" in notices(host)) != is_dealt


def test_a_start_that_crosses_with_a_drop_gives_the_reason():
    world = lobby(3)
    world.guests[1].sleep()
    world.host.order(HostOrder.START)
    world.wait(15)
    assert "The game has not begun: Bob went" in notices(world.guests[0])


def test_dropping_one_who_is_queued_and_away_costs_only_their_place():
    world, _ = at_bobs_turn(seats=0)
    gus = arrive(world, "Gus", queue=True)
    gus.sleep()
    world.wait(10)
    world.host.order(DropPlayer("Gus"))
    world.wait(1)
    assert "Gus has lost their place in the queue" in notices(world.guests[0])
    assert not arrive(world, "Gus", queue=True).stopped
    assert not world.guests[0].view.room.removed
