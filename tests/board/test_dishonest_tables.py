"""Each cheat is caught by the players and by the audit, with the hand and the party named."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import DifferentGamesError, Verdict, compare
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code
from fichead_net.bots.search import usual_move
from fichead_net.rules.cards import ranks
from fichead_net.rules.hand import Phase
from fichead_net.seat.view import Exit, MoveOnTurn
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import Close, Lay, Move, StandIn
from fichead_net.wire.messages import Records
from tests.sim.world import World
from tests.support.crooks import crooked_table


def assert_caught(guest, words):
    assert guest.stopped.exit is Exit.FAILED
    assert guest.stopped.reason.startswith("Hand 2 failed: the host ")
    assert words in guest.stopped.reason
    checked = guest.audit()
    assert checked.verdict is Verdict.FAILED
    assert [(fault.hand, fault.text) for fault in checked.faults] == [(2, guest.stopped.reason)]
    assert len(checked.board.closed) == 1


def in_hand_two(change):
    return lambda board, deck: tuple(change(board.hand, deck) if board.hand.number == 2 else deck)


def until_the_close(world, guests=None):
    world.until(lambda: all(guest.stopped for guest in guests or world.guests))
    return world


def test_a_stacked_deck(monkeypatch):
    crooked_table(monkeypatch, deck=in_hand_two(lambda hand, deck: sorted(deck)))
    for guest in until_the_close(World()).guests:
        assert_caught(guest, f"dealt {guest.guest.name} ")


def test_a_swapped_card(monkeypatch):
    def swap(hand, deck):
        place = hand.dealt_to(1)[0]
        deck[place], deck[-1] = deck[-1], deck[place]
        return deck

    crooked_table(monkeypatch, deck=in_hand_two(swap))
    world = World()
    bob = until_the_close(world, [world.guests[1]]).guests[1]
    assert_caught(bob, "but the agreed shuffle gives")
    assert "dealt Bob" in bob.stopped.reason


def test_a_reordered_stock(monkeypatch):
    def reverse(hand, deck):
        return deck[: -hand.stock] + deck[-hand.stock :][::-1]

    crooked_table(monkeypatch, deck=in_hand_two(reverse))
    world = World()
    for guest in world.guests:
        guest.strategy = lambda now: now.holding[:1] if now.exchanging else usual_move(now)
    for guest in until_the_close(world).guests:
        assert_caught(guest, "but the agreed shuffle gives")


def changed_link(referee, entry):
    return replace(entry, link=bytes(32)) if isinstance(entry, Close) else entry


def wrong_score(referee, entry):
    if isinstance(entry, Close):
        return replace(entry, scores=(entry.scores[0] + 1, *entry.scores[1:]))
    return entry


def forged_move(referee, entry):
    if isinstance(entry, Move) and referee.board.hand.phase is Phase.PLAY:
        body = encode(Lay((51,), timed_out=False))
        return Move(entry.seat, body, referee.secret.key.sign("move", referee.history.head + body))
    return entry


def other_discard(referee, entry):
    if isinstance(entry, Close):
        first = replace(entry.discards[0], salt=bytes(32))
        return replace(entry, discards=(first, *entry.discards[1:]))
    return entry


def helpful_stand_in(referee, entry):
    board = referee.board
    if isinstance(entry, Move) and board.hand.phase is Phase.PLAY and not board.hand.plays:
        situation = referee.dealer.layout(referee.history).situation(entry.seat)
        assert ranks(situation.lowest) != ranks(situation.stand_in_move())
        return StandIn(entry.seat, Lay(situation.lowest, timed_out=True))
    return entry


@pytest.mark.parametrize(
    ("twist", "words"),
    [
        (changed_link, "changed its own share of the shuffle"),
        (wrong_score, "gave the scores as"),
        (forged_move, "did not sign"),
        (other_discard, "showed a discard that is not what"),
        (helpful_stand_in, "as a stand-in move, which it is not"),
    ],
)
def test_a_twisted_record(monkeypatch, twist, words):
    crooked_table(
        monkeypatch,
        lambda table, entry: twist(table, entry) if table.board.hand_number == 2 else entry,
    )
    for guest in until_the_close(World()).guests:
        assert_caught(guest, words)


def test_an_illegal_play_that_the_table_let_through(monkeypatch):
    """The host's accomplice plays a card that neither covers nor is their lowest."""
    world = World(seed=1)

    def chance():
        for guest in world.guests:
            now = guest.view.situation
            if guest.view.my_turn and now.hand.number == 2 and len(now.hand.to_beat) == 1:
                legal = [ranks(play) for play in now.legal_plays()]
                wrong = [card for card in now.holding if ranks([card]) not in legal]
                if wrong:
                    return guest, (wrong[0],)
        return None

    guest, play = world.until(chance) and chance()
    with monkeypatch.context() as patch:
        patch.setattr("fichead_net.rules.situation.check_play", lambda *arguments: None)
        guest.request(MoveOnTurn(guest.view.board.turn_id, play))
        world.until(lambda: world.board.closed[1:])
    for one in until_the_close(world).guests:
        assert_caught(one, f"recorded that {guest.guest.name} played")
        assert "which the rules forbid" in one.stopped.reason
        assert one.audit().faults[0].code is Code.ILLEGAL_MOVE


def test_two_seats_shown_different_histories():
    """The same table, twice: Ann sees Bob move, and Col is told that Bob timed out."""
    worlds = [World(turn_ms=5000), World(turn_ms=5000)]
    for world in worlds:
        world.until(lambda world=world: world.board and world.board.hand_number == 2)
    worlds[1].guests[1].strategy = None
    ann, col = worlds[0].play_out().guests[0], worlds[1].play_out().guests[2]
    assert ann.audit().verdict is col.audit().verdict is Verdict.FAIR
    assert ann.view.history.charter.mark == col.view.history.charter.mark
    assert ann.view.history.closing_mark != col.view.history.closing_mark
    both = compare([ann.audit(), col.audit()])
    assert both.verdict is Verdict.FAILED
    assert [(fault.hand, fault.text) for fault in both.faults] == [
        (2, "Hand 2 failed: the host signed two different histories of this game.")
    ]


def test_a_copy_that_stops_early_agrees_with_the_whole():
    world = World()
    world.until(lambda: world.board and world.board.closed and world.board.stage is Stage.MOVE)
    early = world.guests[1].audit()
    both = compare([early, world.play_out().host.audit()])
    assert (early.verdict, both.verdict, both.copies) == (Verdict.UNPROVEN, Verdict.FAIR, 2)


def test_different_games_are_not_taken_for_a_fork():
    with pytest.raises(DifferentGamesError):
        compare([World(2, seed=seed).play_out().host.audit() for seed in (1, 2)])


@pytest.mark.parametrize("over", [False, True])
def test_junk_from_the_host_stops_a_client_and_leaves_its_file_sound(over):
    world = World(2)
    bob = world.guests[1]
    world.until(lambda: bob.view.over if over else bob.view.situation)
    before = bob.transcript
    bob.hear(Records((bytes(200),)))
    assert "the host sent something that is no part of the game" in bob.stopped.reason
    assert bob.transcript == before
