"""Keeping the friends' league up to date, on threads that the table never waits for."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from fichead_net.audit.result import GameResult
from fichead_net.career.copies import Me
from fichead_net.career.results import read_results
from fichead_net.career.tally import league_by_name
from fichead_net.orders import ShowLeague
from fichead_net.progress import Progress
from fichead_net.seat.view import View
from fichead_net.text import name_key
from fichead_net.threads import in_daemon_thread
from fichead_net.wire.messages import Ranking


class LeagueKeeper:
    """Reads the saved games once, and then adds tonight's as they end."""

    def __init__(self, home: Path, evening: bytes, show: Callable[[ShowLeague], None]) -> None:
        self._evening = evening
        self._show = show
        self._tonight: Sequence[GameResult] = ()
        self._changed = asyncio.Event()
        self._is_wanted = asyncio.Event()  # set once two people are here, to keep start-up quick
        self._progress = Progress()
        self._keeping = asyncio.create_task(self._keep(home))

    def hear(self, view: View) -> None:
        if room := view.room:
            people = {one.name for one in room.members if not one.bot}
            if len(people.union(room.watchers)) > 1:
                self._is_wanted.set()
        if view.account.games is not self._tonight:
            self._tonight = view.account.games
            self._changed.set()

    def stop(self) -> None:
        self._progress.cancel()
        self._keeping.cancel()

    async def _keep(self, home: Path) -> None:
        await self._is_wanted.wait()
        read = await in_daemon_thread(partial(read_results, Me(home, ""), self._progress))
        saved = [game.result for game in reversed(read) if game.result]
        while True:
            self._changed.clear()
            games = {game.table_id: game for game in [*saved, *self._tonight]}
            work = partial(league_of, list(games.values()), self._evening)
            self._show(await in_daemon_thread(work))
            await self._changed.wait()


def league_of(games: Sequence[GameResult], evening: bytes) -> ShowLeague:
    """The league after these games, the earliest first; and as it was before this evening."""
    rows = league_by_name(games)
    before = league_by_name([game for game in games if game.evening != evening])
    return ShowLeague(
        rows=tuple(Ranking(one.name, one.games, one.wins, one.points, one.beaten) for one in rows),
        before=tuple(name_key(row.name) for row in before),
        companies=frozenset(
            frozenset(name_key(one.name) for one in game.players if not one.bot)
            for game in games
            if game.is_settled and not game.faults
        ),
    )
