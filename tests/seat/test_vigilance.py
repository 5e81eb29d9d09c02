"""A client's own clock and memory, against tables that sign validly and lie."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code, Unsigned
from fichead_net.effects import Send
from fichead_net.orders import HostOrder, HurryUp
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Alarm, Exit, MoveOnTurn, SeatRequest, Started, Warned
from fichead_net.table.clocks import Clocks, Deadline
from fichead_net.table.dealers import BlindDealer
from fichead_net.table.referee import Referee
from fichead_net.table.talk import Messenger
from fichead_net.transcript.entries import DealKind, Fold, Move
from fichead_net.wire import messages as wire
from tests.sim.scenes import at_bobs_turn, call_offs, lobby, wake
from tests.sim.world import World
from tests.support.crooks import crooked_table
from tests.support.remembering import remembering

BLIND = {"deal": DealKind.BLIND, "rules": (HouseRule.FIRST_OUT,)}
BOB = 1


@pytest.fixture(autouse=True)
def _quickly():
    with remembering():
        yield


def alarms(guest):
    return [warning.code for warning in guest.heard(Warned)]


def table_gives_bob(monkeypatch, seconds):
    """From now on the table ignores Bob's moves, and goes on without them after `seconds`."""
    honest_deadlines = Clocks.deadlines

    def deadlines(self, board, awaited):
        found = honest_deadlines(self, board, awaited)
        if board.stage is Stage.MOVE and BOB in awaited:
            end = max(self._started, self._seats[BOB].since) + seconds
            found[BOB] = Deadline(end, end, awaited[BOB])
        elif awaited.get(BOB) is wire.Outcome.DROP:
            found[BOB] = Deadline(self._looked, self._looked, wire.Outcome.DROP)
        return found

    monkeypatch.setattr(Clocks, "deadlines", deadlines)
    monkeypatch.setattr(Referee, "hear", ignoring_bob(Referee.hear))


def ignoring_bob(honest_hear):
    def hear(self, seat, message):
        if seat != BOB or not isinstance(message, wire.Submit):
            honest_hear(self, seat, message)

    return hear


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
    world.referee.attendance.dropped = frozenset({BOB})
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
        bob.request(SeatRequest.KEY_PRESSED)
    table_gives_bob(monkeypatch, seconds=2)
    world.wait(25)
    assert Alarm.MOVED_FOR_YOU in alarms(bob)


def test_a_chosen_move_is_on_the_disk_before_it_is_sent_so_a_power_cut_cannot_change_it():
    world, bob = at_bobs_turn()
    turn_id, cards = bob.view.board.turn_id, bob.view.situation.holding[:2]
    effects = bob.machine.act(MoveOnTurn(turn_id, cards), world.clock.now)
    sending = next(at for at, effect in enumerate(effects) if isinstance(effect, Send))
    bob.perform(effects[:sending])
    bob.crash()
    bob.disk.journal.data[bob.disk.journal.synced :] = b""
    bob.start()
    world.wait(1)
    assert bob.view.situation.discarded == cards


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


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
def test_an_early_last_call_is_not_obeyed_until_her_own_clock_agrees(terms):
    world, bob = at_bobs_turn(turn_ms=5000, **terms)
    world.host.frozen_until = world.clock.now + 60  # so that it says no more
    bob.hear(wire.LastCall(bob.view.history.head))
    world.wait(4.9)
    assert bob.view.my_turn
    world.wait(0.2)
    assert bob.signer.chosen(bob.view.board).timed_out


def test_with_no_turn_time_a_last_call_is_never_obeyed():
    world, bob = at_bobs_turn(**BLIND)
    bob.hear(wire.LastCall(bob.view.history.head))
    world.wait(1000)
    assert bob.view.my_turn


@pytest.mark.parametrize("terms", [{}, BLIND], ids=["open", "blind"])
@pytest.mark.parametrize("hurried", [False, True])
def test_a_cut_connection_and_a_false_countdown_get_no_signed_move_and_a_warning(
    monkeypatch, terms, hurried
):
    world, bob = at_bobs_turn(turn_ms=40_000, **terms)
    if hurried:
        world.host.order(HurryUp())
    world.wait(1)
    bob.sleep()
    world.wait(28)
    bob.asleep = False
    world.until(lambda: bob.view.my_turn)
    table_gives_bob(monkeypatch, seconds=20)
    bob.hear(wire.Countdown((wire.Wait(BOB, 0, wire.Outcome.STAND_IN),)))
    bob.hear(wire.LastCall(bob.view.history.head))
    world.until(lambda: bob.view.board.findings)
    assert bob.signer.chose is None
    assert alarms(bob) == [Alarm.MOVED_FOR_YOU]
    assert world.host.audit().on_trust


def test_a_table_that_folds_a_player_who_is_here_is_called_out(monkeypatch):
    def fold_bob(referee, entry):
        is_his_play = isinstance(entry, Move) and entry.seat == BOB and referee.board.hand.trick
        return Fold(BOB) if is_his_play else entry

    crooked_table(monkeypatch, fold_bob)
    world = World(**BLIND).play_out()
    ann, bob, _ = world.guests
    assert "folded your hand, though you are here" in bob.heard(Warned)[0].text
    assert (ann.audit().verdict, alarms(ann)) == (Verdict.UNPROVEN, [])


