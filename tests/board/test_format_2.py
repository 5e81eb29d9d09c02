"""The finer rules of format 2, and where format 1 differs, each with a forged record."""

import msgpack
import pytest
from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.findings import Fault
from fichead_net.board.verifier import step
from fichead_net.transcript.entries import DealKind
from tests.support.recording import format_1_game, game


def then(recording, history, entry, body=None):
    return step(history, recording.sign(history, entry, body))


def resigned(recording, history, seat):
    return then(recording, history, {"type": "aside", "seat": seat}, {"type": "resign"})


def without_house_rules(history):
    """So that the game goes on when one player is out."""
    board = history.board
    return history.with_board(replace(board, game=replace(board.game, rules=())))


def test_a_stand_ins_act_must_say_that_it_is_timed_out():
    history, entry = game().before("play")
    act = msgpack.unpackb(entry["body"])
    del act["timed_out"]
    with pytest.raises(Fault, match="format 2 does not have"):
        then(game(), history, {"type": "stand-in", "seat": entry["seat"], "act": act})


def test_a_commit_must_say_whether_the_host_runs_its_seat():
    opened, roster = game().before("roster")
    commit = msgpack.unpackb(roster["commits"][0]["body"])
    del commit["hosted"]
    body = msgpack.packb(commit)
    signature = game().secrets[0].key.sign("commit", opened.table_id + body)
    roster["commits"] = [{"body": body, "signature": signature}, *roster["commits"][1:]]
    with pytest.raises(Fault, match="format 2 does not have"):
        then(game(), opened, roster)


def test_a_call_off_can_name_only_a_seat_that_the_draw_waits_for():
    history, _ = game().before("draw")
    finding = then(game(), history, {"type": "call-off", "missing": 2}).board.findings[-1]
    assert finding.seat == 2
    assert f"{history.board.names[2]} went missing" in finding.text
    with pytest.raises(Fault, match="no one out of turn"):
        then(game(), history, {"type": "call-off", "missing": 3})


def test_one_who_resigns_before_the_last_lock_is_out_at_once_but_not_in_format_1():
    for recording, is_dealt_in in ((game(DealKind.BLIND), False), (format_1_game(), True)):
        history, _ = recording.before("lock")
        after = resigned(recording, without_house_rules(history), 0)
        assert (0 in after.board.game.live) is is_dealt_in


def test_a_fold_puts_out_whoever_was_leaving_and_a_seat_that_is_out_is_not_held():
    blind = game(DealKind.BLIND)
    history, entry = blind.before("blind-discard")
    seat = entry["seat"]
    leaving = resigned(blind, without_house_rules(history), seat)
    board = then(blind, leaving, {"type": "fold", "seat": seat}).board
    assert (board.stage, seat in board.game.live, board.held) == (Stage.LOCK, False, set())
