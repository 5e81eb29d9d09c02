"""Secrecy, and dishonest seats, at a blind table."""

import weakref

import pytest
from msgspec.structs import replace
from nacl.bindings import crypto_core_ed25519_add, crypto_scalarmult_ed25519_noclamp

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code
from fichead_net.fairness.locks import Locks, face_up, locks_for, unlock
from fichead_net.rules.cards import ranks
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Exit
from fichead_net.transcript.entries import BlindLay, Challenge, DealKind, Keys, Lock
from fichead_net.wire import messages as wire
from tests.sim.world import World
from tests.support.crooks import crooked_seat
from tests.support.remembering import remembering

TWO = (2).to_bytes(32, "little")
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")  # on the curve, but outside the group


@pytest.fixture(autouse=True)
def _quickly():
    with remembering():
        yield


def blind(players=3, rules=(HouseRule.FIRST_OUT,), **choices):
    world = World(players, deal=DealKind.BLIND, rules=rules, **choices)
    return world.until(lambda: all(guest.view.board for guest in world.guests))


def at_the_last_trick(world):
    return world.until(lambda: world.board.hand.left <= 3 and world.board.stage is Stage.MOVE)


def sent(guest):
    return [data for connection in guest.connections for data in connection.up.sent]


def assert_named(world, code, words):
    """By every client and by the audit, and no one else."""
    world.until(lambda: all(guest.stopped for guest in world.guests))
    for guest in world.guests:
        assert guest.stopped.exit is Exit.FAILED
        assert guest.stopped.reason.startswith(f"Hand 1 failed: Bob {words}")
        assert [fault.in_full for fault in guest.audit().faults] == [guest.stopped.reason]
    assert world.host.audit().verdict is Verdict.FAILED
    (fault,) = world.host.audit().faults
    assert (fault.code, fault.seat) == (code, world.board.names.index("Bob"))


def assert_goes_on_without_bob(world, code):
    world.until(lambda: world.board.findings)
    assert any(isinstance(wire.read_down(data), wire.Refused) for data in world.guests[1].received)
    assert [(one.code, one.seat) for one in world.board.findings] == [(code, 1)]
    assert world.host.audit().verdict is Verdict.UNPROVEN


def test_no_one_can_unlock_a_seats_unplayed_cards_even_with_every_other_secret():
    world = at_the_last_trick(blind())
    history, board, (ann, bob, col) = world.history, world.board, world.guests
    deal, size = history.deal, len(board.game.pack)
    locks = [Locks(history.table_id, g.secret.links[1], size) for g in world.guests]
    secret = bob.secret
    seen = b"".join(
        [
            *sent(bob),
            *ann.received,
            *col.received,
            world.host.transcript,
            world.host.disk.journal.data,
        ]
    )
    hidden = [place for place in board.hand.places(1) if (1, place) not in deal.keys]
    assert len(hidden) >= board.hand.held_by(1) > 0
    for private in (secret.root, locks[1]._pack_key, *secret.links[1:]):
        assert private not in seen
    his = [key for (seat, _), key in deal.keys.items() if seat == 1]
    for place in hidden:
        assert locks[1].keys[place] not in seen
        theirs = [locks[0].keys[place], locks[2].keys[place]]
        for guess in ([], *([key] for key in his)):
            assert unlock(deal.packs[-1][place], (*theirs, *guess)) is None
        assert unlock(deal.packs[-1][place], (*theirs, locks[1].keys[place])) is not None


@pytest.mark.parametrize("turn_ms", [0, 30_000])
def test_a_table_that_asks_early_gets_nothing(turn_ms):
    world = blind(turn_ms=turn_ms)
    bob = world.guests[1]
    world.until(lambda: bob.view.situation and bob.view.board.hand.turn != 1)
    before, history = sent(bob), bob.view.history
    for message in (
        wire.LastCall(history.head),
        wire.Countdown((wire.Wait(1, 0, wire.Outcome.FOLD),)),
        wire.Records(()),
        wire.Welcome("Bob", history.table_id, history.count, history.head),
        wire.Records(()),
        wire.Refused("Send your link and your keys."),
    ):
        bob.hear(message)
    assert sent(bob) == before
    assert not bob.stopped


def duplicate(points):
    return (points[1], *points[1:])


def replaced(points):
    return (face_up((51,))[0], *points[1:])


def tagged(points):
    return (crypto_scalarmult_ed25519_noclamp(TWO, points[0]), *points[1:])


def disguised_duplicate(points):
    return (crypto_scalarmult_ed25519_noclamp(TWO, points[1]), *points[1:])


def outside_the_group(points):
    return (crypto_core_ed25519_add(points[0], ORDER_TWO), *points[1:])


def tampering(change, second):
    world = blind()

    def twist(history, duty):
        if isinstance(duty, Lock) and (len(history.deal.packs) > 3) == second:
            return Lock(change(duty.points))
        return duty

    crooked_seat(world.guests[1], twist)
    return world


