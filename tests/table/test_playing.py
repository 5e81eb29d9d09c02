"""Moves, absences and secrets, on the simulated network."""

import pytest

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Stage
from fichead_net.board.news import Closed, Played
from fichead_net.fairness.commitments import seal
from fichead_net.orders import HostOrder, Remove
from fichead_net.rules.cards import PACK, without
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Exit, MoveOnTurn, Seated
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import DealKind, Discard, Lay, Unsealed, read_entry
from fichead_net.transcript.records import body_of
from fichead_net.wire import messages as wire
from fichead_net.wire.limits import WAIT_BUDGET
from tests.sim.scenes import wake
from tests.sim.world import CERTIFICATE, Caller, World
from tests.support.crooks import signed_by
from tests.support.remembering import remembering


def at_bobs_play(**choices):
    """Bob must follow in the first hand, and will do nothing until he is told to."""
    world = World(**choices)
    bob = world.guests[1]

    def due():
        return bob.view.my_turn and bob.view.board.hand.trick

    world.until(due)
    bob.strategy, bob.thinking = None, None
    bob.crash()
    bob.start()
    return world.until(due), bob


def texts(world):
    return [finding.text for finding in world.host.audit().findings]


@pytest.mark.parametrize("players", range(2, 7))
def test_a_whole_game_gives_everyone_the_same_fair_transcript(players):
    world = World(players, seed=players)
    world.add("Wat", watch=True)
    checked = world.play_out().host.audit()
    assert checked.verdict is Verdict.FAIR
    for guest in world.guests:
        assert guest.transcript == world.host.transcript
        assert guest.heard(Closed) == list(checked.board.closed)


def test_the_table_refuses_a_bad_move_with_the_reason_and_changes_nothing():
    world, bob = at_bobs_play()
    history, now, ann = world.history, bob.view.situation, world.guests[0]
    unheld = without(PACK, now.holding)[-len(now.hand.to_beat) :]
    own_choice = next(play for play in now.legal_plays() if play != now.stand_in_move())
    for guest, act, words in [
        (bob, Lay(unheld, False), "You don't hold"),
        (bob, Lay(now.holding[:5], False), "This trick takes"),
        (bob, Lay(own_choice, timed_out=True), "must be the stand-in's"),
        (bob, Discard(0, bytes(32), False), "The exchange is over"),
        (ann, Lay(ann.view.situation.lowest, False), "It is not your turn"),
    ]:
        guest.connection.up.send(
            encode(wire.Submit(history.head, *signed_by(guest, history.head, act)))
        )
        world.wait(0.5)
        assert words in wire.read_down(guest.received[-1]).reason
    bob.connection.up.send(encode(wire.Submit(history.head, encode(Lay(now.lowest)), bytes(64))))
    world.wait(0.5)
    assert "not a valid move" in wire.read_down(bob.received[-1]).reason
    assert world.history is history
    assert not any(b"refused" in data for data in world.guests[2].received)


def test_a_discard_must_match_its_seal_and_be_held():
    world = World(2)
    for guest in world.guests:
        guest.strategy = None
    history = world.until(lambda: any(g.view.my_turn for g in world.guests)).history
    guest, salt = world.guests[history.board.hand.turn], bytes(32)
    held = guest.view.situation.holding[:1]
    unheld = without(PACK, guest.view.situation.holding)[:1]
    for sealed, shown, words in [
        (held, None, "seal"),
        (unheld, held, "seal"),
        (unheld, unheld, "hold"),
    ]:
        signed = signed_by(guest, history.head, Discard(1, seal(salt, sealed), False))
        guest.connection.up.send(
            encode(wire.Submit(history.head, *signed, shown and Unsealed(shown, salt)))
        )
        world.wait(0.5)
        assert words in wire.read_down(guest.received[-1]).reason
    assert world.history is history


def test_a_move_made_twice_is_made_once():
    world, bob = at_bobs_play()
    turn, plays = bob.view.board.turn_id, bob.view.situation.legal_plays()
    before = len(bob.heard(Played))
    for play in (plays[-1], plays[0]):
        bob.request(MoveOnTurn(turn, play))
    bob.connection.up.send(bob.connection.up.sent[-1])
    world.wait(5)
    assert [one.cards for one in bob.heard(Played)[before:] if one.seat == 1] == [plays[-1]]


def test_all_seats_may_reveal_at_the_same_instant(monkeypatch):
    world = World(6, odds={"nothing": 0})
    monkeypatch.setattr(world.rng, "uniform", lambda low, high: low)
    assert all(closed.proven for closed in world.play_out().board.closed)


def test_one_who_returns_to_their_turn_has_the_right_hand_trick_and_prompt():
    world, bob = at_bobs_play()
    before = bob.view
    bob.crash()
    world.wait(30)
    assert world.guests[0].view.member(1).away
    assert 25 < world.guests[0].view.deadlines[1] - world.clock.now < 40
    bob.start()
    world.wait(1)
    assert (bob.view.situation, bob.view.my_turn) == (before.situation, True)
    assert not world.guests[0].view.member(1).away
    assert world.guests[0].view.deadlines == {}


