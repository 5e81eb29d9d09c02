"""Private journals, after a crash and after damage."""

import os

import pytest

from fichead_net.store.disk import DamagedError, StoreError
from fichead_net.store.journal import Journal


def test_a_torn_note_is_dropped_and_the_journal_goes_on(home):
    journal = Journal(home / "one.state", "seat")
    journal.add(b"first")
    journal.add(b"second")
    os.truncate(journal.path, journal.path.stat().st_size - 2)
    torn = journal.path.read_bytes()
    assert journal.read() == [b"first"]
    assert journal.path.read_bytes() == torn
    journal.add(b"third")
    assert journal.read() == [b"first", b"third"]


@pytest.mark.parametrize("zeros", range(1, 15))
def test_zeros_from_a_power_cut_cost_only_the_last_note(home, zeros):
    journal = Journal(home / "one.state", "seat")
    journal.replace(b"first\0", b"second")
    journal.path.write_bytes(journal.path.read_bytes()[:-zeros] + bytes(zeros + 20))
    assert journal.read() == [b"first\0"]


def test_a_damaged_journal_is_reported_and_left_as_it_is(home):
    journal = Journal(home / "one.state", "seat")
    journal.replace(b"first", b"second")
    journal.path.write_bytes(damaged := journal.path.read_bytes().replace(b"first", b"fIrst"))
    with pytest.raises(DamagedError, match="is damaged"):
        journal.read()
    assert journal.path.read_bytes() == damaged


def test_a_journal_of_a_later_format_is_not_called_damaged(tmp_path):
    (tmp_path / "one.state").write_bytes(b"fichead seat 2\n")
    with pytest.raises(StoreError, match="Update") as raised:
        Journal(tmp_path / "one.state", "seat").read()
    assert not isinstance(raised.value, DamagedError)
