"""A failing seed replays with: python -m tests.sim.storm SEED SEED+1"""

from collections import Counter

import pytest

from fichead_net.effects import AppendRecord, SyncTranscript
from fichead_net.seat.signer import Signer
from fichead_net.table.ledger import Ledger
from fichead_net.wire.messages import Records
from tests.sim.storm import ODDS, storm

BATCH = 50


@pytest.mark.parametrize("first", range(0, 300, BATCH))
def test_every_storm_ends_in_one_agreed_game(first):
    seen = sum((storm(seed) for seed in range(first, first + BATCH)), Counter())
    assert set(+seen) >= {*ODDS, "stand-in", "missing"}, "a kind of trouble never came"


def test_a_seed_replays_exactly():
    assert storm(7) == storm(7) != storm(8)


def first_failure(seeds):
    for seed in seeds:
        try:
            storm(seed)
        except AssertionError as failure:
            return str(failure)
    return ""


def test_it_catches_a_table_that_sends_before_it_syncs(monkeypatch):
    def hasty(self, record):
        self.records.append(record)
        self._out.add(AppendRecord(record))
        self._out.send(Records((record,)), *self.current)
        self._out.add(SyncTranscript())

    monkeypatch.setattr(Ledger, "add", hasty)
    failure = first_failure(seed for seed in range(200) if seed % 16)
    assert any(words in failure for words in ("rewound", "does not follow", "shown was lost"))


def test_it_catches_a_seat_that_forgets_the_move_it_sent(monkeypatch):
    def unsaved(self, chose):
        self._chose, self._answered = chose, b""

    monkeypatch.setattr(Signer, "choose", unsaved)
    monkeypatch.setitem(ODDS, "power cut", 0)
    monkeypatch.setitem(ODDS, "seat crash", 0.02)
    assert "signed two moves" in first_failure(seed for seed in range(400) if seed % 16)
