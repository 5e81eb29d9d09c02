"""Makes .venv for scripts/run and scripts/test, and mends it.

This runs on whatever `python3` is, back to 3.6, with the standard library alone. It looks for a
newer Python to make the environment with. It leaves standard output, and any piped input, to the
program that follows.

Set-up may be killed at any moment, so nothing depends on its tidying up. The lock is the
operating system's, and dies with its holder. A marker stands in .venv for as long as that is
being changed, and an environment that is found with the marker is made again from nothing.
"""

import errno
import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = VENV / "set-up.lock"
UNFINISHED = VENV / "setting-up"
OLDEST_PYTHON = (3, 11)


class SetUpError(Exception):
    """The message is for the user."""


class StepError(Exception):
    """A command failed by itself, rather than being killed. The message is its last words."""


def prepare(extra: str = "") -> None:
    """Return once .venv holds the game and the packages of `extra`, or exit saying why not."""
    try:
        if _is_ready(extra):
            return
        _say("Setting up. This is needed only once, and takes a minute.")
        with _locked() as lock:
            if not _is_ready(extra):  # another window may have done it meanwhile
                _set_up(extra, lock)
    except KeyboardInterrupt:
        _say("\nSet-up was stopped. It starts again the next time.")
        sys.exit(130)
    except SetUpError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"Set-up failed: {error}\nClose any other Fichead window, "
            f"and check that {ROOT} can be written to and that its disk has room."
        )
    _forget_typing()


