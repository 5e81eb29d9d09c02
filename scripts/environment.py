"""Makes .venv for scripts/run and scripts/test. Standard library only, and silent on stdout."""

import hashlib
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STALE = 300  # seconds, after which another window's set-up is taken to have died


def prepare(extra: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - older Pythons must get this far
        sys.exit(f"Fichead needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{extra or 'game'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()

    def ready() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted

    if ready():
        return
    print("Setting up. This is needed only once, and takes a minute.", file=sys.stderr)
    try:
        lock = _take_lock()
        try:
            if not ready():
                _install(extra)
                stamp.write_text(wanted)
        finally:
            lock.rmdir()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Set-up failed: {error}\nCheck that you are online and can write to {ROOT}. "
            "Debian and Ubuntu also need: sudo apt install python3-venv"
        )


def _take_lock() -> Path:
    """Two terminals are often started together."""
    lock = VENV / "setting-up"
    while True:
        try:
            lock.mkdir(parents=True)
            return lock
        except FileExistsError:
            time.sleep(0.5)
            if lock.exists() and time.time() - lock.stat().st_mtime > STALE:
                return lock


def _install(extra: str) -> None:
    def call(*command: object) -> None:
        words = [str(word) for word in command]
        subprocess.run(words, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT)

    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        call(sys.executable, "-m", "venv", VENV)
    target = f".[{extra}]" if extra else "."
    call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)


def run(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # the child has had it too
