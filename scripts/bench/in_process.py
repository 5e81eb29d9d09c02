"""The verifier's work beside the bare cryptography that it needs. Each pair is in milliseconds."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from unittest.mock import patch

from nacl import bindings

from fichead_net.board import blind_deal
from fichead_net.board.board import Stage
from fichead_net.fairness import keys, locks
from fichead_net.fairness.locks import face_up
from fichead_net.store import disk
from fichead_net.transcript.entries import DealKind
from tests.sim.world import World, audit_bytes

SEATS, CARDS, DEALT = 6, 52, 7
PARTIES = SEATS + 1  # the table checks too


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def audit() -> tuple[float, float]:
    data = World(SEATS).play_out().host.transcript
    with patch.object(keys, "crypto_sign_open", wraps=keys.crypto_sign_open) as spy:
        audit_bytes(data)
    calls = [call.args for call in spy.call_args_list]
    pairs = [
        (
            timed(lambda: audit_bytes(data)),
            timed(lambda: [bindings.crypto_sign_open(*a) for a in calls]),
        )
        for _ in range(21)
    ]
    return median(ours for ours, _ in pairs), median(bare for _, bare in pairs)


def bare_operations(products: int, checks: int) -> float:
    (point,), key = face_up((0,)), bytes(range(1, 32)) + b"\1"
    multiply = bindings.crypto_scalarmult_ed25519_noclamp
    valid = bindings.crypto_core_ed25519_is_valid_point
    return timed(lambda: [multiply(key, point) for _ in range(products)]) + timed(
        lambda: [valid(point) for _ in range(checks)]
    )


@patch.object(locks, "_locked", locks._locked.__wrapped__)
@patch.object(blind_deal, "are_points", locks.are_points.__wrapped__)
def blind() -> tuple[tuple[float, float], tuple[float, float]]:
    """The shuffle and deal, and the close: every party's work, as if each had its own computer."""
    world, count = World(SEATS, deal=DealKind.BLIND), 2 * SEATS * CARDS
    world.until(lambda: world.board)
    deal = timed(lambda: world.until(lambda: all(one.view.situation for one in world.guests)))
    bare_deal = bare_operations(count + SEATS * DEALT, PARTIES * count)
    world.until(lambda: world.board.stage is Stage.CLOSE)
    # The next hand's first lock is part of this figure: it follows the close in the same step.
    close = timed(lambda: world.until(lambda: all(one.view.board.closed for one in world.guests)))
    bare_close = bare_operations(PARTIES * count, 0)
    return (deal / PARTIES, bare_deal / PARTIES), (close / PARTIES, bare_close / PARTIES)


def parts_of_a_move(folder: Path) -> dict[str, float]:
    """What no tuning can remove, each at its best: run back to back, with everything warm."""
    key, data = keys.SigningKey(bytes(32)), bytes(200)
    signature, syncs = key.sign("move", data), []
    signing = timed(lambda: [key.sign("move", data) for _ in range(500)]) / 500
    checking = (
        timed(lambda: [keys.is_signed(key.public, "move", data, signature) for _ in range(500)])
        / 500
    )
    with (folder / "parts").open("ab") as file:
        for _ in range(200):
            file.write(data)
            start = time.perf_counter()
            disk.sync(file)
            syncs.append(1000 * (time.perf_counter() - start))
    return {
        "in a move, 2 signatures and 9 checks, ms": 2 * signing + 9 * checking,
        "in a move, the mover's sync and the host's, ms": 2 * median(syncs),
    }
