"""What a verdict rests on, and whom it names."""

from functools import cache
from pathlib import Path

import msgpack
import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict, compare
from fichead_net.board.findings import Code
from fichead_net.board.verifier import fold, step
from fichead_net.options import Route
from fichead_net.reports import data, text
from fichead_net.reports.outline import HandState, outline
from fichead_net.rules.house import HouseRule
from fichead_net.table.connection import Origin
from fichead_net.transcript.container import TRANSCRIPT, unwrap
from fichead_net.transcript.entries import DealKind
from fichead_net.transcript.records import record_hash
from tests.sim.world import World
from tests.support.recording import MockTable, Page, audit_bytes, file, format_1_game, game, said_of
from tests.support.remembering import remembering

ROOT = Path(__file__).parents[2]
CYRILLIC_ANN = "\N{CYRILLIC CAPITAL LETTER A}nn"


def vector(name):
    return audit_bytes((ROOT / "protocol" / "vectors" / f"{name}.fichead").read_bytes())


def both_reports(checked):
    """The words of the text and of the page."""
    return " ".join(text.report(checked).split()), " ".join(Page(checked).text)


@cache
def bob_ignored_and_dropped():
    table = MockTable(game())
    table.play_hand(moving_for=[1], dropping=[1])
    return audit_bytes(table.finish())


def test_a_table_that_moves_for_a_player_and_drops_them_is_unproven_and_says_why_first():
    checked = bob_ignored_and_dropped()
    report = data.as_json(checked)
    assert report["verdict"] == "unproven"
    assert report["on_trust"] == [
        {"seat": 1, "hand": 1, "what": "stand-in"},
        {"seat": 1, "hand": 1, "what": "drop"},
    ]
    moves = sum(finding.code is Code.STAND_IN for finding in checked.findings)
    why = (
        f"The table acted for Bob: it made {moves} moves and dropped them in hand 1. "
        "Bob was away, according to the host."
    )
    written, page = both_reports(checked)
    assert written.startswith(f"No check failed. {why} The deal was fair in hand")
    assert f"No check failed {why}" in page
    assert "nothing is wrong" not in (written + page).lower()


def test_a_repeated_finding_is_said_once():
    for words in both_reports(bob_ignored_and_dropped()):
        assert words.count("A bot played for Bob.") == 1


@pytest.mark.parametrize("deal", DealKind)
def test_nothing_is_on_trust_when_everyone_signs_and_the_fingerprint_is_the_last_hash(deal):
    checked = audit_bytes(file(game(deal).records))
    report = data.as_json(checked)
    assert (report["on_trust"], "The table acted" in said_of(checked)) == ([], False)
    assert report["fingerprint"] == record_hash(game(deal).records[-1]).hex()
    for words in both_reports(checked):
        assert report["fingerprint"] in words


def test_a_file_with_no_record_has_no_fingerprint_and_still_has_its_reports():
    checked = audit_bytes(file([]))
    assert data.as_json(checked)["fingerprint"] is None
    for words in both_reports(checked):
        assert "stops before the first deal." in words


def test_the_stand_in_of_one_who_resigned_is_not_on_the_hosts_word():
    table = MockTable(game())
    table.resign(1)
    checked = audit_bytes(table.finish())
    assert Code.STAND_IN in {finding.code for finding in checked.findings}
    assert checked.on_trust == ()


def test_a_blind_seat_signs_its_own_timed_out_move():
    blind = game(DealKind.BLIND)
    history, entry = blind.before("blind-discard")
    act = {**msgpack.unpackb(entry["body"]), "timed_out": True}
    board = step(history, blind.sign(history, entry, act)).board
    assert [finding.code for finding in board.findings] == [Code.STAND_IN]
    assert board.on_trust == ()


def test_a_hand_dealt_while_someone_was_away_is_put_down_to_the_hosts_word():
    checked = vector("rough")
    for words in both_reports(checked):
        assert "1 hand could not be checked, because Bob was away, according to the host." in words
        assert "it made" in words and "dealt hand 2 without their share" in words
        assert "so if it matters, ask them" in words


@pytest.mark.parametrize("kind", ["forfeit", "fold", "hold"])
def test_going_on_without_a_seat_in_place_of_the_draw_fails(kind):
    blind = format_1_game() if kind == "forfeit" else game(DealKind.BLIND)
    history, _ = blind.before("draw")
    forfeit = blind.sign(history, {"type": kind, "seat": 1})
    checked = audit_bytes(file([*blind.records[:2], forfeit], history.opening.format))
    assert checked.verdict is Verdict.FAILED
    assert [(one.code, one.seat) for one in checked.findings] == [(Code.INVALID_RECORD, None)]
    assert checked.fingerprint == record_hash(forfeit)


