"""Run Fichead on Windows' own Python and wheels, under Wine, in network namespaces.

    sudo .venv/bin/python scripts/wine.py                  the games, then the tests
    sudo .venv/bin/python scripts/wine.py games            Windows with Linux, each as the host
    sudo .venv/bin/python scripts/wine.py tests [ARGS]     scripts/test, with pytest's arguments

Put --cache FOLDER first to keep the downloads there, and not in build/wine. It needs Linux on
x86-64, root, micromamba, and Debian's iproute2, wine, wine64 and binutils-mingw-w64-x86-64.

It works on a copy of the checkout, which scripts/run and scripts/test set up as they would on
Windows, though from wheels that were fetched beforehand. No packet leaves the namespaces.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from scripts import lan  # noqa: E402
from tests.support.programs import COMMAND, Program  # noqa: E402

PYTHON_VERSION = "3.11"
LINUX, WINDOWS = 0, 1  # which of the network's laptops each one is
TOOLS = ["ip", "wine", "wineserver", "micromamba", "x86_64-w64-mingw32-ld"]
# Wine 8 lacks a function that numpy calls on being imported.
NO_NUMPY = ["--ignore", "tests/api/test_notebooks.py"]
PATIENCE = 600  # seconds


def call(*command: object, cwd: Path | None = None) -> None:
    subprocess.run([str(word) for word in command], check=True, cwd=cwd)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """A Windows laptop with Python and a copy of the checkout, all kept in one folder."""

    def __init__(self, cache: Path) -> None:
        self._python = cache / "python"
        self._wheels = cache / "wheels"
        self._prefix = cache / "prefix"
        self._checkout = cache / "checkout"
        settings = {
            "WINEPREFIX": self._prefix,
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download them
            "WINEPATH": windows_path(self._python / "Library" / "bin"),  # OpenSSL is there
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(self._wheels),
            "LC_ALL": "C.UTF-8",
        }
        assignments = [f"{name}={value}" for name, value in settings.items()]
        self._inside = [*lan.inside(WINDOWS), "env", "-u", "PYTHONPATH", *assignments]

    def command(self) -> list[str]:
        """The game, in the environment that scripts/run has made."""
        python = self._checkout / ".venv" / "Scripts" / "python.exe"
        return [*self._inside, "wine", str(python), "-P", "-m", "fichead_net"]

    def run(self, name: str, *arguments: str) -> bool:
        """Whether `python scripts/NAME` succeeds."""
        script = windows_path(self._checkout / "scripts" / name)
        # Through pipes, since Windows' Python cannot use a Linux file as a standard stream.
        with subprocess.Popen(
            [*self._inside, "wine", self._python / "python.exe", script, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        ) as child:
            assert child.stdout
            while output := child.stdout.read(4096):
                print(output.decode(errors="replace"), end="", flush=True)
        return child.returncode == 0

    def install(self) -> None:
        if not (self._python / "python.exe").exists():
            create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
            call(*create, "-p", self._python, "-c", "conda-forge", f"python={PYTHON_VERSION}")
        self._fetch_wheels()
        self._copy_checkout()

    def boot(self) -> None:
        # Started apart from any program, so that Wine's services hold none of its pipes open.
        self._prefix.mkdir(exist_ok=True)
        call(*self._inside, "wineserver", "--persistent")
        call(*self._inside, "wine", "wineboot")
        self._add_missing_library()

    def shut_down(self) -> None:
        """This ends only the programs of our own prefix."""
        subprocess.run([*self._inside, "wineserver", "--kill"])

    def _fetch_wheels(self) -> None:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        wanted = [
            *project["build-system"]["requires"],
            *project["project"]["dependencies"],
            *project["project"]["optional-dependencies"]["test"],
            "editables",  # hatchling asks for it in an editable install
            "colorama",  # needed on Windows alone, and pip reads markers as Linux does
        ]
        fetched = self._wheels / "fetched.txt"
        if fetched.exists() and fetched.read_text().splitlines() == wanted:
            return
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", self._wheels]
        platform = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
        call(*download, *platform, "--only-binary", ":all:", "--disable-pip-version-check", *wanted)
        fetched.write_text("\n".join(wanted))

    def _copy_checkout(self) -> None:
        """Everything is copied afresh, but the copy's .venv is kept."""
        for path in self._checkout.glob("[!.]*"):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        ignored = shutil.ignore_patterns(
            ".*", "__pycache__", "build", "dist", "mutants", "node_modules", self._checkout.name
        )
        shutil.copytree(ROOT, self._checkout, ignore=ignored, dirs_exist_ok=True)

    def _add_missing_library(self) -> None:
        """Wine 8 lacks the library that Rust code gets random bytes from. Forward to its twin."""
        library = self._prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        if library.exists():
            return
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "exports.def").write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
            call("x86_64-w64-mingw32-as", "-o", "empty.o", os.devnull, cwd=folder)
            linker = ["x86_64-w64-mingw32-ld", "-shared", "-e", "0"]
            call(*linker, "-o", library, "empty.o", "exports.def", cwd=folder)


