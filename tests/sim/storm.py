"""One seeded storm: faults, then healing, then the checks.

python -m tests.sim.storm 0 10000      seeds from 0 to 9,999
"""

import sys
from collections import Counter
from random import Random

from msgspec import UNSET

from fichead_net.audit.evening import audit_evening
from fichead_net.audit.verdict import Verdict
from fichead_net.board.findings import Code, Unsigned
from fichead_net.rules.house import HouseRule
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.view import Exit, Warned
from fichead_net.transcript.entries import DealKind
from tests.sim.people import People
from tests.sim.world import World, audit_bytes
from tests.support.remembering import remembering

ODDS = {
    "split": 0.3,
    "stall": 0.01,
    "drop": 0.04,
    "table crash": 0.003,
    "seat crash": 0.004,
    "power cut": 0.6,
    "long outage": 0.2,
    "race": 0.3,
    "resignation": 0.0005,
}
BLIND_EVERY = 2  # seeds
CAME_BACK = "came back"


def storm(seed):
    """Gives a count of each kind of trouble that came. Raises AssertionError."""
    rng = Random(seed)
    with remembering():
        world = _world(seed, rng)
        if rng.random() < 0.3:
            world.add("Watcher", watch=True)
        people = People(world, rng, games=2 if rng.random() < 0.3 else 1)
        world.clock.run(lambda: people.have_had_enough, seconds=1500)
        world.odds = {}
        for _ in range(2):  # as those who were ready may start one game more
            assert world.clock.run(lambda: people.have_had_enough, seconds=5000), "no game ended"
            world.wait(200)
        return _check(world, people)


def _world(seed, rng):
    blind = seed % BLIND_EVERY == 0
    # first-out makes for short games, and so more of them for the time.
    chances = dict.fromkeys(HouseRule, 0.3) | {HouseRule.FIRST_OUT: 0.7}
    return World(
        odds={fault: chance * rng.choice([0, 0.5, 1, 1.5]) for fault, chance in ODDS.items()},
        players=rng.choice([2, 2, 3, 3, 3, 4, 5, 6]),
        seed=seed,
        pace=rng.choice([0, 0.8]),
        deal=DealKind.BLIND if blind else DealKind.OPEN,
        turn_ms=rng.choice([0, 0, 5000, 20_000]),
        wait_ms=rng.choice([UNSET, UNSET, 40_000]),
        rules=tuple(rule for rule in HouseRule if rng.random() < chances[rule]),
    )


def _check(world, people):
    games = {name[:8]: bytes(file.data) for name, file in world.host.disk.games.items()}
    audits = [audit_bytes(data) for data in games.values()]
    for guest in world.guests:
        _check_guest(world, guest, games, is_staying=guest in people.staying)
    for leaver in people.leavers:
        _check_leaver(leaver, audits)
    assert all(one.verdict is not Verdict.FAILED for one in audits), "an honest party was blamed"
    _check_accounts(world, people, audits)
    kept = {record.hash for one in audits for record in one.passed}
    assert world.shown <= kept, "a move that was shown was lost"
    world.host.close()
    assert world.host.disk.forgotten, "the table's private state outlived the evening"

    seen = +world.happened
    seen.update(finding.code.value for one in audits for finding in one.findings)
    for board in filter(None, (one.board for one in audits)):
        seen.update(_returns(board))
    return seen


def _check_accounts(world, people, audits):
    """Every party's account agrees with what happened, which is worked out here afresh."""
    owners = {key: guest for guest in world.guests for key in guest.keys}
    truth = {}  # each guest's games, wins and stars
    for game in (one for one in audits if one.has_last_record and any(one.board.places())):
        places = [place or 0 for place in game.board.places()]
        for seat, commit in enumerate(game.history.charter.commits):
            games, wins, stars = truth.get(owners[commit.key], (0, 0, 0))
            won = seat in game.board.game.winners
            below = sum(place > places[seat] for place in places)
            truth[owners[commit.key]] = games + 1, wins + won, stars + below

    def figures(account):
        return sorted((one.games, one.wins, one.points) for one in account.standings)

    hosts = audit_evening([one for one in audits if one.history]).account
    assert figures(hosts) == sorted(truth.values()), "the audit's standings are wrong"
    acted = any(
        one.on_trust or Code.MISSING_LINK in {f.code for f in one.findings} for one in audits
    )
    assert (hosts.verdict is Verdict.FAIR) == (not acted), "the evening's verdict is wrong"
    for guest in people.staying:
        account = guest.view.account
        assert figures(account) == figures(hosts), "a guest's standings are wrong"
        mine = [
            (one.games, one.wins, one.points)
            for one in account.standings
            if one.name == guest.view.name
        ]
        assert mine == ([truth[guest]] if guest in truth else []), "results went to someone else"
        own = audit_evening([audit_bytes(file.data) for file in guest.disk.games.values()])
        unfinished = [game for game in own.account.unfinished if game.players]
        assert not unfinished, "a guest was not sent an end"
        assert not own.account.failed, "a guest's audit blames an honest table"


def _returns(board):
    """One item for each seat that played a proven hand after it had been held or folded."""
    for step in board.on_trust:
        later = [closed for closed in board.closed if closed.number > step.hand and closed.proven]
        was_absent = step.what in (Unsigned.HELD, Unsigned.FOLD)
        if was_absent and later and step.seat in later[0].hand.order:
            yield CAME_BACK


def _check_guest(world, guest, games, is_staying):
    stopped = guest.stopped
    if stopped:
        name = guest.guest.name
        assert stopped.exit is not Exit.FAILED and not is_staying, f"{name}: {stopped.reason}"
    assert not guest.signed_twice, "a seat signed two moves for one turn"
    for name, file in guest.disk.games.items():
        # A crash may have left the end of an old copy torn, and it is never opened again.
        assert games[name[:8]].startswith(file.data.rstrip(b"\0")), "the transcripts differ"
    if is_staying and not guest.disk.forgotten:
        # The key for an offer that was withdrawn is kept, since the roster might still come.
        sat = SavedSeat.read(guest.disk.journal.reopen()).sat
        assert not (sat and sat.table_id[:4].hex() in games), "a secret outlived its game"
    if is_staying and guest.view.board:
        assert guest.view.over and guest.transcript in games.values(), "a copy is unfinished"
    assert not guest.heard(Warned), f"an honest table was accused: {guest.heard(Warned)}"


def _check_leaver(leaver, audits):
    """One who was let go, secret and all, is never missed afterwards."""
    view = leaver.view
    if not (leaver.stopped and leaver.disk.forgotten and view.history):
        return
    begun = [one for one in audits if one.verified]  # a crash can leave a file with no record
    (game,) = (one for one in begun if one.verified.table_id == view.history.table_id)
    later = game.board.findings[len(view.board.findings) :]
    missed = [one for one in later if one.code in (Code.MISSING_LINK, Code.FOLD, Code.HELD)]
    assert view.seat not in [one.seat for one in missed], "going home cost the game a proof"


def main(first, last):
    total = Counter()
    failed = []
    for seed in range(first, last):
        try:
            total += storm(seed)
        except Exception as error:
            failed.append(seed)
            print(f"\nseed {seed}: {error!r}")
        print(f"\r{seed}", end="", file=sys.stderr)
    print(f"\n{len(failed)} failed. {dict(total)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
