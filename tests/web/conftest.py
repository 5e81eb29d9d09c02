import pytest

from tests.support.doors import evening, nothing_is_logged_as_an_error  # noqa: F401
from tests.support.programs import LOOPBACK


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    from tests.support.browsers import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def handset(browser):
    from tests.support.browsers import Handset

    opened = []

    def handset(url, *arguments, **options):
        opened.append(Handset(browser, url, *arguments, **options))
        return opened[-1]

    yield handset
    for one in opened:
        one.context.close()
        assert not one.errors


@pytest.fixture
def table(start):
    """Starts a host's program that takes phones."""

    def table(*options):
        phones = [*LOOPBACK, "--phones", "--phone-port", 0]
        host = start("host", "host", *phones, "--name", "Ann", "--stay", *options)
        host.listening = host.next("listening")
        host.url = host.listening["phone_url"]
        return host

    return table


@pytest.fixture
def on_turn(table, handset):
    host = table("--players", 2, "--open")
    bob = handset(host.url).sit("Bob")
    bob.has_turn()
    return host, bob