def game(windows: Windows, hosted_on: int, *terms: str) -> None:
    """Three players, of whom the second is on the other system and is killed in mid-game."""
    other = WINDOWS if hosted_on == LINUX else LINUX
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(laptop: int, name: str, *arguments: object, moves: int = 10_000) -> Program:
            home = folder / name
            env = {"FICHEAD_DISCOVERY": "off"}
            arguments = (*arguments, "--name", name, "--password", "sesame")
            if laptop == WINDOWS:
                command = ["env", f"FICHEAD_HOME={windows_path(home)}", *windows.command()]
            else:
                command = [*lan.inside(laptop), *COMMAND]
            program = Program(home, *arguments, moves=moves, command=command, env=env, cwd=ROOT)
            stack.callback(program.kill)
            return program

        host = start(hosted_on, "Mòrag", "host", "--players", 3, "--pace", 0, *terms)
        address = f"192.168.22.{hosted_on + 1}:{host.next('listening', PATIENCE)['port']}"
        third = start(other, "Sìne", "join", address)
        guest = start(other, "Iain", "join", address, moves=1)
        turn = guest.next("turn", PATIENCE, left_open=True)
        guest.kill()
        host.next("table", PATIENCE, away=["Iain"])
        guest = start(other, "Iain", "join", address, moves=0)
        is_same_hand = guest.next("turn", PATIENCE)["hand"] == turn["hand"]
        lan.check(is_same_hand, "a guest who was killed comes back to the same cards")
        guest.play_on(turn)
        players = [host, guest, third]
        lan.check([one.end(PATIENCE) for one in players] == [0, 0, 0], "the game is finished")
        lan.audit([one.home for one in players])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "wine")
    parser.add_argument("part", nargs="?", choices=["games", "tests"])
    parser.add_argument("pytest_arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if sys.platform != "linux" or os.geteuid() != 0 or not all(map(shutil.which, TOOLS)):
        sys.exit(__doc__)

    windows = Windows(options.cache.resolve())
    windows.install()
    with lan.network(), ExitStack() as stack:
        stack.callback(windows.shut_down)
        windows.boot()
        if options.part != "tests":
            lan.check(windows.run("run", "--version"), "scripts/run sets up and runs on Windows")
            print("An open deal, with a Linux host and Windows guests:", flush=True)
            game(windows, LINUX)
            print("A blind deal, with a Windows host and Linux guests:", flush=True)
            game(windows, WINDOWS, "--blind")
        if options.part != "games":
            passed = windows.run("test", *NO_NUMPY, "-n", "2", *options.pytest_arguments)
            lan.check(passed, "scripts/test passes on Windows")


if __name__ == "__main__":
    main()