def run(*arguments: str) -> "NoReturn":
    """Become the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # On Windows, exec would hand the console back to the shell while the game still runs.
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):  # the child has had it too
            sys.exit(child.wait())


def _is_ready(extra: str) -> bool:
    stamp = _stamp(extra)
    is_installed = stamp.is_file() and stamp.read_bytes() == _wanted()
    return is_installed and _is_sound()


def _stamp(extra: str) -> Path:
    return VENV / f"installed-{extra or 'game'}"


def _wanted() -> bytes:
    """What a stamp holds. It changes when the checkout is moved, or its packages may differ."""
    project = (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(bytes(ROOT) + project).hexdigest().encode()


def _is_sound() -> bool:
    """Whether .venv was finished, and its Python still runs and is the one that it was made for."""
    settings = VENV / "pyvenv.cfg"
    if UNFINISHED.exists() or not settings.is_file():
        return False
    made_for = re.search(rb"(?m)^version\w* = (\d+)\.(\d+)", settings.read_bytes())
    if made_for is None:
        return False
    version = tuple(map(int, made_for.groups()))
    return version >= OLDEST_PYTHON and version == _version_of([str(PYTHON)])


def _version_of(python: "list[str]") -> "tuple[int, ...]":
    """Such as (3, 11). It is empty for a Python that does not run."""
    question = "import sys; print(*sys.version_info[:2])"
    try:
        answer = subprocess.check_output(
            [*python, "-I", "-S", "-c", question],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return tuple(map(int, answer.split()))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return ()


def _set_up(extra: str, lock: int) -> None:
    is_worth_keeping = _is_sound() and any(PYTHON.parent.glob("pip*"))
    UNFINISHED.mkdir(exist_ok=True)
    if not is_worth_keeping:
        _make_environment(lock)
    # --prefer-binary: an older release that is ready built beats one that needs a compiler.
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--prefer-binary"]
    target = f".[{extra}]" if extra else "."
    try:
        _step("Fetching the packages", [*pip, "--disable-pip-version-check", "-e", target], lock)
    except StepError as error:
        UNFINISHED.rmdir()  # pip undoes what it could not finish, so what worked before still does
        raise SetUpError(f"{error}\n{why_no_packages(str(error))}") from None
    for installed in {"", extra}:
        _stamp(installed).write_bytes(_wanted())
    UNFINISHED.rmdir()


def why_no_packages(pips_words: str) -> str:
    if re.search(r"(?i)failed (to build|building wheel)|failed-wheel-build", pips_words):
        return (
            "Set-up could not build a package that has no ready-made copy for this computer. "
            "Use a 64-bit Python, or install a C compiler, then try again."
        )
    return (
        "Set-up could not fetch the packages. "
        "Check that you are online and that the disk has room, then try again."
    )


def _make_environment(lock: int) -> None:
    trouble = (
        f"Fichead needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        f"{_how_to_get_python()}\nThen try again in a new terminal."
    )
    for command, advice in _environment_makers():
        _empty_environment()
        try:
            _step("Making .venv", [*command, str(VENV)], lock)
            return
        except StepError as error:
            trouble = f"{error}\nSet-up could not make {VENV}.\n{advice}"
    raise SetUpError(trouble)


def _environment_makers() -> "Iterator[tuple[list[str], str]]":
    """Commands that make an environment, best first, each with advice for when it fails."""
    advice = _how_to_get_python()
    if sys.platform == "linux":
        advice = "Debian and Ubuntu need: sudo apt install python3-venv"
    for python in _pythons():
        if _version_of(python) >= OLDEST_PYTHON:
            yield [*python, "-I", "-m", "venv"], advice
    uv = shutil.which("uv")  # last, since it may download a whole Python
    if uv:
        command = [uv, "venv", "--seed", "--allow-existing", "--python", ">=3.11"]
        yield command, "Check that you are online, so that uv can fetch Python, then try again."


def _how_to_get_python() -> str:
    if sys.platform == "darwin":
        return "Get it from python.org, or with: brew install python"
    if sys.platform == "win32":
        return "Get it from python.org, or with: winget install Python.Python.3.13"
    return "Get it, or uv, from your package manager. If that has neither: pip install --user uv"


def _pythons() -> "Iterator[list[str]]":
    """This Python, then each one on the path. None is inside .venv, which is about to go."""
    found = [Path(sys.executable)]
    for folder in filter(os.path.isabs, os.get_exec_path()):
        with suppress(OSError):
            named = Path(folder).glob("python*")
            found += sorted(
                path for path in named if re.fullmatch(r"python(3(\.\d+)?)?(\.exe)?", path.name)
            )
    seen = set()
    for path in found:
        real = Path(os.path.realpath(path))
        if real not in seen and VENV not in real.parents:
            seen.add(real)
            yield [str(real if VENV in path.parents else path)]
    launcher = shutil.which("py")
    if launcher:
        yield [launcher, "-3"]


def _empty_environment() -> None:
    for path in set(VENV.iterdir()) - {LOCK, UNFINISHED}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def _step(title: str, command: "list[str]", lock: int) -> None:
    """Run a command, showing a dot a second. Its own words are shown only if it fails."""
    _say(f"  {title}", end="")
    child = subprocess.Popen(
        command,
        cwd=str(ROOT),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # If only this process is killed, the next set-up must not work under the child's feet.
        pass_fds=() if os.name == "nt" else (lock,),
    )
    output = None
    while output is None:
        _say(".", end="")
        with suppress(subprocess.TimeoutExpired):
            output, _ = child.communicate(timeout=1)
    _say("")
    if child.returncode < 0:
        raise SetUpError("Set-up was killed. It starts again the next time.")
    if child.returncode:
        lines = output.decode(errors="replace").strip().splitlines()
        raise StepError("\n".join(f"    {line}" for line in lines[-8:]))


@contextmanager
def _locked() -> "Iterator[int]":
    """Two terminals are often started together."""
    if not VENV.is_dir() and os.path.lexists(VENV):  # a stray file, or a link to nowhere
        VENV.unlink()
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as file:
        if not _try_lock(file.fileno()):
            _say("  Waiting for the set-up in another window", end="")
            while not _try_lock(file.fileno()):
                _say(".", end="")
                time.sleep(1)
            _say("")
        yield file.fileno()


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network disks have no locks, and there it is best to go ahead without one.
        return error.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
    return True


def _forget_typing() -> None:
    """Keys that were pressed during the wait were not meant for the start screen."""
    if not os.isatty(0):
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)


def _say(words: str, end: str = "\n") -> None:
    if sys.stderr:
        with suppress(OSError):  # set-up is still worth finishing if no one is watching
            print(words, end=end, file=sys.stderr, flush=True)
