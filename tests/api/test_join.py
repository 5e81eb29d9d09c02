"""Strategies at a real table, on loopback."""

import asyncio
import socket
import threading
import time

import pytest

from fichead_net.api import CheckFailedError, IllegalMoveError, TableError, audit, join
from fichead_net.api.turn import turn_for
from fichead_net.api.visit import StrategyFront
from fichead_net.net.addresses import Address
from fichead_net.rules.layout import Layout
from fichead_net.seat.view import Connecting, Exit, Stopped, Update
from fichead_net.wire.limits import SILENCE
from tests.sim.world import audit_bytes
from tests.support.programs import LOOPBACK, OPEN_AND_BLIND, PATIENCE


def highest(turn):
    return [] if turn.phase == "exchange" else turn.legal[-1]


@pytest.fixture
def table(start):
    """Starts a host, and gives it with its address."""

    def table(*arguments):
        host = start("host", "host", *LOOPBACK, *arguments)
        return host, f"127.0.0.1:{host.next('listening')['port']}"

    return table


@pytest.mark.parametrize("deal", OPEN_AND_BLIND)
@pytest.mark.slow
async def test_a_function_and_a_level_play_a_fair_game_at_one_table(table, deal):
    host, address = table(
        "--players", 3, "--rule", "first-out", "--password", "sesame", f"--{deal}"
    )
    with pytest.raises(TableError, match="password"):
        await join(address, highest)
    seen = []

    def watched(turn):
        seen.append(turn)
        return highest(turn)

    async with asyncio.timeout(PATIENCE):
        mine, bots = await asyncio.gather(
            join(address, watched, name=" Mòrag ", password="sesame"),
            join(address, "normal", password="sesame"),
        )
    players = host.next("started")["players"]
    end = host.next("game_over")
    assert [players[mine.seat], players[bots.seat]] == ["Mòrag", "Bot"]
    assert (mine.winners, mine.scores) == (end["winners"], end["scores"])
    assert {(turn.seat, *turn.rules) for turn in seen} == {(mine.seat, "first-out")}
    assert mine.transcript.is_file()
    report = audit(mine.transcript, bots.transcript, end["transcript"])
    assert (report.verdict, report.findings) == ("fair", [])

    # The host's own seat was asked in JSON. A Turn made for that seat would have said the same.
    turns = turns_in(mine.transcript, host.all("started")[0]["seat"])
    for event, turn in zip(host.all("turn"), turns, strict=True):
        fields = ["max_discard"] if event["phase"] == "exchange" else ["to_beat", "legal"]
        for field in ["phase", "hand", *fields]:
            assert getattr(turn, field) == event[field]
    assert host.all("started")[0]["deal"] == deal


def turns_in(transcript, seat):
    for closed in audit_bytes(transcript.read_bytes()).board.closed:
        layout = Layout.deal(closed.layout.game, closed.layout.deck)
        for move in closed.moves:
            if layout.hand.turn == seat:
                yield turn_for(layout.situation(seat))
            layout = layout.move(move)


async def test_a_strategy_that_fails_leaves_its_seat_for_a_mended_one_to_take(table):
    host, address = table("--players", 2, "--rule", "first-out")
    error = KeyError("mine")

    def broken(turn):
        raise error

    async with asyncio.timeout(PATIENCE):
        with pytest.raises(IllegalMoveError, match="'ZZ', which is not a card"):
            await join(address, lambda turn: ["ZZ"])
        host.next("table", away=["Bot"])
        with pytest.raises(KeyError) as raised:
            await join(address, broken)
        assert raised.value is error
        with pytest.raises(TableError, match="already begun"):
            await join(address, highest, name="Latecomer")
        result = await join(address, highest)
    assert asyncio.all_tasks() == {asyncio.current_task()}
    assert audit(result.transcript).findings == []


async def test_the_loop_runs_while_a_strategy_thinks_and_a_lost_table_ends_the_wait(table):
    host, address = table("--players", 2)
    thinking = threading.Event()
    released = threading.Event()

    def stuck(turn):
        thinking.set()
        released.wait(PATIENCE)
        return highest(turn)

    visit = asyncio.create_task(join(address, stuck, patience=0.1))
    assert await asyncio.to_thread(thinking.wait, PATIENCE)
    host.kill()
    await asyncio.wait([visit], timeout=PATIENCE / 2)
    with pytest.raises(TableError, match=f"Lost the table at {address}"):
        visit.result()
    released.set()


@pytest.mark.slow
async def test_a_strategy_may_think_for_longer_than_a_connection_may_be_silent(table):
    host, address = table("--players", 2)
    pauses = [SILENCE + 1]

    def slow(turn):
        time.sleep(pauses.pop() if pauses else 0)
        return highest(turn)

    await asyncio.wait_for(join(address, slow), PATIENCE)
    before_the_end = host.events[: host.events.index(host.next("verified"))]
    assert not any(event.get("away") for event in before_the_end)


async def test_with_no_table_there_the_error_names_the_address():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(TableError, match=address):
            await join(address, "easy")


@pytest.mark.parametrize(
    ("address", "strategy", "name", "words"),
    [
        ("not an address!", "easy", "Ann", "is not an address"),
        ("127.0.0.1:1", "hard", "Ann", "no bot 'hard'"),
        ("127.0.0.1:1", "easy", " ", "A name needs"),
    ],
)
async def test_bad_arguments_are_refused_before_connecting(address, strategy, name, words):
    with pytest.raises(ValueError, match=words):
        await join(address, strategy, name)


async def test_a_failed_check_has_an_error_of_its_own():
    front = StrategyFront(highest, Address("127.0.0.1"), patience=1)
    front.show(Update(Connecting(), (Stopped(Exit.FAILED, "Hand 3 failed."),)))
    with pytest.raises(CheckFailedError, match="Hand 3 failed"):
        await front.run(controls=None)
