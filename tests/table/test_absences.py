"""People go home, drop out and wander off, on the simulated network."""

from math import inf

import pytest

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code
from fichead_net.orders import DropPlayer, HostOrder, HurryUp, Remove
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Exit, Hurried, LongWait, SeatRequest, Warned
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Notice, Nudged, Outcome, Status
from tests.sim.scenes import (
    at_bobs_turn,
    bob_drops_before_a_shuffle,
    codes,
    crash_and_resume,
    notices,
    wake,
)
from tests.sim.world import World
from tests.support.marks import slow
from tests.support.remembering import remembering

BLIND = {"deal": DealKind.BLIND, "rules": (HouseRule.FIRST_OUT,)}


@pytest.fixture(autouse=True)
def _quickly():
    with remembering():
        yield


def verdict(world):
    return world.play_out().host.audit().verdict


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("stage", [Stage.SHUFFLE, Stage.MOVE, Stage.CLOSE])
def test_going_home_takes_a_moment_keeps_no_one_waiting_and_leaves_the_game_fair(stage, paused):
    world = World(3, pace=0.1)
    ann, bob, _ = world.guests
    world.until(lambda: world.board and world.board.hand_number == 2 and world.board.stage is stage)
    if paused:
        world.host.order(HostOrder.PAUSE)
    bob.request(SeatRequest.GO_HOME)
    world.wait(0.3)
    assert (bob.stopped.exit, bob.disk.forgotten) == (Exit.DONE, True)
    assert ann.view.member(1).status == Status.GONE_HOME
    if paused:
        world.host.order(HostOrder.PAUSE)
    world.until(lambda: ann.view.deadlines or ann.view.over)
    assert not ann.view.deadlines
    assert verdict(world) is Verdict.FAIR
    assert 1 not in world.board.closed[1].after.live
    assert world.board.standings()[-1] == 1
    world.wait(0.2)
    assert world.host.machine.is_settled


def test_a_leavers_link_outlasts_a_crash():
    world = World(3, pace=1)
    bob = world.guests[1]
    world.until(lambda: bob.view.board and bob.view.board.closed)
    bob.request(SeatRequest.GO_HOME)
    world.until(lambda: bob.stopped)
    assert world.board.stage is Stage.SHUFFLE
    crash_and_resume(world)
    assert verdict(world) is Verdict.FAIR


def test_going_home_before_the_draw_waits_for_it():
    world = World(3)
    bob = world.guests[1]
    world.until(lambda: bob.view.board)
    bob.request(SeatRequest.GO_HOME)
    assert verdict(world) is Verdict.FAIR


def test_in_a_blind_deal_the_leavers_client_plays_out_the_hand_and_then_says_so():
    world, bob = at_bobs_turn(**BLIND)
    bob.request(SeatRequest.GO_HOME)
    assert "Leave it open" in notices(bob)
    world.until(lambda: bob.stopped)
    assert len(bob.view.board.closed) == 1
    assert "close the lid now" in bob.stopped.reason
    assert verdict(world) is Verdict.FAIR


def test_with_no_table_in_reach_going_home_says_what_it_costs_and_keeps_the_seat():
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(1)
    bob.request(SeatRequest.GO_HOME)
    assert "later hands will be unproven" in notices(bob)
    world.wait(11)
    assert (bob.stopped.exit, bob.disk.forgotten) == (Exit.DONE, False)


def test_a_host_who_goes_home_deals_on_to_the_end():
    world = World(0, seats=3)
    host = world.add("Ann", home=True, hosts=True)
    for name in ("Bob", "Col"):
        world.add(name)
    world.until(lambda: host.view.situation)
    host.request(SeatRequest.GO_HOME)
    world.until(lambda: host.stopped)
    assert host.view.over
    assert verdict(world) is Verdict.FAIR


def test_an_outage_of_80_seconds_over_a_shuffle_costs_nothing():
    world, bob = bob_drops_before_a_shuffle()
    world.wait(80)
    ann = world.guests[0]
    assert ann.view.awaited == [1]
    assert ann.view.deadlines[1] - world.clock.now == pytest.approx(220, abs=2)
    wake(bob)
    assert (verdict(world), codes(world)) == (Verdict.FAIR, set())


def test_the_stand_ins_moves_do_not_end_the_wait_for_a_link():
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(240)
    assert (len(world.board.closed), world.board.stage) == (1, Stage.SHUFFLE)
    wake(bob)
    assert (verdict(world), codes(world)) == (Verdict.UNPROVEN, {Code.STAND_IN})
    assert "While you were away, a bot played" in notices(bob)
    assert not bob.heard(Warned)


def test_the_budget_is_for_the_whole_game():
    world, bob = bob_drops_before_a_shuffle(wait_ms=100_000)
    world.wait(70)
    wake(bob)
    world.until(lambda: world.board.stage is Stage.CLOSE)
    bob.sleep()
    world.until(lambda: world.board.stage is Stage.SHUFFLE)
    began = world.clock.now
    world.until(lambda: world.board.stage is Stage.MOVE)
    assert world.clock.now - began == pytest.approx(30, abs=3)
    assert Code.MISSING_LINK in codes(world)


def test_a_turn_time_alone_limits_each_wait_as_it_always_has():
    world, _ = bob_drops_before_a_shuffle(turn_ms=5000)
    world.wait(6)
    assert Code.MISSING_LINK in codes(world)


