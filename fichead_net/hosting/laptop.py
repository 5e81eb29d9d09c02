"""What a table asks of the computer that it runs on: to stay awake, and to open a browser."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

_OPEN = "import sys, webbrowser; webbrowser.open(sys.stdin.read())"


class StayingAwake:
    """Keeps the computer from going to sleep until `stop`, if its system allows that."""

    def __init__(self) -> None:
        self._stop = threading.Event()
        # A thread of its own, since asking can be slow, and Windows ties the request to a thread.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        from wakepy import keep  # slow to import

        with keep.running(on_fail="pass"):
            self._stop.wait()


def open_in_browser(address: str) -> None:
    """Open a page on this computer's desktop. With no desktop, nothing happens.

    It is done by another process, with no terminal: a browser may print over our screen, and
    Python would otherwise fall back on a text browser in the terminal.
    """

    def run() -> None:
        with suppress(OSError):
            subprocess.run(
                [sys.executable, "-I", "-c", _OPEN],
                input=address.encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={name: value for name, value in os.environ.items() if name != "TERM"},
                start_new_session=True,  # or Ctrl-C would close the browser too
            )

    threading.Thread(target=run, daemon=True).start()
