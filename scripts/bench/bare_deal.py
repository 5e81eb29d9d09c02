"""The floor for the wait between hands: its group operations, in their order, and nothing else.

The table does the old hand's locks again, and then each seat does those that were not its own.
Each new lock is made, checked by the table, and then checked by every seat.
"""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import NamedTuple

from fichead_net.fairness import locks

SEATS = 6
LOCKS = 2 * SEATS
POINT = locks.face_up((0,))[0]
KEY = bytes(range(1, 32)) + b"\1"


class Work(NamedTuple):
    """Some group operations, and whether the table is to hear when they are done."""

    products: int = 0
    checks: int = 0
    answer: bool = False

    def do(self) -> None:
        for _ in range(self.products):
            locks.crypto_scalarmult_ed25519_noclamp(KEY, POINT)
        for _ in range(self.checks):
            locks.crypto_core_ed25519_is_valid_point(POINT)


def in_a_row(old_pack: int, new_pack: int) -> float:
    """The milliseconds for those that must follow one another, given a core for each program."""
    closing = (LOCKS + LOCKS - 2) * old_pack
    start = time.perf_counter()
    Work(products=closing + LOCKS * new_pack, checks=2 * LOCKS * new_pack).do()
    return 1000 * (time.perf_counter() - start)


def in_seven_programs(seats: list[Connection], old_pack: int, new_pack: int) -> float:
    """The milliseconds for all of them, on the cores that there are. This process is the table."""
    start = time.perf_counter()
    Work(products=LOCKS * old_pack).do()
    _tell(seats, Work(products=(LOCKS - 2) * old_pack))
    for locker in seats * 2:
        _wait_for([locker], Work(products=new_pack, answer=True))
        Work(checks=new_pack).do()
        _tell(seats, Work(checks=new_pack))
    _wait_for(seats, Work(answer=True))
    return 1000 * (time.perf_counter() - start)


@contextmanager
def six_seats() -> Iterator[list[Connection]]:
    spawn = multiprocessing.get_context("spawn")
    seats, their_ends = zip(*(spawn.Pipe() for _ in range(SEATS)), strict=True)
    programs = [spawn.Process(target=_sit, args=(end,), daemon=True) for end in their_ends]
    for program in programs:
        program.start()
    try:
        _wait_for(list(seats), Work(answer=True))
        yield list(seats)
    finally:
        for program in programs:
            program.kill()


def _sit(table: Connection) -> None:
    while work := table.recv():
        work.do()
        if work.answer:
            table.send(None)


def _tell(seats: list[Connection], work: Work) -> None:
    for seat in seats:
        seat.send(work)


def _wait_for(seats: list[Connection], work: Work) -> None:
    _tell(seats, work)
    for seat in seats:
        seat.recv()