def test_a_new_connection_keeps_the_seat_when_the_old_one_closes_later():
    world, bob = at_bobs_play()
    old = bob.connection
    bob.machine = None
    bob.start()
    wake(bob)
    world.wait(0.2)
    assert "another window" in wire.read_down(old.down.sent[-1]).reason
    old.cut(0)
    assert world.play_out().host.audit().findings == ()


def test_a_return_that_was_held_up_on_an_old_connection_does_not_unseat_the_new_one():
    world, bob = at_bobs_play()
    old, key = Caller(world), bob.secret.key
    signature = key.sign("return", CERTIFICATE + old.say(encode(wire.Hello(wire.VERSION))).nonce)
    bob.connection.cut(0)
    world.wait(3)
    assert isinstance(old.say(encode(wire.Return(key.public, signature, 0))), wire.Goodbye)
    assert (bob.stopped, bob.view.my_turn) == (None, True)


@pytest.mark.parametrize("deal", DealKind)
def test_a_drop_at_each_step_from_commit_to_close_loses_nothing(deal):
    world = World(2, deal=deal, rules=(HouseRule.FIRST_OUT,))
    bob, cut = world.guests[1], set()

    def drop_once_at_each_step():
        board = bob.view.board
        step = (
            bob.view.history.count if board else bool(bob.secret),
            len(bob.connection.up.sent) > 2,
        )
        if step not in cut and bob.connection.up.open and not (board and board.closed):
            cut.add(step)
            bob.connection.cut(0)
        return all(guest.view.over for guest in world.guests)

    with remembering():
        checked = world.until(drop_once_at_each_step).host.audit()
    assert len(bob.heard(Seated)) > 10
    assert (checked.verdict, checked.findings) == (Verdict.FAIR, ())
    assert bob.transcript == world.host.transcript


def test_the_stand_in_waits_a_minute_once_and_gives_the_seat_back():
    world, bob = at_bobs_play()
    bob.sleep()
    world.wait(59)
    assert not texts(world)[:-1]
    left = world.clock.now
    world.until(lambda: world.board.closed)
    assert world.clock.now - left < 10
    world.until(lambda: world.board.steps)
    wake(bob)
    checked = world.play_out().host.audit()
    assert checked.verdict is Verdict.UNPROVEN
    assert [closed.proven for closed in checked.board.closed[:2]] == [True, False]
    assert [closed.proven for closed in bob.heard(Closed)[:2]] == [True, False]
    assert "The stand-in played for Bob." in texts(world)
    assert any(
        f.hand == 2 and "Bob's share of the shuffle is missing" in f.text for f in checked.findings
    )


def test_a_connected_player_is_waited_for_unless_there_is_a_turn_time():
    world, _ = at_bobs_play()
    count = world.history.count
    world.wait(10_000)
    assert world.history.count == count
    world, bob = at_bobs_play(turn_ms=20_000)
    world.wait(0.5)
    assert 18 < bob.view.deadlines[1] - world.clock.now < 20
    assert world.play_out().host.audit().verdict is Verdict.FAIR
    assert set(texts(world)) <= {"The stand-in played for Bob.", "The stand-in exchanged for Bob."}


def test_a_pause_stops_the_moves_and_the_clock_and_outlasts_a_crash():
    world, bob = at_bobs_play(turn_ms=5000)
    world.host.order(HostOrder.PAUSE)
    count = world.history.count
    bob.request(MoveOnTurn(bob.view.board.turn_id, bob.view.situation.lowest))
    world.host.crash()
    world.host.start()
    world.wait(100)
    assert (world.history.count, bob.view.room.paused, bob.view.deadlines) == (count, True, {})
    wake(bob)
    world.host.order(HostOrder.PAUSE)
    assert world.play_out().host.audit().findings == ()


def test_the_host_can_drop_only_one_who_has_been_away_for_a_whole_hand():
    world, bob = at_bobs_play()
    world.host.order(Remove("Bob"))
    world.wait(1)
    assert "Bob is here" in world.guests[0].heard(wire.Notice)[-1].text
    bob.sleep()
    world.wait(1)
    world.host.order(Remove("Bob"))
    checked = world.play_out([world.guests[0]]).host.audit()
    dropped = [finding for finding in checked.findings if "dropped" in finding.text]
    assert [(one.hand, one.text) for one in dropped] == [(2, "The host dropped Bob, who was away.")]
    assert all(closed.proven for closed in checked.board.closed[2:])


def test_one_who_resigns_is_out_at_the_close_and_can_keep_watching():
    world, bob = at_bobs_play()
    bob.resign()
    checked = world.play_out().host.audit()
    assert (checked.verdict, checked.findings[0].text) == (Verdict.FAIR, "Bob resigned.")
    assert 1 not in checked.board.closed[0].after.live
    assert bob.transcript == world.host.transcript


