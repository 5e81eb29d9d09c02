"""What mail, sync tools and power cuts do to a file is never fair play, and never cheating."""

import base64
import gzip
import io
import zipfile
from functools import cache
from itertools import count
from random import Random

import pytest

from fichead_net.audit.verdict import Verdict, compare
from fichead_net.board.findings import DAMAGE, Code
from fichead_net.transcript.container import TRANSCRIPT, ForeignFileError, header, wrap
from fichead_net.transcript.entries import Slip
from fichead_net.transcript.records import record_hash, sign_record
from tests.support.programs import fichead
from tests.support.recording import MockTable, audit_bytes, file, game, said_of
from tests.support.remembering import remembering


@cache
def fair():
    """The records of a game of one hand."""
    table = MockTable(game())
    table.resign(1)
    table.finish()
    return table.records


def codes(checked):
    return [one.code for one in checked.findings if one.code not in (Code.STAND_IN, Code.RESIGNED)]


def assert_damaged(data):
    checked = audit_bytes(data)
    (fault,) = checked.faults
    assert checked.verdict is Verdict.FAILED
    assert fault.code in DAMAGE
    assert fault.seat is None
    assert "host" not in fault.text
    assert "evidence against no one" in said_of(checked)
    return fault


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("game.fichead", data)
    return archive.getvalue()


@pytest.mark.parametrize("space", [b"\n", b"\r\n", b" \t\r\n\r\n\n"], ids=bytes.hex)
def test_white_space_after_the_last_record_changes_nothing(space):
    assert audit_bytes(file(fair()) + space).verdict is Verdict.FAIR
    for records in (fair(), fair()[:9]):
        assert audit_bytes(file(records) + space) == audit_bytes(file(records))


@pytest.mark.slow
def test_a_file_that_turns_to_zeros_at_any_byte_is_cut_short():
    data = file(fair())
    places = [*range(len(header(TRANSCRIPT)), 600), *range(len(data) - 400, len(data))]
    with remembering():
        for at in places:
            for size in (len(data), len(data) + 512):
                zeroed = data[:at].ljust(size, b"\0")
                if zeroed != data:
                    checked = audit_bytes(zeroed)
                    assert checked.verdict is Verdict.UNPROVEN, at
                    assert Code.CUT_SHORT in codes(checked), at


@pytest.mark.parametrize("zeros", [1, 2, 30])
def test_a_last_record_that_ends_in_zeros_is_passed_over(zeros):
    signed_to_its_end = [at for at, record in enumerate(fair()) if record[-1]]
    for whole in {0, signed_to_its_end[-1]} if zeros > 1 else signed_to_its_end[-1:]:
        data = file(fair()[: whole + 1])[:-zeros] + bytes(zeros)
        checked = audit_bytes(data)
        assert codes(checked) == [Code.CUT_SHORT, Code.UNFINISHED]
        assert len(checked.passed) == whole


def test_zeros_after_a_whole_game_are_no_failure_and_a_whole_copy_settles_it():
    padded = audit_bytes(file(fair()) + bytes(9))
    assert (padded.verdict, codes(padded)) == (Verdict.UNPROVEN, [Code.CUT_SHORT])
    whole = audit_bytes(file(fair()))
    assert compare([padded, whole]).verdict is compare([whole, padded]).verdict is Verdict.FAIR


def test_a_file_that_stops_early_is_unfinished_and_never_fair():
    with remembering():
        for whole, record in enumerate(fair()):
            data = file(fair()[:whole])
            assert codes(audit_bytes(data)) == [Code.UNFINISHED]
            for part in (wrap(record)[:2], wrap(record)[:-1]):
                checked = audit_bytes(data + part)
                assert checked.verdict is Verdict.UNPROVEN
                assert codes(checked) == [Code.CUT_SHORT, Code.UNFINISHED]


@pytest.mark.slow
def test_a_change_to_any_byte_is_damage():
    data = file(fair())
    rng = Random(22)
    with remembering():
        for at in range(len(header(TRANSCRIPT)), len(data)):
            changed = bytearray(data)
            changed[at] = rng.choice([value for value in range(1, 256) if value != data[at]])
            assert_damaged(changed)