@pytest.mark.parametrize("order", [HostOrder.GO_ON, Remove("Bob")])
def test_once_the_host_has_gone_on_only_a_drop_is_counted_down(order):
    world, _ = bob_drops_before_a_shuffle()
    ann, _, col = world.guests
    world.host.order(order)
    world.wait(1)
    world.until(lambda: ann.view.deadlines or ann.view.over)
    assert ann.view.outcomes == ({} if order is HostOrder.GO_ON else {1: Outcome.DROP})
    world.play_out([ann, col])
    assert (Code.DROPPED in codes(world)) == (order != HostOrder.GO_ON)


def test_a_drop_that_comes_just_after_the_game_keeps_no_one_out():
    world, bob = at_bobs_turn()
    ann = world.guests[0]
    bob.sleep()
    world.host.order(HostOrder.GO_ON)
    world.until(lambda: ann.view.over)
    world.host.order(DropPlayer("Bob"))
    world.wait(1)
    assert ann.heard(Notice)[-1].text == "The game is over, so no one need be dropped."
    wake(bob)
    world.until(lambda: bob.view.over)
    assert not bob.stopped


def test_a_drop_outlasts_a_crash():
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(1)
    world.host.order(HostOrder.PAUSE)
    world.host.order(Remove("Bob"))
    crash_and_resume(world)
    world.host.order(HostOrder.PAUSE)
    world.wait(59)
    assert Code.DROPPED not in codes(world)
    world.wait(2)
    assert Code.DROPPED in codes(world)


def test_a_blind_guest_who_resigned_does_not_fold_because_the_host_crashed():
    world, bob = at_bobs_turn(**BLIND)
    bob.resign()
    world.until(lambda: world.board.leaving)
    crash_and_resume(world)
    assert verdict(world) is Verdict.FAIR


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
def test_the_tables_own_stall_is_charged_to_no_one(terms):
    world, bob = at_bobs_turn(turn_ms=5000, **terms)
    world.host.frozen_until = world.clock.now + 17
    for guest in world.guests:
        guest.connection.cut()  # as each does, on hearing no heartbeat
    wake(bob)
    assert (verdict(world), codes(world)) == (Verdict.FAIR, set())


def test_one_who_resigned_is_waited_for_to_fetch_the_end_like_anyone():
    world, bob = at_bobs_turn()
    bob.resign()
    world.until(lambda: world.board.closed)
    bob.sleep()
    world.play_out([world.guests[0]])
    world.wait(5)
    assert not world.host.machine.is_settled
    wake(bob)
    world.wait(3)
    assert world.host.machine.is_settled
    assert bob.transcript == world.host.transcript


def test_a_long_wait_is_remarked_on_and_anyone_can_nudge_but_not_pelt():
    world, bob = at_bobs_turn()
    ann, _, col = world.guests
    world.wait(44)
    assert not ann.view.long_wait
    world.wait(600)
    assert (ann.view.long_wait, ann.heard(LongWait)) == (True, [LongWait(1)])
    for guest in (col, ann):
        guest.request(SeatRequest.NUDGE)
        world.wait(1)
    assert bob.heard(Nudged) == [Nudged("Col", 1)]


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
def test_a_hurried_player_has_30_seconds_and_then_a_stand_in_and_the_hands_stay_proved(terms):
    world, bob = at_bobs_turn(**terms)
    world.host.order(HurryUp("bob"))
    world.wait(29)
    assert not world.board.findings
    for guest in world.guests:
        assert guest.heard(Hurried) == [Hurried(1)]
        assert guest.view.deadlines[1] - world.clock.now == pytest.approx(1, abs=0.1)
    began = world.clock.now
    assert (verdict(world), codes(world)) == (Verdict.FAIR, {Code.STAND_IN})
    assert world.clock.now - began < 30
    assert not bob.heard(Warned)


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
@pytest.mark.parametrize("sign", ["key", "chat"])
def test_the_stand_in_gives_the_seat_back_at_any_sign_of_life(terms, sign):
    world, bob = at_bobs_turn(pace=0.8, **terms)
    world.host.order(HurryUp())
    world.until(lambda: bob.view.board.findings)
    if sign == "key":
        bob.request(SeatRequest.KEY_PRESSED)
    else:
        bob.say("back")
    world.wait(600)
    assert (bob.view.my_turn, len(world.board.findings), bob.heard(Warned)) == (True, 1, [])


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
@pytest.mark.parametrize("turn_ms", [slow(0), 20_000])
def test_when_the_hosts_own_wifi_is_out_for_ten_minutes_the_game_waits(terms, turn_ms):
    world, _ = at_bobs_turn(players=4, turn_ms=turn_ms, **terms)
    ann, *guests = world.guests
    for guest in guests:
        guest.sleep()
    world.wait(600)
    assert (ann.view.deadlines, codes(world)) == ({1: inf}, {Code.UNFINISHED})
    for guest in reversed(guests):
        wake(guest)
        world.wait(3)
    assert (verdict(world), codes(world)) == (Verdict.FAIR, set())


def test_a_table_that_is_cut_off_goes_on_when_the_host_says_so():
    world, bob = at_bobs_turn()
    ann, _, col = world.guests
    bob.sleep()
    col.sleep()
    world.wait(600)
    world.host.order(HostOrder.GO_ON)
    assert world.play_out([ann]).host.audit().verdict is Verdict.UNPROVEN


def test_a_spectator_who_is_still_here_shows_that_the_hosts_wifi_works():
    world, bob = at_bobs_turn()
    world.add("Wat", watch=True)
    bob.sleep()
    world.guests[2].sleep()
    world.wait(65)
    assert Code.STAND_IN in codes(world)


def test_only_the_player_on_turn_can_be_hurried():
    world, _ = at_bobs_turn()
    world.host.order(HurryUp("Col"))
    world.wait(60)
    assert "It is Bob's turn" in notices(world.guests[0])
    assert not world.board.findings