@pytest.mark.parametrize(("players", "hands"), [(2, 1), (4, 2)])
def test_resigning_between_hands_cannot_change_the_next_shuffle(players, hands):
    world = World(players, pace=1)
    bob = world.guests[1]
    world.until(lambda: bob.view.board and bob.view.board.closed)
    bob.resign()
    checked = world.play_out().host.audit()
    assert checked.verdict is Verdict.FAIR
    assert sum(1 in closed.layout.hand.order for closed in checked.board.closed) == hands


def test_a_game_is_called_off_if_a_link_for_the_draw_never_comes():
    world = World(3, start=False)
    world.wait(1)
    world.host.order(HostOrder.START)
    world.until(lambda: world.board)
    world.guests[2].sleep()
    world.wait(WAIT_BUDGET + 10)
    assert (world.board, world.guests[0].view.board) == (None, None)
    assert "Col went missing" in world.guests[0].heard(wire.Notice)[-1].text
    wake(world.guests[2])
    world.wait(5)
    world.host.order(HostOrder.START)
    assert world.play_out().host.audit().verdict is Verdict.FAIR


def test_after_the_host_dies_a_shown_move_stands_and_timers_start_afresh():
    world, bob = at_bobs_play(turn_ms=30_000)
    world.wait(25)
    head = bob.view.history.head
    world.host.crash()
    world.host.disk.lose_power(world.rng)
    world.wait(500)
    world.host.start()
    world.wait(20)
    assert (world.history.head, bob.view.my_turn) == (head, True)


def test_a_client_refuses_a_table_that_has_rewound():
    world, bob = at_bobs_play()
    world.host.crash()
    del world.host.disk.game.data[-5:]
    world.host.start()
    stopped = world.until(lambda: bob.stopped).guests[1].stopped
    assert stopped.exit is Exit.FAILED
    assert stopped.reason.startswith("Hand 1 failed: the table has rewound")


def test_a_client_refuses_a_table_that_has_forgotten_its_game():
    world, bob = at_bobs_play()
    world.host.crash()
    world.host.disk = type(world.host.disk)()
    world.host.start()
    assert "given up your game" in world.until(lambda: bob.stopped).guests[1].stopped.reason


def test_a_spectator_may_come_at_any_time_be_cut_off_and_still_verify_it_all():
    world, bob = at_bobs_play()
    watcher = world.add("Wat", watch=True)
    world.wait(1)
    assert (watcher.view.history.head, watcher.view.situation) == (world.history.head, None)
    watcher.sleep()
    wake(bob)
    world.play_out(world.guests[:3])
    watcher.asleep = False
    assert world.play_out().guests[3].transcript == world.host.transcript


@pytest.mark.slow
def test_a_long_game_is_caught_up_in_batches():
    world = World(6).play_out()
    watcher = world.add("Wat", watch=True)
    assert world.play_out().guests[-1].transcript == world.host.transcript
    assert sum(isinstance(wire.read_down(data), wire.Records) for data in watcher.received) > 1


def test_results_stay_up_long_enough_to_be_read():
    world = World(2, pace=0.8)
    world.until(lambda: world.board and world.board.closed)
    closed = world.clock.now
    world.until(lambda: world.board.stage is Stage.MOVE)
    assert world.clock.now - closed > 4
    world.until(lambda: world.board.hand.tricks)
    taken, count = world.clock.now, world.history.count
    world.until(lambda: world.history.count > count)
    assert world.clock.now - taken > 1.5


def test_all_that_a_seat_or_a_spectator_is_sent_holds_no_other_cards_and_no_deck():
    world = World(4)
    bob, watcher = world.guests[1], world.add("Wat", watch=True)
    world.until(lambda: world.board and world.board.hand.phase is Phase.PLAY)
    for guest in (bob, watcher):
        guest.connection.cut(0)
    world.until(lambda: len(bob.heard(Seated)) == len(watcher.heard(Seated)) == 2)
    world.until(lambda: bob.view.situation and world.board.hand.left < 4)
    referee = world.referee
    assert not referee.board.closed
    layout, secret = referee.dealer.layout(referee.history), referee.secret
    private = [
        secret.root,
        *secret.links[1:],
        referee.history.deal.seed(referee.history, secret.links[1]),
    ]
    private += [shown.salt for shown in referee.dealer.shown.values()]
    played = {card for play in layout.hand.plays for card in play.cards}
    for guest, own in ((bob, {*layout.dealt(1), *layout.drawn(1)}), (watcher, set())):
        assert not any(part in b"".join(guest.received) for part in private)
        told = set()
        for message in map(wire.read_down, guest.received):
            if isinstance(message, wire.Deliver):
                told.update(read_entry(body_of(message.slip)).cards)
            assert not isinstance(message, wire.Refused)
        told.update(card for step in guest.view.board.steps for card in step.cards)
        assert own <= told <= own | played