@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize("change", [duplicate, outside_the_group])
def test_a_plainly_bad_pack_is_refused_at_once(change, second):
    assert_goes_on_without_bob(tampering(change, second), Code.HELD)


@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize("change", [replaced, tagged, disguised_duplicate])
def test_a_pack_that_was_tampered_with_is_named_at_the_close(change, second):
    which = "second" if second else "first"
    words = f"tampered with the pack in the {which} round"
    assert_named(tampering(change, second), Code.TAMPERED_PACK, words)


def test_a_wrong_position_key_is_challenged_and_named():
    world = blind()
    crooked_seat(
        world.guests[1],
        lambda history, duty: (
            replace(duty, keys=(TWO, *duty.keys[1:])) if isinstance(duty, Keys) else duty
        ),
    )
    assert_named(world, Code.FALSE_KEY, "gave out a false key")
    assert "challenged the deal" in world.host.audit().findings[0].text


def test_a_challenge_to_a_sound_deal_names_the_challenger():
    world = blind()
    crooked_seat(
        world.guests[1],
        lambda history, duty: Challenge() if history.board.stage is Stage.MOVE else duty,
    )
    assert_named(world, Code.FALSE_CHALLENGE, "challenged a deal that had nothing wrong")


def test_playing_a_card_that_one_does_not_hold_is_refused_at_once():
    world = blind()

    def twist(history, duty):
        if isinstance(duty, BlindLay):
            return replace(duty, places=tuple(history.board.hand.dealt_to(0))[: len(duty.places)])
        return duty

    crooked_seat(world.guests[1], twist)
    world.until(lambda: any(b"refused" in data for data in world.guests[1].received[-1:]))
    assert not world.board.hand.played_by(1)
    world.guests[1].sleep()
    assert_goes_on_without_bob(world, Code.FOLD)


def test_false_lowest_cards_are_named_at_the_close():
    world, cheated = blind(seed=1), []
    bob = world.guests[1]

    def twist(history, duty):
        now = bob.signer.holder.situation(history)
        if isinstance(duty, BlindLay) and len(history.board.hand.to_beat) == 1 and not cheated:
            legal = [ranks(play) for play in now.legal_plays()]
            cheated.extend(card for card in now.holding if ranks([card]) not in legal)
            if cheated:
                chose = replace(bob.signer.chose, cards=(cheated[0],))
                return bob.signer.holder.act(history, chose)[0]
        return duty

    crooked_seat(bob, twist)
    assert_named(world, Code.ILLEGAL_MOVE, "played")
    assert "which the rules forbid" in bob.stopped.reason


def test_a_link_withheld_at_the_close_buys_no_new_deal_but_folds_the_hand():
    world = blind(rules=())
    crooked_seat(
        world.guests[1],
        lambda history, duty: (
            replace(duty, link=bytes(32)) if history.board.stage is Stage.CLOSE else duty
        ),
    )
    assert_goes_on_without_bob(world, Code.FOLD)
    assert (world.board.game.scores, world.board.hand.number) == ((0, 11, 0), 2)


def test_a_seats_own_client_plays_its_timeout_move():
    world = blind(2, turn_ms=5000)
    world.guests[1].strategy = None
    checked = world.play_out().host.audit()
    assert checked.verdict is Verdict.FAIR
    assert {finding.text for finding in checked.findings} == {
        "The stand-in exchanged for Bob.",
        "The stand-in played for Bob.",
    }


@pytest.mark.parametrize("stage", [Stage.KEYS, Stage.MOVE, Stage.CLOSE])
def test_a_resignation_buys_no_new_deal(stage):
    world = blind(rules=())
    bob = world.guests[1]
    world.until(lambda: world.board.stage is stage)
    bob.resign()
    checked = world.play_out().host.audit()
    assert (checked.verdict, checked.findings[0].text) == (Verdict.FAIR, "Bob resigned.")
    assert checked.board.shuffle == len(checked.board.closed)
    assert 1 in checked.board.closed[0].layout.hand.order
    assert 1 not in checked.board.closed[1].after.live


def test_a_resignation_before_the_deal_ends_a_game_for_two():
    world = blind(2)
    world.until(lambda: world.board.stage is Stage.LOCK)
    world.guests[1].resign()
    board = world.play_out().host.audit().board
    assert (board.game.winners, board.closed) == ((0,), ())


def test_one_who_comes_back_at_the_last_moment_does_not_fold():
    world = blind()
    bob = world.guests[1]
    world.until(lambda: world.board.stage is Stage.KEYS)
    bob.connection.up.open = False
    world.wait(7)
    bob.sleep()
    world.wait(64)
    bob.asleep = False
    assert world.play_out().host.audit().findings == ()


def test_a_links_keys_are_forgotten_once_its_hand_lets_go_of_them():
    locks = locks_for(b"table", b"a link that is never revealed", 3)
    locks.second_round(locks.first_round(face_up((1, 2, 3))))
    assert locks_for(b"table", b"a link that is never revealed", 3) is locks
    kept = weakref.ref(locks)
    del locks
    assert kept() is None
