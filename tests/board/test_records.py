"""Single records that no honest table would write."""
# ruff: noqa: E501 - tables of cases read best at one to a line

import msgpack
import pytest
from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.findings import Altered, Code, Fault, Finding
from fichead_net.board.news import Dealt, Drew, Ended, Exchanged, Noted, Played, TrickWon
from fichead_net.board.recheck import layouts
from fichead_net.board.verifier import extend, step
from fichead_net.fairness.commitments import seal
from fichead_net.rules.hand import Play
from fichead_net.rules.house import HouseRule
from fichead_net.transcript.entries import DealKind, Move, Slip
from fichead_net.transcript.records import sign_record
from tests.sim.world import World
from tests.support.recording import Recording, format_1_game, game, game_with_bob_held

JUNK = bytes(range(32))
RESIGN = {"type": "resign"}


def other(entry):
    return (entry["seat"] + 1) % 3


def body(entry):
    return msgpack.unpackb(entry["body"])


def with_body(entry, **changes):
    return {**entry, "body": msgpack.packb({**body(entry), **changes})}


def stand_in(seat, entry):
    return {"type": "stand-in", "seat": seat, "act": {**body(entry), "timed_out": True}}


def without(entry, field):
    return {name: value for name, value in entry.items() if name != field}


def aside(seat, declaration):
    return {"type": "aside", "seat": seat, "body": msgpack.packb(declaration)}


OPEN = [
    ("roster", lambda e: {**e, "commits": e["commits"][:1]}, "seated too few or too many players"),
    ("roster", lambda e: {**e, "commits": e["commits"] * 3}, "seated too few or too many players"),
    ("roster", lambda e: {**e, "commits": e["commits"][:1] * 3}, "seated the same name or key twice"),
    ("roster", lambda e: {**e, "people": [0, 1, 1]}, "did not give each player an id of their own"),
    ("roster", lambda e: {**e, "people": [0, 1]}, "did not give each player an id of their own"),
    ("roster", lambda e: without(e, "people"), "something that format 2 does not have"),
    ("roster", lambda e: {**e, "commits": [{**c, "signature": bytes(64)} for c in e["commits"]]}, "put an entry on the roster that Ann did not sign"),
    ("draw", lambda e: {**e, "links": e["links"][:2]}, "recorded the wrong number of shares of the shuffle"),
    ("draw", lambda e: {**e, "links": [JUNK, *e["links"][1:]]}, "used a share of the shuffle that is not Ann's"),
    ("draw", lambda e: {**e, "link": JUNK}, "changed its own share of the shuffle after promising it"),
    ("draw", lambda e: aside(0, RESIGN), "recorded a word from Ann, who is not in play"),
    ("shuffle", lambda e: {**e, "links": game().before("draw")[1]["links"]}, "used a share of the shuffle that is not Ann's"),
    ("shuffle", lambda e: game().before("draw")[1], "recorded a step at a time when it was not due"),
    ("shuffle", lambda e: game().before("roster")[1], "recorded a step at a time when it was not due"),
    ("shuffle", lambda e: game().before("play")[1], "recorded a step at a time when it was not due"),
    ("shuffle", lambda e: {"type": "fold", "seat": 0}, "recorded a step that has no place in an open deal"),
    ("shuffle", lambda e: {"type": "call-off", "missing": 0}, "recorded a step at a time when it was not due"),
    ("discard", lambda e: with_body(e, count=8), "a move by (Ann|Bob|Col) that the rules forbid"),
    ("discard", lambda e: game().before("shuffle")[1], "recorded a step at a time when it was not due"),
    ("play", lambda e: {**e, "seat": other(e)}, "out of turn"),
    ("play", lambda e: stand_in(other(e), e), "out of turn"),
    ("play", lambda e: stand_in(3, e), "recorded a step for no one out of turn"),
    ("play", lambda e: {"type": "stand-in", "seat": e["seat"], "act": body(e)}, "a stand-in's move as a player's own choice"),
    ("play", lambda e: {**e, "body": msgpack.packb(without(body(e), "timed_out"))}, "something that format 2 does not have"),
    ("play", lambda e: {**e, "seat": 3}, "recorded a move by a seat that does not exist"),
    ("play", lambda e: with_body(e, cards=[1, 0]), "recorded a malformed move by"),
    ("play", lambda e: with_body(e, cards=[1, 1]), "recorded a malformed move by"),
    ("play", lambda e: with_body(e, cards=[0, 51]), "that the rules forbid"),
    ("play", lambda e: with_body(e, cards=[52]), "signed a record that cannot be read"),
    ("play", lambda e: {"type": "drop", "seat": 0}, "dropped a player who had not been away for a whole hand"),
    ("play", lambda e: game().before("close")[1], "recorded a step at a time when it was not due"),
    ("play", lambda e: game().before("end")[1], "recorded a step at a time when it was not due"),
    ("play", lambda e: aside(0, {"type": "keys", "shuffle": 1, "step": 0, "places": [], "keys": []}), "recorded a step that has no place in an open deal"),
    ("close", lambda e: {"type": "drop", "seat": 0}, "dropped a player who had not been away for a whole hand"),
    ("close", lambda e: {"type": "drop", "seat": 5}, "dropped a player who had not been away for a whole hand"),
    ("close", lambda e: {**e, "discards": e["discards"][1:]}, "did not show every discard"),
    ("close", lambda e: {**e, "discards": e["discards"][::-1]}, "showed a discard that is not what"),
    ("end", lambda e: {**e, "winners": [0, 1, 2]}, "announced a result that the hands do not give"),
    ("end", lambda e: {**e, "scores": [0, 0, 0]}, "announced a result that the hands do not give"),
    ("end", lambda e: aside(e["winners"][0], RESIGN), "who is not in play"),
    ("end", lambda e: {"type": "call-off", "missing": None}, "called off a game that had been won"),
]  # fmt: skip

