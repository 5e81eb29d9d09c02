"""The effect runner, on which "saved before it is sent" depends."""

import asyncio
import threading

import pytest

from fichead_net.net.runner import Backlog, EffectRunner


class Rig:
    """A machine and its shell. The effect "bad" cannot be performed."""

    def __init__(self, slow=False, runner=EffectRunner):
        self.slow = slow
        self.deadline = None
        self.done = []
        self.errors = []
        self.ticked = asyncio.Event()
        self.runner = runner(self, self.perform, self.errors.append)

    def tick(self, now):
        if now >= self.deadline:
            self.deadline = None
            self.ticked.set()
        return []

    def perform(self, effect):
        if effect == "bad":
            raise OSError("disk full")
        if effect == "ask again":
            self.run("asked")
        self.done.append(effect)

    def run(self, *effects):
        self.runner.run(lambda now: effects)


async def check_that_nothing_follows_a_failure(rig):
    rig.run("write", "bad", "send")
    rig.run("queued")
    await rig.runner.idle()
    rig.run("later")
    await rig.runner.idle()
    assert rig.done == ["write"]
    assert [type(error) for error in rig.errors] == [OSError]


@pytest.mark.parametrize("slow", [False, True])
async def test_nothing_is_done_after_an_effect_that_failed(slow):
    await check_that_nothing_follows_a_failure(Rig(slow))


async def test_that_check_catches_a_runner_that_carries_on():
    class Careless(EffectRunner):
        def _perform_all(self, effects):
            for effect in effects:
                try:
                    self._perform(effect)
                except OSError as error:
                    self._fail(error)

    with pytest.raises(AssertionError):
        await check_that_nothing_follows_a_failure(Rig(runner=Careless))


@pytest.mark.parametrize("slow", [False, True])
async def test_a_step_that_raises_ends_the_runner(slow):
    rig = Rig(slow)
    rig.runner.run(lambda now: 1 / 0)
    rig.run("later")
    await rig.runner.idle()
    assert (rig.done, [type(error) for error in rig.errors]) == ([], [ZeroDivisionError])


async def test_a_step_asked_for_by_an_effect_waits_for_the_rest_of_them():
    rig = Rig()
    rig.run("ask again", "second")
    assert rig.done == ["ask again", "second", "asked"]


async def test_a_slow_step_leaves_the_loop_free_and_is_not_overtaken():
    rig = Rig(slow=True)
    release = threading.Event()
    rig.runner.run(lambda now: [f"slow {release.wait(60)}"])
    rig.slow = False
    rig.run("quick")
    await asyncio.sleep(0)
    assert rig.done == []
    release.set()
    await rig.runner.idle()
    assert rig.done == ["slow True", "quick"]


@pytest.mark.parametrize("first", [0.001, 3600])
async def test_the_machine_is_woken_at_its_deadline_whichever_way_that_moves(first):
    rig = Rig()
    now = asyncio.get_running_loop().time()
    for deadline in (now + first, now + 0.02):
        rig.deadline = deadline
        rig.run()
    await asyncio.wait_for(rig.ticked.wait(), 60)
    assert rig.errors == []


def test_a_backlog_is_bounded_in_messages_and_in_bytes():
    backlog = Backlog(most_messages=2, most_bytes=10)
    assert [backlog.add(size) for size in (8, 3, 1, 1)] == [True, False, True, False]
    backlog.take(8)
    assert backlog.add(9)
