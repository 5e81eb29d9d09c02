"""What a verdict rests on, and whom it names."""

from functools import cache
from pathlib import Path

import msgpack
import pytest

from fichead_net.audit.verdict import Verdict, compare
from fichead_net.board.findings import Code
from fichead_net.board.verifier import fold, step
from fichead_net.transcript.entries import DealKind
from fichead_net.transcript.records import record_hash
from fichead_net.ui.reports import data, explanations, text
from fichead_net.ui.reports.outline import State, outline
from tests.recording import MockTable, audit_bytes, file, game
from tests.reports.test_page import Page
from tests.sim.world import World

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


def test_a_table_that_moves_for_a_player_and_drops_them_is_fair_only_on_its_own_word():
    checked = bob_ignored_and_dropped()
    report = data.as_json(checked)
    assert report["verdict"] == "fair"
    assert report["on_trust"] == [
        {"seat": 1, "hand": 1, "what": "stand-in"},
        {"seat": 1, "hand": 1, "what": "drop"},
    ]
    moves = sum(finding.code is Code.STAND_IN for finding in checked.findings)
    lead = (
        f"The deals were fair, but the host's table made {moves} moves for Bob and dropped Bob in "
        "hand 1. Bob did not sign that: "
        "only the host's word says that they were away or out of time."
    )
    assert explanations.hosts_word(checked.board) == lead
    written, page = both_reports(checked)
    assert written.startswith(f"FAIR. {lead}")
    assert f"Fair {lead}" in page
    assert "nothing is wrong" not in (written + page).lower()


def test_a_repeated_finding_is_said_once():
    for words in both_reports(bob_ignored_and_dropped()):
        assert words.count("The stand-in played for Bob.") == 1


@pytest.mark.parametrize("deal", DealKind)
def test_nothing_is_on_trust_when_everyone_signs_and_the_fingerprint_is_the_last_hash(deal):
    checked = audit_bytes(file(game(deal).records))
    report = data.as_json(checked)
    assert (report["on_trust"], explanations.hosts_word(checked.board)) == ([], "")
    assert report["fingerprint"] == record_hash(game(deal).records[-1]).hex()
    for words in both_reports(checked):
        assert report["fingerprint"] in words


def test_a_file_with_no_record_has_no_fingerprint_and_still_has_its_reports():
    checked = audit_bytes(file([]))
    assert data.as_json(checked)["fingerprint"] is None
    for words in both_reports(checked):
        assert "The game is unfinished." in words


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


def test_a_hand_dealt_while_someone_was_away_is_explained_without_suspicion():
    checked = vector("rough")
    assert "were fair" not in explanations.hosts_word(checked.board)
    for words in both_reports(checked):
        assert "Hand 2 cannot be proved fair." in words
        assert "no sign of cheating. A file" in words
        assert "could have chosen" not in words


def test_a_forfeit_in_place_of_the_draw_fails():
    blind = game(DealKind.BLIND)
    history, _ = blind.before("draw")
    forfeit = blind.sign(history, {"type": "forfeit", "seat": 1})
    checked = audit_bytes(file([*blind.records[:2], forfeit]))
    assert checked.verdict is Verdict.FAILED
    assert [(one.code, one.seat) for one in checked.findings] == [(Code.INVALID_RECORD, None)]
    assert checked.fingerprint == record_hash(forfeit)


def test_a_void_hand_is_listed_apart_from_its_redeal_which_stays_unproven():
    world = World(3, deal=DealKind.BLIND)
    world.until(lambda: world.board and world.board.steps)
    world.guests[1].sleep()
    world.until(lambda: world.board.closed)
    checked = audit_bytes(world.host.transcript)
    void, redeal = outline(checked).sections[:2]
    assert (void.number, void.state, redeal.number, redeal.state) == (
        1,
        State.VOID,
        1,
        State.UNPROVEN,
    )
    assert any("Bob" in note for note in void.notes)
    assert not any("Bob" in note for note in redeal.notes)
    assert data.as_json(checked)["on_trust"] == [{"seat": 1, "hand": 1, "what": "forfeit"}]
    written, page = both_reports(checked)
    assert written.index("Hand 1, void") < written.index("Hand 1, unproven")
    assert page.index("Hand 1 void") < page.index("Hand 1 unproven")


def test_an_accusation_names_the_seat_as_well_as_the_name():
    checked = vector("challenge")
    assert data.as_json(checked)["findings"][-1]["seat"] == 1
    for words in both_reports(checked):
        assert "Bob gave out a false key. That is the player in seat 1." in words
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
    assert outline(together).sections[0].state is State.FAILED


def test_every_code_is_in_the_interface():
    page = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")
    only_live = {Code.REWOUND, Code.FALSE_WORD}
    assert [code for code in Code if f"`{code}`" not in page and code not in only_live] == []