def test_a_signatures_own_last_zero_does_not_excuse_a_change_before_it():
    history, entry = game().before("discard")
    for number in count():
        act = {"type": "discard", "count": 0, "seal": number.to_bytes(32), "timed_out": False}
        record = game().sign(history, entry, act)
        if record[-1] == 0 and record[-2] != 0:
            break
    before = game().records[: history.count]
    assert codes(audit_bytes(file([*before, record]))) == [Code.UNFINISHED]
    assert_damaged(file([*before, bytes([record[0] ^ 1]) + record[1:]]))


@pytest.mark.parametrize(
    "tail",
    [b"x", b"\x1a", b"\nSent from my phone", wrap(b""), wrap(bytes(200)), header(TRANSCRIPT)],
    ids=len,
)
def test_anything_else_after_the_end_is_damage(tail):
    fault = assert_damaged(file(fair()) + tail)
    assert fault.hand is None
    assert fault.text.startswith("A check failed: the file is damaged: something was added after")


def test_records_that_are_lost_repeated_or_swapped_are_damage():
    before = fair()[:8]
    one, two, *after = fair()[8:]
    for middle in ([two], [one, one, two], [two, one]):
        fault = assert_damaged(file([*before, *middle, *after]))
        assert (fault.code, fault.hand) == (Code.BROKEN_CHAIN, 1)
        assert "missing, repeated or out of order" in fault.text


def test_a_block_of_zeros_or_an_editors_guesses_in_the_middle_are_damage():
    data = file(fair())
    assert_damaged(data[:1024] + bytes(512) + data[1536:])
    assert_damaged(data.decode(errors="replace").encode())


def test_a_damaged_length_is_placed_in_its_hand_and_the_fingerprint_stops_there():
    data = bytearray(file(fair()))
    data[len(file(fair()[:9]))] ^= 1
    fault = assert_damaged(data)
    assert (fault.code, fault.hand) == (Code.DAMAGED, 1)
    assert f"after record 9, and its last {len(data) - len(file(fair()[:9]))} bytes" in fault.text
    assert audit_bytes(data).fingerprint == record_hash(fair()[8])


def test_an_altered_record_is_no_part_of_the_fingerprint_and_no_second_history():
    altered = audit_bytes(file([*fair()[:9], fair()[9][::-1], *fair()[10:]]))
    assert altered.fingerprint == record_hash(fair()[8])
    assert codes(compare([altered, audit_bytes(file(fair()))])) == [Code.ALTERED]


def test_a_true_slip_leaves_no_file_fair_wherever_it_is_put():
    dealt = game().boards[-1].closed[0].layout.dealt(0)
    slip = sign_record(game().secret.key, record_hash(fair()[3]), Slip(0, False, dealt))
    with remembering():
        for at in range(len(fair()) + 1):
            assert_damaged(file([*fair()[:at], slip, *fair()[at:]]))
    assert audit_bytes(file([*fair()[:6], slip])).verdict is Verdict.UNPROVEN
    for at in (3, 6):  # before its hand was dealt, and within a hand that closed without a fault
        fault = assert_damaged(file([*fair()[:at], slip, *fair()[at:]]))
        assert fault.hand == 1
        assert "a player's cards were added" in fault.text


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda data: data.replace(b"\n", b"\r\n"), "line endings were changed"),
        (lambda data: data.replace(b"\n", b"\r"), "line endings were changed"),
        (zipped, "Unzip it"),
        (gzip.compress, "gzip"),
        (base64.encodebytes, "encoded for mail"),
        (lambda data: data.decode("latin-1").encode("utf-8-sig"), "saved as text"),
        (lambda data: data.decode("latin-1").encode("utf-16"), "saved as text"),
        (lambda data: b"<!DOCTYPE html><title>Sign in</title>", "web page"),
        (lambda data: b"", "it is empty"),
        (lambda data: data[:10], "cut short"),
        (lambda data: bytes(len(data)), "cut short"),
    ],
)
def test_a_file_that_no_longer_begins_as_a_transcript_is_given_its_cause(mishap, cause):
    with pytest.raises(ForeignFileError, match=cause):
        audit_bytes(mishap(file(fair())))


def test_the_command_gives_each_kind_of_damage_its_exit_code(tmp_path):
    data = file(fair())
    path = tmp_path / "game.fichead"
    for damaged, status, words in [
        (zipped(data), 2, "Unzip it"),
        (data[:-40] + bytes(40), 3, "The file was cut short."),
        (data + b"x", 1, "accuses no one"),
    ]:
        path.write_bytes(damaged)
        result = fichead("audit", path)
        assert result.returncode == status
        assert words in " ".join((result.stdout + result.stderr).split())
