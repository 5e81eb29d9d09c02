"""Fixtures for the tests of the ways in for the host's guests."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.support.evening import Evening


@pytest.fixture
async def evening(home):
    """Opens a table with SSH guests on, unless told otherwise, in this process and on loopback."""
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: errors.append(context))
    async with AsyncExitStack() as stack:

        async def evening(**choices):
            opened = Evening(home)
            stack.push_async_callback(opened.close)
            await opened.open(**choices)
            return opened

        yield evening
    assert not errors


@pytest.fixture(autouse=True)
def nothing_is_logged_as_an_error(caplog):
    """A fault on the guests' thread goes only to the log."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
