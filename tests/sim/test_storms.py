"""A failing seed replays with: python -m tests.sim.storm SEED SEED+1"""

from collections import Counter

import pytest

from fichead_net.board.findings import Code
from fichead_net.effects import AppendRecord, SyncTranscript
from fichead_net.seat.game import Game
from fichead_net.seat.signer import Signer
from fichead_net.table.ledger import Ledger
from fichead_net.wire.messages import Records
from tests.sim import people
from tests.sim.storm import BLIND_EVERY, ODDS, storm

EVERYDAY_SEEDS = range(16)
SLOW_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(16, 80)]


@pytest.mark.parametrize("seed", [*EVERYDAY_SEEDS, *SLOW_SEEDS])
def test_every_storm_ends_in_agreed_games(seed):
    storm(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", [80, 280])
def test_every_kind_of_trouble_comes_in_the_storms(first):
    seen = sum((storm(seed) for seed in range(first, first + 200)), Counter())
    doings = [doing.__name__ for doing in people.DOINGS]
    assert set(seen) >= {*ODDS, *doings, Code.STAND_IN, Code.MISSING_LINK, Code.RESIGNED}


def test_a_seed_replays_exactly():
    assert storm(7) == storm(7) != storm(8)


def first_failure(seeds=400):
    for seed in range(seeds):
        try:
            if seed % BLIND_EVERY:
                storm(seed)
        except AssertionError as failure:
            return str(failure)
    return ""


def test_it_catches_a_table_that_sends_before_it_syncs(monkeypatch):
    def hasty(self, record):
        self._records.append(record)
        self._out.add(AppendRecord(record))
        self.broadcast(Records((record,)))
        self._out.add(SyncTranscript())

    monkeypatch.setattr(Ledger, "add", hasty)
    failure = first_failure()
    assert any(words in failure for words in ("rewound", "does not follow", "lost", "differ"))


@pytest.mark.slow
def test_it_catches_a_seat_that_forgets_its_move_though_others_have_lost_power(monkeypatch):
    def unsaved(self, chose):
        self._chose = chose
        self._answered = None

    monkeypatch.setattr(Signer, "choose", unsaved)
    monkeypatch.setitem(ODDS, "seat crash", 0.02)
    monkeypatch.setattr("tests.sim.world.GuestProcess.lose_power", lambda self: None)
    assert "signed two moves" in first_failure()


@pytest.mark.slow
def test_it_catches_a_leaver_who_goes_too_soon(monkeypatch):
    monkeypatch.setattr(Game, "needs_me", False)
    monkeypatch.setattr(people, "DOINGS", [people.People.go_home])
    assert "going home cost the game a proof" in first_failure()


def test_it_catches_a_client_that_accuses_an_honest_table(monkeypatch):
    monkeypatch.setattr("fichead_net.seat.watchdog.Watchdog._is_excused", lambda *_: False)
    assert "an honest table was accused" in first_failure()
