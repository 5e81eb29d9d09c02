"""A failing seed replays with: python -m tests.sim.storm SEED SEED+1"""

from collections import Counter

import pytest

from fichead_net.board.findings import Code
from fichead_net.effects import AppendRecord, SyncTranscript, WriteJournal
from fichead_net.seat.game import FollowedGame
from fichead_net.seat.signer import Signer
from fichead_net.table.ledger import Ledger
from fichead_net.table.members import Members
from fichead_net.transcript.codec import encode
from fichead_net.wire.messages import Records
from tests.sim import people
from tests.sim.storm import BLIND_EVERY, CAME_BACK, ODDS, storm

EVERYDAY_SEEDS = range(4)
SLOW_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 80)]


@pytest.mark.parametrize("seed", [*EVERYDAY_SEEDS, *SLOW_SEEDS])
def test_every_storm_ends_in_agreed_games(seed):
    storm(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", [80, 280])
def test_every_kind_of_trouble_comes_in_the_storms(first):
    seen = sum((storm(seed) for seed in range(first, first + 200)), Counter())
    doings = [doing.__name__ for doing in people.DOINGS]
    absences = [Code.STAND_IN, Code.MISSING_LINK, Code.HELD, Code.FOLD, CAME_BACK]
    assert set(seen) >= {*ODDS, *doings, *absences, Code.RESIGNED, Code.CALLED_OFF}


def test_a_seed_replays_exactly():
    assert storm(1) == storm(1) != storm(3)


def is_caught(*signs, seeds=400):
    """Whether one of the open storms, which are quicker, fails with any of these words."""
    for seed in range(1, seeds, BLIND_EVERY):
        try:
            storm(seed)
        except AssertionError as failure:
            if any(words in str(failure) for words in signs):
                return True
    return False


@pytest.mark.slow
def test_it_catches_a_table_that_sends_before_it_syncs(monkeypatch):
    def hasty(self, record):
        self._records.append(record)
        self._out.add(AppendRecord(record))
        self.broadcast(Records((record,)))
        self._out.add(SyncTranscript())

    monkeypatch.setattr(Ledger, "add", hasty)
    monkeypatch.setitem(ODDS, "table crash", 0.02)
    monkeypatch.setitem(ODDS, "power cut", 1)
    assert is_caught("rewound", "does not follow", "lost", "differ")


@pytest.mark.slow
def test_it_catches_a_seat_that_sends_its_move_before_it_is_synced(monkeypatch):
    def unsynced(self, chose):
        self.chose = chose
        self._answered = None
        self._out.add(WriteJournal(encode(chose), sync=False))

    monkeypatch.setattr(Signer, "choose", unsynced)
    monkeypatch.setitem(ODDS, "seat crash", 0.02)
    assert is_caught("signed two moves")


@pytest.mark.slow
def test_it_catches_a_leaver_who_goes_too_soon(monkeypatch):
    monkeypatch.setattr(FollowedGame, "needs_me", False)
    monkeypatch.setattr(people, "DOINGS", [people.People.go_home])
    assert is_caught("going home cost the game a proof")


@pytest.mark.slow
def test_it_catches_a_client_that_accuses_an_honest_table(monkeypatch):
    monkeypatch.setattr("fichead_net.seat.watchdog.Watchdog.last_call", lambda self: None)
    monkeypatch.setattr("fichead_net.seat.watchdog.Watchdog._is_excused", lambda *_: False)
    monkeypatch.setitem(ODDS, "race", 0)
    monkeypatch.setattr(people, "DOINGS", [people.People.wander_off])
    assert is_caught("an honest table was accused")


def test_it_catches_a_table_that_counts_a_game_twice(monkeypatch):
    count = Members.count
    monkeypatch.setattr(Members, "count", lambda self, game: [count(self, game) for _ in "12"])
    assert is_caught("an honest table was accused", "standings are wrong")