def test_a_table_that_keeps_a_seat_held_after_its_player_is_back_is_called_out(monkeypatch):
    world, bob = at_bobs_turn(deal=DealKind.BLIND, pace=0.5)  # so he is back within the hand
    bob.sleep()
    world.until(lambda: world.board.folds and world.board.steps)
    monkeypatch.setattr(Referee, "hear", ignoring_bob(Referee.hear))
    wake(bob)
    world.until(lambda: alarms(bob))
    assert "playing your seat, though you are here" in bob.heard(Warned)[0].text
    assert bob.view.board.hand.number == 3


def test_a_table_that_chooses_a_held_seats_secret_fails_as_the_host(monkeypatch):
    crooked_table(monkeypatch)
    monkeypatch.setattr(BlindDealer, "held_link", lambda *_: bytes(32))
    world = World(**BLIND)
    ann, bob, _ = world.guests
    world.until(lambda: world.board and world.board.stage is Stage.LOCK)
    bob.sleep()
    world.until(lambda: ann.stopped)
    assert_failed(ann, "the host, playing Bob's seat, tampered with the pack")
    assert [(one.code, one.seat) for one in ann.audit().faults] == [(Code.TAMPERED_PACK, None)]


@pytest.mark.parametrize(
    "forget",
    [
        lambda past: replace(past, games=0, previous=None),
        lambda past: replace(past, previous=replace(past.previous, count=2)),
        lambda past: replace(past, previous=replace(past.previous, head=bytes(32))),
        lambda past: replace(past, previous=replace(past.previous, table_id=bytes(32))),
    ],
)
def test_a_table_that_hides_or_changes_the_game_before_fails_its_check(forget):
    world, bob = at_bobs_turn()
    world.host.order(HostOrder.CALL_OFF)
    world.wait(1)
    session = world.host.machine.session
    session.past = forget(session.past)
    world.host.order(HostOrder.START)
    world.wait(1)
    assert_failed(bob, "leaves out or changes the last game")


def test_a_host_that_quietly_calls_games_off_until_it_likes_the_dealer_is_shown_doing_so(
    monkeypatch,
):
    honest = Referee.due
    unliked = [0, 0, 0]

    def due(self, deadlines, late):
        entry = honest(self, deadlines, late)
        if entry and self.board.stage is Stage.DRAW and unliked:
            return self.call_off(self._clocks._looked, missing=unliked.pop())
        return entry

    monkeypatch.setattr(Referee, "due", due)
    for guest in World().play_out().guests:
        assert call_offs(guest) == [(number, False) for number in (1, 2, 3)]
        assert guest.view.call_offs == 3


def assert_failed(guest, words):
    assert guest.stopped.exit is Exit.FAILED
    assert words in guest.stopped.reason


@pytest.mark.parametrize("message", [wire.Welcome("Host", None, 0, None), wire.Renamed("Host")])
def test_a_table_that_renames_a_client_unasked_fails_its_check(message):
    world = lobby()
    bob = world.guests[1]
    bob.hear(message)
    world.host.order(HostOrder.START)
    world.wait(1)
    assert_failed(bob, "changed your name from Bob to Host")
    assert not bob.heard(Started)


def test_even_the_first_welcome_must_give_the_name_that_was_asked_for(monkeypatch):
    monkeypatch.setattr("fichead_net.table.members.distinct_name", lambda name, taken: "Host")
    assert_failed(lobby(1).guests[0], "changed your name")


def test_a_table_that_shows_a_blind_deal_and_offers_an_open_one_fails_its_check():
    world = lobby()
    bob = world.guests[1]
    world.host.order(HostOrder.START)
    world.until(lambda: not bob.view.room.unready)  # the last room before the offer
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
    dealer = world.referee.dealer
    turn_id, layout = dealer.latest
    dealer.latest = turn_id, replace(layout, deck=layout.deck[::-1])
    bob.start()
    world.wait(1)
    assert_failed(bob, "cards that were not due")


@pytest.mark.parametrize(("more", "words"), [(1, "another history"), (999, "kept back")])
def test_a_table_must_send_the_history_that_its_welcome_named(monkeypatch, more, words):
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(1)
    world.host.order(HostOrder.GO_ON)
    have = bob.view.history.count
    honest = Messenger.send

    def send(self, message, *people):
        if isinstance(message, wire.Welcome):
            message = replace(message, count=have + more, head=bytes(32))
        honest(self, message, *people)

    monkeypatch.setattr(Messenger, "send", send)
    bob.asleep = False
    world.until(lambda: bob.stopped)
    assert_failed(bob, words)


@pytest.mark.parametrize(
    "message",
    [
        wire.SignedCallOff(bytes(64)),
        wire.Welcome("Bob", None, 0, None),
        wire.Goodbye("It is over.", wire.GoodbyeCode.CLOSED),
    ],
)
def test_a_secret_is_not_deleted_on_the_tables_bare_word(message):
    _, bob = at_bobs_turn()
    bob.hear(message)
    assert bob.stopped
    assert not bob.disk.forgotten
