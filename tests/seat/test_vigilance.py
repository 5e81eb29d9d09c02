"""A client's own clock and memory, against tables that sign validly and lie."""

import pytest
from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.findings import Unsigned
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Alarm, CalledOff, Exit, Started, Warned, Wish
from fichead_net.table.clocks import Clocks, Deadline
from fichead_net.table.referee import NoDraw, Referee
from fichead_net.transcript.entries import DealKind
from fichead_net.wire import messages as wire
from fichead_net.wire.orders import Call, HurryUp
from tests.sim.scenes import at_bobs_turn, lobby, wake
from tests.sim.world import World

BLIND = {"deal": DealKind.BLIND, "rules": (HouseRule.FIRST_OUT,)}
BOB = 1


def alarms(guest):
    return [warning.code for warning in guest.heard(Warned)]


def table_gives_bob(monkeypatch, seconds):
    """From now on the table ignores Bob's moves, and goes on without them after `seconds`."""
    honest_deadlines = Clocks.deadlines
    honest_hear = Referee.hear

    def deadlines(self, board, awaited, now):
        found = honest_deadlines(self, board, awaited, now)
        if board.stage is Stage.MOVE and BOB in awaited:
            found[BOB] = Deadline(self._started + seconds, self._started + seconds)
        return found

    def hear(self, seat, message):
        if seat != BOB or not isinstance(message, wire.Submit):
            honest_hear(self, seat, message)

    monkeypatch.setattr(Clocks, "deadlines", deadlines)
    monkeypatch.setattr(Referee, "hear", hear)


@pytest.mark.parametrize("turn_ms", [0, 5000])
def test_a_table_that_ignores_a_player_moves_for_her_and_drops_her_is_called_out(
    monkeypatch, turn_ms
):
    table_gives_bob(monkeypatch, seconds=5)
    world = World(turn_ms=turn_ms)
    ann, bob, _ = world.guests
    world.until(lambda: bob.view.board and bob.view.board.findings)
    assert alarms(bob) == [Alarm.MOVED_FOR_YOU]
    assert "you had moved in time" in bob.heard(Warned)[0].text
    world.referee._attendance.dropped = frozenset({BOB})
    checked = world.play_out().host.audit()
    assert "dropped you" in bob.heard(Warned)[-1].text
    assert {step.what for step in checked.on_trust} == {Unsigned.STAND_IN, Unsigned.DROP}
    assert not alarms(ann)


@pytest.mark.parametrize(("seconds", "expected"), [(1, True), (29.9, False)])
def test_a_stand_in_before_her_time_is_out_raises_the_alarm_but_honest_skew_does_not(
    monkeypatch, seconds, expected
):
    table_gives_bob(monkeypatch, seconds)
    world, bob = at_bobs_turn(turn_ms=30_000)
    world.until(lambda: bob.view.board.findings)
    assert bool(alarms(bob)) == expected


def test_a_table_cannot_pass_its_moves_off_as_catching_up(monkeypatch):
    world, bob = at_bobs_turn()
    history = bob.view.history
    bob.hear(wire.Welcome("Bob", history.table_id, history.count, history.head))
    bob.hear(wire.Records((), more=True))
    table_gives_bob(monkeypatch, seconds=0)
    world.host.step(world.host.machine.tick)
    world.until(lambda: bob.view.board.findings)
    assert alarms(bob) == [Alarm.MOVED_FOR_YOU]


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_hurry_excuses_nothing_for_30_seconds_or_after_her_first_key(monkeypatch, comes_back):
    world, bob = at_bobs_turn(pace=0.8)
    world.host.order(HurryUp())
    world.wait(1)
    if comes_back:
        world.until(lambda: bob.view.board.findings)
        assert not alarms(bob)
        bob.request(Wish.KEY_PRESSED)
    table_gives_bob(monkeypatch, seconds=2)
    world.wait(25)
    assert Alarm.MOVED_FOR_YOU in alarms(bob)


def test_a_resigned_seat_raises_no_alarm():
    world, bob = at_bobs_turn()
    bob.resign()
    assert world.play_out().board.findings
    assert not alarms(bob)


def test_a_move_sent_in_time_is_not_lost_to_a_stalled_network():
    world, bob = at_bobs_turn(turn_ms=5000)
    world.wait(3)
    bob.connection.up.last = world.clock.now + 5.9
    wake(bob)
    assert world.play_out().board.findings == ()


def test_an_early_time_up_is_not_obeyed_until_her_own_clock_agrees():
    world, bob = at_bobs_turn(turn_ms=5000, **BLIND)
    world.host.frozen_until = world.clock.now + 60  # so that it says no more
    world.wait(0.1)
    for _ in range(15):
        bob.hear(wire.TimeUp(bob.view.history.head))
    world.wait(4.8)
    assert (alarms(bob), bob.view.my_turn) == ([Alarm.EARLY_TIME_UP], True)
    world.wait(0.2)
    assert bob.signer.chosen(bob.view.board).timed_out


