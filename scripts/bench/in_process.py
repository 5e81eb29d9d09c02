"""The bare cryptography and syncs that no tuning can remove, timed in this process."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from unittest.mock import patch

from fichead_net.fairness import keys, locks
from fichead_net.store import disk
from scripts.bench.report import figure

OPERATIONS = [
    (keys, "crypto_sign_open"),
    (locks, "crypto_scalarmult_ed25519_noclamp"),
    (locks, "crypto_core_ed25519_is_valid_point"),
]


def timed(work: Callable[[], object]) -> float:
    """In milliseconds of processor time."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def cryptography_of(work: Callable[[], object]) -> Callable[[], object]:
    """Do some work, and give a function that repeats only its signatures and group operations."""
    with ExitStack() as stack:
        spies = [
            stack.enter_context(patch.object(module, name, wraps=getattr(module, name)))
            for module, name in OPERATIONS
        ]
        work()
    calls = [
        (getattr(module, name), call.args)
        for (module, name), spy in zip(OPERATIONS, spies, strict=True)
        for call in spy.call_args_list
    ]
    return lambda: [operation(*arguments) for operation, arguments in calls]


def parts_of_a_move(folder: Path) -> None:
    """Each at its best: run back to back, with everything warm."""
    key = keys.SigningKey(bytes(32))
    data = bytes(200)
    signature = key.sign("move", data)
    signing = timed(lambda: [key.sign("move", data) for _ in range(500)])
    check = keys.is_signed.__wrapped__
    checking = timed(lambda: [check(key.public, "move", data, signature) for _ in range(500)])
    syncs = []
    with (folder / "parts").open("ab") as file:
        for _ in range(200):
            file.write(data)
            start = time.perf_counter()
            disk.sync(file)
            syncs.append(1000 * (time.perf_counter() - start))
    figure("in a move, 2 signatures and 8 checks", (2 * signing + 8 * checking) / 500, "ms")
    figure("in a move, each sync", median(syncs), "ms")
