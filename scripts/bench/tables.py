"""Fichead over loopback: the real command as host, and real clients in this process."""

import asyncio
import os
import re
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import mkdtemp

from fichead_net.bots.search import usual_move
from fichead_net.fairness.keys import is_signed
from fichead_net.net.addresses import Address
from fichead_net.net.client import Client
from fichead_net.net.remote_seat import RemoteSeat
from fichead_net.seat.handshake import Guest
from fichead_net.seat.view import MoveOnTurn, Update, View
from fichead_net.store.seats import Asked

HOST = [sys.executable, "-m", "fichead_net", "host", "--open", "--no-seat", "--pace", "0"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0"]


def memory(pid: int, field: str = "VmRSS") -> float:
    """In MiB."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def start_ms(folder: Path) -> float:
    env, start = {**os.environ, "FICHEAD_HOME": mkdtemp(dir=folder)}, time.perf_counter()
    with Popen([*HOST, *LOOPBACK, "--json"], stdin=PIPE, stdout=PIPE, env=env) as host:
        assert host.stdout and b"listening" in host.stdout.readline()
        took = time.perf_counter() - start
        host.kill()
    return 1000 * took


class Evening:
    def __init__(self, host: asyncio.subprocess.Process, port: int) -> None:
        self.host, self.port = host, port
        self.clients: list[Client] = []
        self._views: dict[int, View] = {}
        self._awaited: tuple[Callable[[], object], asyncio.Future[float]] | None = None

    def show(self, number: int, tell: Update) -> None:
        is_signed.cache_clear()  # as if each client had a computer of its own
        self._views[number] = tell.view
        if self._awaited and not self._awaited[1].done() and self._awaited[0]():
            self._awaited[1].set_result(time.perf_counter())

    async def until(self, condition: Callable[[], object]) -> float:
        if condition():
            return time.perf_counter()
        self._awaited = condition, asyncio.get_running_loop().create_future()
        return await self._awaited[1]

    def all_have(self, count: int) -> bool:
        return all(view.history and view.history.count >= count for view in self._views.values())

    async def game(self, gap: float = 0) -> list[float]:
        """Each move's milliseconds, from its submission until every client has verified it."""
        views, samples = self._views.values(), []
        await self.until(lambda: sum(view.connected for view in views) == len(self.clients))
        assert self.host.stdin
        self.host.stdin.write(b"/start\n")
        await self.until(lambda: all(view.board and not view.over for view in views))
        while True:
            await self.until(lambda: all(v.over for v in views) or any(v.my_turn for v in views))
            mover = next((number for number, view in self._views.items() if view.my_turn), None)
            if mover is None:
                return samples
            history, situation = self._views[mover].history, self._views[mover].situation
            assert history and situation
            cards = usual_move(situation)
            await self.until(partial(self.all_have, history.count))
            if gap:
                await asyncio.sleep(gap)
            start = time.perf_counter()
            self.clients[mover].send(MoveOnTurn(history.board.turn_id, cards))
            end = await self.until(partial(self.all_have, history.count + 1))
            samples.append(1000 * (end - start))


@asynccontextmanager
async def evening(folder: Path, players: int, watchers: int = 0) -> AsyncIterator[Evening]:
    # Plain mode, for what it takes to be a person, stays up between games.
    env = {**os.environ, "FICHEAD_HOME": mkdtemp(dir=folder), "MSYSTEM": "bench"}
    host = await asyncio.create_subprocess_exec(
        *HOST, *LOOPBACK, "--plain", stdin=PIPE, stdout=PIPE, env=env
    )
    assert host.stdout
    while not (found := re.search(rb"127.0.0.1:(\d+)", await host.stdout.readline())):
        assert not host.stdout.at_eof()
    table = Evening(host, int(found[1]))
    draining, visits = asyncio.create_task(host.stdout.read()), []
    try:
        for number in range(players + watchers):
            address, asked = Address("127.0.0.1", table.port), Asked(f"P{number}", False)
            visits.append(
                RemoteSeat(
                    Path(mkdtemp(dir=folder)),
                    address,
                    asked,
                    Guest(asked.name, watch=number >= players),
                )
            )
            table.clients.append(await visits[-1].start(partial(table.show, number)))
        yield table
    finally:
        for visit in visits:
            await visit.stop()
        host.terminate()
        await draining
        await host.wait()