def test_with_no_turn_time_a_time_up_is_never_obeyed():
    world, bob = at_bobs_turn(**BLIND)
    bob.hear(wire.TimeUp(bob.view.history.head))
    bob.hear(wire.LastCall(bob.view.history.head))
    world.wait(1000)
    assert (alarms(bob), bob.view.my_turn) == ([Alarm.EARLY_TIME_UP], True)


@pytest.mark.parametrize("early", [0.001, 0.015])
def test_an_honest_time_up_a_moment_early_is_obeyed_with_no_alarm(early):
    world, bob = at_bobs_turn(turn_ms=5000, **BLIND)
    world.host.frozen_until = world.clock.now + 60
    world.wait(5 - early)
    bob.hear(wire.TimeUp(bob.view.history.head))
    assert bob.view.my_turn
    world.wait(0.1)
    assert bob.signer.chosen(bob.view.board).timed_out
    assert not alarms(bob)


def test_a_host_that_quietly_calls_games_off_until_it_likes_the_dealer_is_shown_doing_so(
    monkeypatch,
):
    honest = Referee._due
    unliked = [0, 0, 0]

    def due(self, late):
        entry = honest(self, late)
        if entry and self.board.stage is Stage.DRAW and unliked:
            raise NoDraw(unliked.pop())
        return entry

    monkeypatch.setattr(Referee, "_due", due)
    for guest in World().play_out().guests:
        assert guest.heard(CalledOff) == [CalledOff(number, signed=False) for number in (1, 2, 3)]
        assert guest.view.call_offs == 3


def assert_failed(guest, words):
    assert guest.stopped.exit is Exit.FAILED
    assert words in guest.stopped.reason


@pytest.mark.parametrize("message", [wire.Welcome("Host", None, 0, None), wire.Renamed("Host")])
def test_a_table_that_renames_a_client_unasked_fails_its_check(message):
    world = lobby()
    bob = world.guests[1]
    bob.hear(message)
    world.host.order(Call.START)
    world.wait(1)
    assert_failed(bob, "changed your name from Bob to Host")
    assert not bob.heard(Started)


def test_even_the_first_welcome_must_give_the_name_that_was_asked_for(monkeypatch):
    monkeypatch.setattr("fichead_net.table.members.distinct_name", lambda name, taken: "Host")
    assert_failed(lobby(1).guests[0], "changed your name")


def test_a_table_that_shows_a_blind_deal_and_offers_an_open_one_fails_its_check():
    world = lobby()
    bob = world.guests[1]
    world.host.order(Call.START)
    room = bob.view.room
    bob.hear(replace(room, terms=replace(room.terms, deal=DealKind.BLIND)))
    world.wait(1)
    assert_failed(bob, "one set of terms")


def test_the_terms_cannot_change_in_mid_game():
    _, bob = at_bobs_turn()
    room = bob.view.room
    bob.hear(replace(room, terms=replace(room.terms, turn_ms=1)))
    assert_failed(bob, "one set of terms")


def test_a_table_cannot_deal_other_cards_to_a_client_that_has_restarted():
    world, bob = at_bobs_turn()
    bob.crash()
    dealer = world.referee._dealer
    turn_id, layout = dealer._latest
    dealer._latest = turn_id, replace(layout, deck=layout.deck[::-1])
    bob.start()
    world.wait(1)
    assert_failed(bob, "cards that were not due")


@pytest.mark.parametrize(("more", "words"), [(1, "another history"), (999, "kept back")])
def test_a_table_must_send_the_history_that_its_welcome_named(monkeypatch, more, words):
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(1)
    world.host.order(Call.GO_ON)
    have = bob.view.history.count
    honest = type(world.referee._talk).send

    def send(self, message, *people):
        if isinstance(message, wire.Welcome):
            message = replace(message, count=have + more, head=bytes(32))
        honest(self, message, *people)

    monkeypatch.setattr(type(world.referee._talk), "send", send)
    bob.asleep = False
    world.until(lambda: bob.stopped)
    assert_failed(bob, words)


@pytest.mark.parametrize(
    "message",
    [wire.CallOff(bytes(64)), wire.Welcome("Bob", None, 0, None), wire.Goodbye("It is over.")],
)
def test_a_secret_is_not_deleted_on_the_tables_bare_word(message):
    _, bob = at_bobs_turn()
    bob.hear(message)
    assert bob.stopped
    assert not bob.disk.forgotten