BLIND = [
    ("lock", lambda e: {**e, "seat": other(e)}, "out of turn"),
    ("lock", lambda e: with_body(e, points=body(e)["points"][1:]), "pass on a pack that is not whole"),
    ("lock", lambda e: {"type": "hold", "seat": other(e)}, "recorded a step that has no place here in a blind deal"),
    ("lock", lambda e: {"type": "fold", "seat": e["seat"]}, "recorded a step that has no place here in a blind deal"),
    ("lock", lambda e: {"type": "forfeit", "seat": e["seat"]}, "something that format 2 does not have"),
    ("lock", lambda e: {"type": "stand-in", "seat": e["seat"], "act": body(e)}, "recorded a step that has no place here in a blind deal"),
    ("keys", lambda e: {"type": "hold", "seat": e["seat"]}, "recorded a step that has no place here in a blind deal"),
    ("blind-play", lambda e: {"type": "fold", "seat": other(e)}, "recorded a step that has no place here in a blind deal"),
    ("blind-close", lambda e: {"type": "drop", "seat": 0}, "dropped a player who had not been away for a whole hand"),
    ("blind-close", lambda e: {**e, "link": JUNK}, "changed its own share of the shuffle after promising it"),
    ("blind-close", lambda e: without(e, "link"), "something that format 2 does not have"),
    ("lock", lambda e: {**e, "body": msgpack.packb({"type": "challenge"})}, "recorded a challenge at a time when none could be made"),
    ("lock", lambda e: game().before("shuffle")[1], "recorded a step that has no place here in a blind deal"),
    ("keys", lambda e: with_body(e, step=1), "that are not the ones due"),
    ("keys", lambda e: with_body(e, shuffle=2), "that are not the ones due"),
    ("keys", lambda e: with_body(e, places=body(e)["places"][::-1]), "that are not the ones due"),
    ("keys", lambda e: with_body(e, keys=body(e)["keys"][1:]), "that are not the ones due"),
    ("keys", lambda e: with_body(e, keys=[bytes(32)] * 14), "that are not the ones due"),
    ("keys", lambda e: with_body(e, keys=[b"\xff" * 32] * 14), "that are not the ones due"),
    ("blind-discard", lambda e: with_body(e, places=[51]), "put down a card that is not theirs"),
    ("blind-discard", lambda e: with_body(e, places=[3, 0]), "put down a card that is not theirs"),
    ("blind-discard", lambda e: game(DealKind.BLIND).before("keys")[1], "recorded a step at a time when it was not due"),
    ("blind-play", lambda e: {**e, "seat": other(e)}, "out of turn"),
    ("blind-play", lambda e: with_body(e, keys=[]), "play keys that unlock no card in play"),
    ("blind-play", lambda e: with_body(e, keys=[bytes(32)] * len(body(e)["keys"])), "play keys that unlock no card in play"),
    ("blind-play", lambda e: with_body(e, keys=[JUNK[::-1]] * len(body(e)["keys"])), "play keys that unlock no card in play"),
    ("blind-play", lambda e: {**e, "body": msgpack.packb({"type": "play", "cards": [1], "timed_out": False})}, "recorded a step that has no place in a blind deal"),
    ("blind-play", lambda e: game(DealKind.BLIND).before("blind-close")[1], "recorded a step at a time when it was not due"),
    ("blind-close", lambda e: {**e, "links": [None, *e["links"][1:]]}, "left out Ann's share of the shuffle"),
    ("blind-close", lambda e: {**e, "links": e["links"][::-1]}, "used a share of the shuffle that is not Ann's"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("deal", "kind", "change", "words"),
    [(DealKind.OPEN, *case) for case in OPEN] + [(DealKind.BLIND, *case) for case in BLIND],
)
def test_a_record_that_the_table_should_have_refused_is_the_hosts_fault(deal, kind, change, words):
    history, entry = game(deal).before(kind)
    with pytest.raises(Fault, match=f"failed: the host .*{words}") as caught:
        step(history, game(deal).sign(history, change(entry)))
    assert (caught.value.finding.hand, caught.value.finding.seat) == (
        None if kind in ("roster", "draw", "end") else 1,
        None,
    )
    is_illegal = "the rules forbid" in caught.value.finding.text
    assert caught.value.finding.code is (Code.ILLEGAL_MOVE if is_illegal else Code.INVALID_RECORD)


def test_one_who_has_resigned_can_neither_move_nor_resign_again():
    history, entry = game().before("play")
    history = step(history, game().sign(history, aside(entry["seat"], RESIGN)))
    assert (history.board.leaving, history.board.stage) == ((entry["seat"],), Stage.MOVE)
    for later, words in (
        (entry, "who had resigned"),
        (aside(entry["seat"], RESIGN), "not in play"),
    ):
        with pytest.raises(Fault, match=words):
            step(history, game().sign(history, later))


def test_a_house_rule_given_twice_counts_once():
    opening = {**game().entries[0], "rules": ["first-out", "first-out"]}
    unbegun = replace(game().histories[0], table_id=bytes(32))
    assert set(step(None, game().sign(unbegun, opening)).opening.rules) == {HouseRule.FIRST_OUT}


def test_a_resignation_that_the_seat_did_not_sign_is_refused():
    history, _ = game().before("play")
    signed = history.head + msgpack.packb({**aside(1, RESIGN), "signature": bytes(64)})
    with pytest.raises(Fault, match="that Bob did not sign"):
        step(history, signed + game().secret.key.sign("record", signed))


@pytest.mark.parametrize(
    "change", [{"format": 1}, {"format": 3}, {"number": 2}, {"key": JUNK}, {"type": "end"}, None]
)
def test_an_opening_must_be_of_this_format_by_its_own_key_and_first(change):
    history = replace(game().histories[0], table_id=bytes(32) if change else JUNK)
    with pytest.raises(Fault, match="the opening record is not as a table signed it"):
        step(None, game().sign(history, {**game().entries[0], **(change or {})}))


def test_a_slip_that_does_not_fit_its_place_is_evidence_against_no_one():
    history = game().histories[3]
    dealt = game().boards[-1].closed[0].layout.dealt(0)
    for at, wrong in [
        (3, Slip(0, False, dealt[1:])),
        (3, Slip(0, True, ())),
        (3, Slip(5, False, dealt)),
        (2, Slip(0, False, dealt)),
    ]:
        with pytest.raises(Altered, match="added to the file"):  # so no one can frame the host
            step(game().histories[at], sign_record(game().secret.key, history.head, wrong))


def test_a_seat_gives_its_keys_only_once():
    history, entry = game(DealKind.BLIND).before("keys")
    history = step(history, game(DealKind.BLIND).sign(history, entry))
    with pytest.raises(Fault, match="out of turn"):
        step(history, game(DealKind.BLIND).sign(history, entry))


@pytest.mark.parametrize(("cards", "count"), [((9, 5), 2), ((5, 9), 1)])
def test_a_discard_must_be_shown_in_order_and_whole_even_if_its_seal_matches(cards, count):
    history, entry = game().before("close")
    deal, (first, *others) = history.deal, history.board.hand.exchanges
    hand = replace(history.board.hand, exchanges=(replace(first, count=count), *others))
    history = replace(
        history,
        board=replace(history.board, hand=hand),
        deal=replace(deal, seals=(seal(JUNK, cards), *deal.seals[1:])),
    )
    entry["discards"] = [{"cards": cards, "salt": JUNK}, *entry["discards"][1:]]
    with pytest.raises(Fault, match=r"showed a discard that is not what [ABC].. sealed"):
        step(history, game().sign(history, entry))


@pytest.mark.parametrize("deal", DealKind)
def test_the_news_tells_each_deal_once_and_ends_with_the_result(deal):
    news, last = [one for board in game(deal).boards for one in board.news], game(deal).boards[-1]
    dealt = [one.hand for one in news if isinstance(one, Dealt)]
    assert dealt == [closed.layout.game.deal() for closed in last.closed]
    assert isinstance(news[0], Drew)
    assert (
        max(news[0].rounds[-1], key=lambda play: play.cards).seat
        == news[0].dealer
        == dealt[0].dealer
    )
    assert news[-1] == Ended(last.game)
    for closed in last.closed:
        assert list(layouts(closed))[-1] == closed.layout


def test_a_finding_is_also_news():
    history, _ = game().before("play")
    history = step(history, game().sign(history, aside(1, RESIGN)))
    assert history.board.news == (Noted(Finding(Code.RESIGNED, 1, 1, "Bob resigned.")),)


def test_a_challenge_that_ends_in_a_fold_leaves_both_in_doubt():
    blind = game(DealKind.BLIND)
    history, entry = blind.before("blind-play")
    history = step(history, blind.sign(history, {**entry, "seat": 1}, {"type": "challenge"}))
    history = step(history, blind.sign(history, {"type": "fold", "seat": 2}))
    assert [finding.doubt for finding in history.board.findings] == [True, True]


@pytest.mark.parametrize("locks", [0, 1])
def test_a_format_1_hand_is_called_void_only_once_it_has_begun(locks):
    history, entry = format_1_game().before("lock", locks)
    forfeit = {"type": "forfeit", "seat": entry["seat"]}
    history = step(history, format_1_game().sign(history, forfeit))
    assert sum(finding.code is Code.VOID for finding in history.board.findings) == locks


@pytest.mark.parametrize(
    "entry", [{"type": "hold", "seat": 0}, {"type": "call-off", "missing": None}]
)
def test_format_1_has_none_of_format_2s_records(entry):
    history, _ = format_1_game().before("lock")
    with pytest.raises(Fault, match="something that format 1 does not have"):
        step(history, format_1_game().sign(history, entry))


def test_a_fold_costs_an_ace_takes_no_card_from_the_pack_and_holds_the_seat():
    blind = game(DealKind.BLIND)
    history, entry = blind.before("blind-play")
    seat = entry["seat"]
    board = step(history, blind.sign(history, {"type": "fold", "seat": seat})).board
    assert board.game.scores == tuple(11 * (one == seat) for one in range(3))
    assert (board.hand.number, board.hand.dealer, board.hand.size) == (2, seat, 11)
    assert (len(board.game.pack), board.held, board.closed) == (52, {seat}, ())


@pytest.mark.parametrize(("locks", "shuffle"), [(0, 1), (2, 1), (3, 2), (5, 2)])
def test_a_hold_starts_the_deal_again_only_if_that_seat_has_locked(locks, shuffle):
    blind = game(DealKind.BLIND)
    history, entry = blind.before("lock", locks)
    board = step(history, blind.sign(history, {"type": "hold", "seat": entry["seat"]})).board
    assert (board.shuffle, board.hand.number, board.game.scores) == (shuffle, 1, (0, 0, 0))


def test_after_30_restarts_a_seat_that_has_locked_folds_instead():
    blind = game(DealKind.BLIND)
    history, entry = blind.before("lock", 3)
    hold, fold = ({"type": kind, "seat": entry["seat"]} for kind in ("hold", "fold"))
    history = replace(history, deal=replace(history.deal, restarts=29))
    assert step(history, blind.sign(history, hold)).deal.restarts == 30
    history = replace(history, deal=replace(history.deal, restarts=30))
    with pytest.raises(Fault, match="no place here"):
        step(history, blind.sign(history, hold))
    assert step(history, blind.sign(history, fold)).board.folds


@pytest.mark.parametrize("kind", ["lock", "keys", "blind-play"])
def test_whoever_signs_a_seats_first_lock_plays_that_whole_shuffle(kind):
    held = game_with_bob_held()
    made = [at for at, entry in enumerate(held.entries) if entry.get("act", {}).get("type") == kind]
    history, entry = held.histories[made[-1] - 1], held.entries[made[-1]]
    own = {"type": "aside" if kind == "keys" else "move", "seat": 1}
    with pytest.raises(Fault, match="Bob, whose seat it was playing"):
        step(history, held.sign(history, own, entry["act"]))
    with pytest.raises(Fault, match="no place here"):
        step(history, held.sign(history, {"type": "fold", "seat": 1}))


def test_nothing_follows_a_call_off():
    history, entry = game().before("play")
    history = step(history, game().sign(history, {"type": "call-off", "missing": None}))
    with pytest.raises(Altered, match="after the end"):
        step(history, game().sign(history, entry))


def test_the_news_of_a_move_says_who_made_it_and_how_the_trick_stands():
    world = World(2, turn_ms=1000, rules=(HouseRule.FIRST_OUT,))
    world.guests[1].strategy = None
    boards = Recording(world.play_out()).boards
    news = [one for board in boards for one in board.news]
    for one in news:
        if isinstance(one, Exchanged | Played):
            assert one.stand_in is (one.seat == 1)
        if isinstance(one, Played):
            assert one.trick.plays[-1] == Play(one.seat, one.cards)
    tricks = [trick for closed in boards[-1].closed for trick in closed.layout.hand.tricks]
    assert [one.trick for one in news if isinstance(one, TrickWon)] == tricks
    plays = [play for trick in tricks for play in trick.plays]
    assert [Play(one.seat, one.cards) for one in news if isinstance(one, Played)] == plays
    assert all(not board.waiting_for for board in boards if board.stage in (Stage.CLOSE, Stage.END))


def test_an_altered_record_is_given_by_number_and_hand():
    with pytest.raises(Altered, match=r"^Hand 1 failed: record 9 is not as the table signed it"):
        step(game().histories[7], game().records[8][:-1] + b"\xff")


def test_only_the_very_move_that_a_seat_signed_is_taken():
    history, entry = game().before("play")
    own = Move(entry["seat"], entry["body"], entry["signature"])
    assert extend(history, game().sign(history, entry)) == game().histories[history.count]
    other_cards = with_body(entry, cards=[(body(entry)["cards"][0] + 1) % 52])["body"]
    for forged in (replace(own, body=other_cards), replace(own, signature=bytes(64))):
        with pytest.raises(Fault, match="did not sign"):
            extend(history, sign_record(game().secret.key, history.head, forged))