def test_a_void_hand_is_listed_apart_from_its_redeal_which_stays_unproven():
    checked = vector("forfeit")
    # That game ends at its forfeit, so it is lent a closed hand for a redeal.
    redealt = replace(vector("blind").board.closed[0], proven=False)
    board = replace(checked.board, closed=(redealt,), names=("Ann", "Bob", "Col"))
    checked = replace(checked, verified=checked.history.with_board(board))
    void, redeal = outline(checked).sections
    assert [(one.number, one.state) for one in (void, redeal)] == [
        (1, HandState.VOID),
        (1, HandState.UNPROVEN),
    ]
    assert any("Bob" in note for note in void.notes)
    assert not any("Bob" in note for note in redeal.notes)
    assert data.as_json(checked)["on_trust"] == [{"seat": 1, "hand": 1, "what": "forfeit"}]
    written, page = both_reports(checked)
    assert written.index("Hand 1, void") < written.index("Hand 1, unproven")
    assert page.index("Hand 1 void") < page.index("Hand 1 unproven")


def test_a_folded_hand_has_its_place_in_every_report():
    checked = vector("format-2/absent")
    report = data.as_json(checked)
    assert report["game"]["folds"] == [{"number": 1, "seat": 1, "scores": [0, 11, 0]}]
    assert 1 not in [hand["number"] for hand in report["game"]["hands"]]
    assert [step["what"] for step in report["on_trust"]] == ["fold", "held"]
    assert [section.state for section in outline(checked).sections[:3]] == [
        HandState.FOLDED,
        HandState.UNPROVEN,
        HandState.FAIR,
    ]
    for words in both_reports(checked):
        assert "it folded hand 1 and held their seat in hand 2." in words
        assert "The table folded Bob's hand: 11 points." in words
        assert "wifi" not in words


def test_no_report_claims_for_the_hosts_guests_what_holds_only_for_the_others():
    world = World(2, deal=DealKind.BLIND, rules=(HouseRule.FIRST_OUT,), seats=4)
    for name in ("Sam", "Una"):
        world.wait(1)
        world.add(name, address=Origin("10.0.0.50", Route.SSH), route=Route.SSH)
    with remembering():
        checked = world.play_out().host.audit()
    report = data.as_json(checked)
    assert (report["verdict"], report["on_trust"]) == ("fair", [])
    assert report["game"]["run_by_host"] == [2, 3]
    assert said_of(checked).endswith(
        "Sam and Una played on the host's computer, so for them it is the host's word."
    )
    for words in both_reports(checked):
        assert "not even the host, was shown the cards of a player who used their own" in words
        assert "for Sam and Una, so it knew their cards and signed their moves" in words


def test_a_format_1_game_in_which_the_table_only_moved_for_someone_is_unproven_too():
    whole = unwrap(TRANSCRIPT, (ROOT / "protocol" / "vectors" / "rough.fichead").read_bytes())
    checked = audit_bytes(file(whole.items, 1))
    only_stand_ins = replace(checked.board, findings=())
    assert checked.on_trust
    verified = checked.history.with_board(only_stand_ins)
    assert replace(checked, verified=verified).verdict is Verdict.UNPROVEN


def test_a_header_that_gives_another_format_than_the_games_is_damage():
    checked = audit_bytes(file(game().records, 1))
    assert [fault.code for fault in checked.faults] == [Code.ALTERED]


def test_an_accusation_names_the_seat_as_well_as_the_name():
    checked = vector("challenge")
    assert data.as_json(checked)["findings"][-1]["seat"] == 1
    for words in both_reports(checked):
        assert "Bob gave out a false key. That is whoever held the key of seat 1." in words
        assert "Ann (seat 0) and Bob (seat 1)" in words


def test_look_alikes_on_a_roster_are_told_apart_in_every_finding():
    history, roster = game().before("roster")
    commit = msgpack.packb({**msgpack.unpackb(roster["commits"][1]["body"]), "name": CYRILLIC_ANN})
    signature = game().secrets[1].key.sign("commit", history.table_id + commit)
    ann, _, col = roster["commits"]
    roster["commits"] = [ann, {"body": commit, "signature": signature}, col]
    records = [game().records[0]]
    for entry in (roster, game().before("draw")[1]):
        records.append(game().sign(fold(records), entry))
    records.append(game().sign(fold(records), {"type": "aside", "seat": 1}, {"type": "resign"}))
    checked = audit_bytes(file(records))
    assert not checked.faults
    for words in both_reports(checked):
        assert f"Ann (seat 0), {CYRILLIC_ANN} (seat 1) and Col (seat 2)" in words
        assert f"{CYRILLIC_ANN} (seat 1) resigned." in words


def test_two_histories_come_before_a_damaged_copy_and_their_hand_is_not_called_fair():
    whole = file(game().records)
    copies = [audit_bytes(whole + b"x"), audit_bytes(whole), bob_ignored_and_dropped()]
    together = compare(copies)
    assert together.faults[0].code is Code.TWO_HISTORIES
    assert outline(together).sections[0].state is HandState.FAILED


def test_every_code_is_in_the_interface():
    page = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")
    only_live = {Code.REWOUND, Code.FALSE_WORD}
    assert [code for code in Code if f"`{code}`" not in page and code not in only_live] == []
