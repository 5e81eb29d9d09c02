"""A blind deal goes on without an absent player, at a fixed price, and takes them back."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code, Unsigned
from fichead_net.options import Route
from fichead_net.orders import DropPlayer, HostOrder, HurryUp
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import SeatRequest, Warned
from fichead_net.table.connection import Origin
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Outcome
from tests.sim.scenes import (
    at_bobs_turn,
    codes,
    crash_and_resume,
    notices,
    saved_by_release_1,
    wake,
)
from tests.sim.world import World
from tests.support.remembering import remembering

BLIND = {"deal": DealKind.BLIND}
SHORT = {**BLIND, "rules": (HouseRule.FIRST_OUT,)}
BOB = 1


@pytest.fixture(autouse=True)
def _quickly():
    with remembering():
        yield


def on_trust(world):
    return [(step.what, step.hand) for step in world.host.audit().on_trust]


def seconds_until(world, condition):
    began = world.clock.now
    world.until(condition)
    return world.clock.now - began


def test_a_guest_whose_wifi_is_out_for_too_long_folds_one_hand_and_plays_again():
    world, bob = at_bobs_turn(seed=1, **SHORT)
    ann = world.guests[0]
    bob.sleep()
    world.wait(295)
    assert (ann.view.outcomes, world.board.folds) == ({BOB: Outcome.FOLD}, ())
    world.until(lambda: world.board.folds)
    assert world.board.game.scores == (0, 11, 0)
    assert seconds_until(world, lambda: world.board.steps) < 2  # there is no second wait
    wake(bob)
    world.until(lambda: bob.view.my_turn)
    assert (world.board.hand.number, world.board.held) == (3, set())
    assert "folded your hand 1 for 11 points, the table held your seat in hand 2" in notices(bob)
    checked = world.play_out().host.audit()
    assert checked.verdict is Verdict.UNPROVEN
    assert on_trust(world) == [(Unsigned.FOLD, 1), (Unsigned.HELD, 2)]
    assert [closed.proven for closed in checked.board.closed[:2]] == [False, True]
    assert (bob.transcript, bob.heard(Warned)) == (world.host.transcript, [])


@pytest.mark.parametrize("has_locked", [False, True])
def test_one_who_is_away_before_the_last_lock_is_held_at_no_cost(has_locked):
    world = World(**SHORT)
    bob = world.guests[BOB]
    world.until(lambda: world.board and world.board.stage is Stage.LOCK)
    world.until(lambda: world.history.deal.has_locked(world.board, BOB) == has_locked)
    bob.sleep()
    world.wait(10)
    assert world.guests[0].view.outcomes == {BOB: Outcome.HOLD}
    world.until(lambda: world.board.closed)
    assert on_trust(world)[0] == (Unsigned.HELD, 1)
    assert (world.board.shuffle, world.board.folds) == (2 + has_locked, ())


@pytest.mark.parametrize(
    "order",
    [HostOrder.GO_ON, DropPlayer("Bob"), HurryUp(), None],
    ids=["go on", "drop", "hurry", "time"],
)
@pytest.mark.parametrize(("wait", "least"), [({}, 60), ({"wait_ms": 10_000}, 10)])
def test_nothing_but_a_shorter_wait_brings_a_fold_within_a_minute(order, wait, least):
    world, bob = at_bobs_turn(turn_ms=0 if order else 2000, **wait, **BLIND)
    bob.sleep()
    world.wait(0.1)
    if order:
        world.host.order(order)
    assert seconds_until(world, lambda: world.board.folds) == pytest.approx(least, abs=0.2)


def test_everyone_hears_that_a_player_is_away_before_the_countdown_for_them():
    world, bob = at_bobs_turn(**BLIND)
    ann = world.guests[0]
    bob.sleep()
    world.until(lambda: ann.view.awaited)
    assert ann.view.is_away(BOB)


def test_the_minute_starts_again_on_a_resume():
    world, bob = at_bobs_turn(**BLIND)
    bob.sleep()
    world.wait(1)
    world.host.order(DropPlayer("Bob"))
    world.wait(50)
    crash_and_resume(world)
    assert seconds_until(world, lambda: world.board.folds) == pytest.approx(60, abs=0.2)


def test_a_held_seat_is_played_on_through_a_crash_in_mid_hand():
    world, bob = at_bobs_turn(**SHORT)
    ann, _, col = world.guests
    bob.sleep()
    world.until(lambda: world.board.folds and world.board.hand.tricks)
    crash_and_resume(world)
    assert seconds_until(world, lambda: world.board.closed) < 15
    assert not world.play_out([ann, col]).host.audit().faults


def test_a_dropped_player_folds_is_held_for_a_hand_and_is_then_out():
    world, bob = at_bobs_turn(players=2, **BLIND)
    bob.sleep()
    world.wait(1)
    world.host.order(DropPlayer("Bob"))
    checked = world.play_out(world.guests[:1]).host.audit()
    assert on_trust(world) == [(Unsigned.FOLD, 1), (Unsigned.HELD, 2), (Unsigned.DROP, 2)]
    assert (checked.verdict, checked.board.game.winners) == (Verdict.UNPROVEN, (0,))


def test_of_several_who_are_overdue_the_first_folds_and_the_others_are_held():
    world = World(4, **BLIND)
    world.until(lambda: world.board and world.board.stage is Stage.KEYS)
    away = [seat for seat in world.board.hand.order if seat in (1, 2)]
    for seat in away:
        world.guests[seat].sleep()
    world.wait(1)
    world.host.order(HostOrder.GO_ON)
    world.until(lambda: world.board.steps)
    assert [folded.seat for folded in world.board.folds] == away[:1]
    assert (world.board.held, sum(world.board.game.scores)) == ({1, 2}, 11)


def test_going_home_between_hands_takes_a_moment_and_leaves_the_game_fair():
    world = World(3, pace=1, **BLIND)
    bob = world.guests[BOB]
    world.until(lambda: bob.view.board and bob.view.board.closed)
    bob.request(SeatRequest.GO_HOME)
    assert seconds_until(world, lambda: bob.stopped) < 0.2
    assert bob.disk.forgotten
    checked = world.play_out().host.audit()
    assert (checked.verdict, BOB in checked.board.closed[1].hand.order) == (Verdict.FAIR, False)


def test_one_who_resigns_and_closes_the_lid_is_waited_for_only_a_minute():
    world, bob = at_bobs_turn(**BLIND)
    bob.resign()
    world.until(lambda: world.board.leaving)
    bob.sleep()
    assert seconds_until(world, lambda: world.board.folds) == pytest.approx(60, abs=1)
    assert BOB not in world.board.game.live


def test_one_whose_seat_is_held_can_go_home_at_once():
    world, bob = at_bobs_turn(pace=0.5, **BLIND)
    bob.sleep()
    world.until(lambda: world.board.folds and world.board.steps)
    wake(bob)
    world.until(lambda: bob.view.board.folds)
    bob.request(SeatRequest.GO_HOME)
    assert seconds_until(world, lambda: bob.stopped) < 0.2
    assert BOB not in world.until(lambda: world.board.closed).board.game.live


def test_a_client_that_is_connected_and_silent_is_counted_down_for_in_plain_sight():
    world, bob = at_bobs_turn(turn_ms=5000, **BLIND)
    bob.frozen_until = world.clock.now + 1000
    world.wait(20)
    ann = world.guests[0]
    assert (ann.view.awaited, ann.view.outcomes) == ([BOB], {BOB: Outcome.FOLD})


@pytest.mark.parametrize("deal", DealKind)
def test_the_seat_of_a_hosts_guest_runs_on_without_them_and_the_game_stays_fair(deal):
    world = World(2, seats=3, deal=deal, rules=(HouseRule.FIRST_OUT,))
    ann, bob = world.guests
    world.wait(1)
    sam = world.add("Sam", address=Origin("10.0.0.50", Route.SSH), route=Route.SSH)
    sam.strategy = None
    world.until(lambda: sam.view.my_turn)
    sam.crash()
    world.wait(10)
    sam.guest = replace(sam.guest, unattended=True)
    sam.start()
    world.wait(55)
    assert (ann.view.awaited, ann.view.outcomes) == ([2], {2: Outcome.STAND_IN})
    assert not world.board.findings
    assert seconds_until(world, lambda: ann.view.over and bob.view.over) < 60
    assert (world.host.audit().verdict, codes(world)) == (Verdict.FAIR, {Code.STAND_IN})
    assert not sam.disk.forgotten  # so that Sam can come back and see how it ended


def test_a_game_that_release_1_saved_is_finished_under_its_rules_and_is_of_no_evening():
    world = saved_by_release_1()
    host, bot, iain = world.guests
    iain.sleep()
    checked = world.play_out([host, bot]).host.audit()
    assert (checked.opening.format, checked.finished, checked.faults) == (1, True, ())
    assert [step.what for step in checked.on_trust] == [Unsigned.FORFEIT]
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and not world.board.has_ended)
    opening = world.history.opening
    assert (opening.format, opening.number, opening.previous) == (2, 1, None)


def test_a_game_that_release_1_saved_can_be_called_off():
    world = saved_by_release_1()
    for guest in world.guests:
        guest.strategy = None
    world.wait(5)
    world.host.order(HostOrder.CALL_OFF)
    world.wait(1)
    assert all(guest.disk.forgotten for guest in world.guests)
    assert codes(world) == {Code.UNFINISHED}
