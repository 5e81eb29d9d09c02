import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

collect_ignore = ["support/browsers.py"]  # it needs Playwright, which most runs lack

if os.name == "posix":
    # A shell's background job ignores these, and so would every program that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all the tests and their imports


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder, or sends a packet beyond loopback."""
    monkeypatch.setenv("FICHEAD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FICHEAD_DISCOVERY", "off")
    monkeypatch.setenv("BROWSER", "true")  # so a party opens none
    for name in ("NO_COLOR", "MSYSTEM", "FICHEAD_DEBUG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def start(tmp_path):
    """Starts a Program or a Screen in a data folder of its own name, and ends it afterwards."""
    from tests.support.programs import Program

    started = []

    def start(folder, *arguments, kind=Program, **options):
        started.append(kind(tmp_path / folder, *arguments, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
