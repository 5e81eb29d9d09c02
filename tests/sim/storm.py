"""One seeded storm: faults, then healing, then the checks.

python -m tests.sim.storm 0 10000      seeds from 0 to 9,999
"""

import sys
from collections import Counter
from contextlib import ExitStack
from functools import lru_cache
from random import Random
from unittest.mock import patch

from fichead_net.audit.verdict import Verdict
from fichead_net.fairness import keys, locks
from fichead_net.rules.house import HouseRule
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Submit, read_up
from fichead_net.wire.orders import Call, Remove
from tests.games import random_move
from tests.sim.world import NAMES, World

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
BLIND_EVERY = 16  # seeds; a blind game costs several times more


def remembering():
    """Every party checks the same signatures and points, so the answers are kept."""
    stack = ExitStack()
    for module, name in [
        (keys, "crypto_sign_open"),
        (locks, "crypto_scalarmult_ed25519_noclamp"),
        (locks, "crypto_core_ed25519_is_valid_point"),
    ]:
        stack.enter_context(patch.object(module, name, lru_cache(None)(getattr(module, name))))
    return stack


def storm(seed):
    rng, blind = Random(seed), seed % BLIND_EVERY == 0
    odds = {fault: chance * rng.choice([0, 0.5, 1, 1.5]) for fault, chance in ODDS.items()}
    with remembering():
        world = World(
            players=rng.choice([2, 2, 3] if blind else [2, 2, 2, 3, 3, 4, 5, 6]),
            seed=seed,
            odds=odds,
            pace=rng.choice([0, 0.8]),
            deal=DealKind.BLIND if blind else DealKind.OPEN,
            turn_ms=rng.choice([0, 0, 5000, 20_000]),
            rules=tuple(
                rule
                for rule in HouseRule
                if rng.random() < (0.7 if rule is HouseRule.FIRST_OUT else 0.3)
            ),
        )
        for guest in world.guests:
            guest.strategy = lambda situation: random_move(situation, rng)
        if rng.random() < 0.3:
            world.add("Watcher", watch=True)
        for _ in range(rng.randrange(3)):
            order = rng.choice([Call.PAUSE, Remove(rng.choice(NAMES))])
            world.clock.after(rng.uniform(5, 200), lambda order=order: _meddle(world, order))
        world.clock.run(lambda: all(guest.view.over for guest in world.guests), seconds=1500)
        world.odds = {}
        world.play_out()
        world.wait(200)
        return _check(world)


def _meddle(world, order):
    if world.board and not world.board.game.winners:
        world.host.order(order)
        if order is Call.PAUSE:
            world.clock.after(20, lambda: _unpause(world))


def _unpause(world):
    """Again and again, since a crash may come between the order and its note."""
    if world.board and world.host.machine.evening.sitting.paused:
        world.host.order(Call.PAUSE)
    world.clock.after(50, lambda: _unpause(world))


def _check(world):
    for guest in world.guests:
        assert not guest.finished, f"{guest.guest.name} stopped: {guest.finished.reason}"
        assert guest.transcript == world.host.transcript, "the transcripts differ"
        assert guest.disk.forgotten, "private state outlived the game"
    checked = world.host.audit()
    assert checked.finished, "the game did not end"
    assert checked.verdict is not Verdict.FAILED, "an honest party was blamed"
    kept = {(number, record.hash) for number, record in enumerate(checked.passed, 1)}
    assert world.shown <= kept, "a move that was shown was lost"
    assert world.host.disk.forgotten, "the table's private state outlived the game"
    if not world.happened["power cut"]:
        for guest in world.guests:
            sent = [read_up(data) for link in guest.connections for data in link.up.sent]
            moves = {(one.head, one.body) for one in sent if isinstance(one, Submit)}
            assert len(moves) == len(dict(moves)), "a seat signed two moves for one record"
    seen = +world.happened
    for word in ("stand-in", "missing", "forfeits", "dropped", "resigned"):
        seen[word] = sum(word in finding.text for finding in checked.findings)
    seen["called off"] = len(world.host.disk.games) - 1
    return seen


if __name__ == "__main__":
    total, failed = Counter(), []
    for seed in range(*map(int, sys.argv[1:])):
        try:
            total += storm(seed)
        except Exception as error:
            failed.append(seed)
            print(f"\nseed {seed}: {error!r}")
        print(f"\r{seed}", end="", file=sys.stderr)
    print(f"\n{len(failed)} failed. {dict(total)}")
    sys.exit(bool(failed))
