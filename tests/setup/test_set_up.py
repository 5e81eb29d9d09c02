"""scripts/run, in a scratch checkout whose stand-in for the game installs with no network.

The tests that make a real environment take some seconds each: scripts/test -m slow
"""

import ast
import importlib.util
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pexpect
import pytest
from packaging.requirements import Requirement

from fichead_net import __version__
from scripts.environment import why_no_packages
from tests.support.programs import PATIENCE

ROOT = Path(__file__).parents[2]
REAL_PYTHON = os.path.realpath(sys._base_executable)
posix = pytest.mark.skipif(os.name != "posix", reason="needs shell scripts or POSIX signals")
slow = pytest.mark.slow

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""

BACKEND = """
import os, pathlib, time, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if pathlib.Path("offline").exists():
        raise SystemExit("no route to the index")
    for _ in range(6000):
        if pathlib.Path("stalled").exists():
            time.sleep(0.01)
    name = "game-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(wheel_directory, name), "w") as wheel:
        wheel.writestr("game.pth", os.getcwd())
        about = "Metadata-Version: 2.1\\nName: game\\nVersion: 1\\n"
        wheel.writestr("game-1.dist-info/METADATA", about)
        wheel.writestr("game-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("game-1.dist-info/RECORD", "")
    return name
"""

GAME = """
import random, sys
print("playing", *sys.argv[1:], flush=True)
print("read", repr(sys.stdin.readline()))
sys.exit(7)
"""

PYTHON_WITHOUT_VENV = """
case "$*" in *venv*) echo ensurepip is not available; exit 1;; esac
echo 3 12
"""


class Checkout:
    def __init__(self, folder):
        self.root = folder / "my games"
        self.venv = self.root / ".venv"
        self.path = folder / "bin"  # all that is on the path of an old laptop
        self.path.mkdir()
        (self.root / "scripts").mkdir(parents=True)
        (self.root / "fichead_net").mkdir()
        for name in ("run", "environment.py"):
            shutil.copy(ROOT / "scripts" / name, self.root / "scripts")
        (self.root / "pyproject.toml").write_text(PROJECT)
        (self.root / "backend.py").write_text(BACKEND)
        (self.root / "fichead_net" / "__main__.py").write_text(GAME)

    @property
    def command(self):
        return [sys.executable, str(self.root / "scripts" / "run")]

    def start(self, *arguments, command=None, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([*(command or self.command), *arguments], **pipes, **options)

    def start_and_stall(self):
        """Return once set-up is in the middle of installing, where it stays until `go_on`."""
        (self.root / "stalled").touch()
        process = self.start(start_new_session=True)
        wait_for(process, b"Fetching the packages..")  # and it is showing that it works
        return process

    def go_on(self):
        (self.root / "stalled").unlink()

    def run(self, *arguments, typed=b"", **options):
        return finish(self.start(*arguments, **options), typed)

    def run_on_old_python(self, platform=sys.platform):
        old = self.add_program("python3", "echo 3 9")
        pretend = (
            "import pathlib, runpy, shutil, subprocess, sys;"
            f"sys.executable = {str(old)!r}; sys.version = '3.9.6'; sys.platform = {platform!r};"
            f"sys.path[0] = {str(self.root / 'scripts')!r}; runpy.run_path({self.command[1]!r})"
        )
        env = {**os.environ, "PATH": str(self.path)}
        return self.run(command=[sys.executable, "-c", pretend], env=env)

    def add_program(self, name, script):
        return write_program(self.path / name, script)

    def load_environment(self):
        path = self.root / "scripts" / "environment.py"
        spec = importlib.util.spec_from_file_location("environment", path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


def write_program(path, script):
    path.unlink(missing_ok=True)  # it may be a link to a real Python
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def wait_for(process, words):
    give_up = threading.Timer(PATIENCE, process.kill)
    give_up.start()
    said = b""
    while words not in said and (more := os.read(process.stderr.fileno(), 1024)):
        said += more
    give_up.cancel()
    assert words in said


def finish(process, typed=b""):
    out, errors = process.communicate(typed, timeout=3 * PATIENCE)
    assert b"Traceback" not in errors
    return subprocess.CompletedProcess([], process.returncode, out.decode(), errors.decode())


def played(result):
    assert (result.returncode, result.stdout[:7]) == (7, "playing"), result.stderr
    return result


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Checkout(tmp_path)


@pytest.mark.parametrize("name", ["run", "test", "environment.py"])
def test_set_up_is_written_in_a_python_that_old_laptops_can_read(name):
    tree = ast.parse((ROOT / "scripts" / name).read_bytes(), feature_version=(3, 6))
    # An annotation such as list[str] or A | B parses there, but raises unless it is quoted.
    for node in ast.walk(tree):
        for annotation in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            assert not isinstance(annotation, ast.Subscript | ast.BinOp)


@posix
@pytest.mark.parametrize(
    ("platform", "words"), [("darwin", "brew install python"), ("linux", "your package manager")]
)
def test_with_only_an_old_python_it_says_what_to_install(checkout, platform, words):
    result = checkout.run_on_old_python(platform)
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs Python 3.11 or later, and this is 3.9.6" in result.stderr
    assert words in result.stderr


def test_on_windows_it_says_what_to_install_there(checkout, monkeypatch):
    environment = checkout.load_environment()
    monkeypatch.setattr(environment, "_environment_makers", list)
    with monkeypatch.context() as patch, pytest.raises(environment.SetUpError, match="winget"):
        patch.setattr(sys, "platform", "win32")
        environment._make_environment(0)


@posix
@slow
def test_an_old_python_finds_a_newer_one_that_can_make_an_environment(checkout):
    checkout.add_program("python3.12", PYTHON_WITHOUT_VENV)
    (checkout.path / "python3.13").symlink_to(REAL_PYTHON)
    played(checkout.run_on_old_python())


@posix
@slow
def test_an_old_python_turns_to_uv(checkout):
    venv = shlex.join([REAL_PYTHON, "-m", "venv"])
    checkout.add_program("uv", f'for last; do :; done; [ "$1" = venv ] && exec {venv} "$last"')
    played(checkout.run_on_old_python())


@posix
def test_a_python_that_cannot_make_an_environment_says_what_it_lacks(checkout):
    checkout.add_program("python3.12", PYTHON_WITHOUT_VENV)
    errors = checkout.run_on_old_python("linux").stderr
    assert "ensurepip is not available" in errors
    assert "sudo apt install python3-venv" in errors


@slow
def test_set_up_happens_once_and_leaves_the_streams_and_the_exit_code_to_the_game(checkout):
    first = played(checkout.run("--plain", "two words", typed=b"8 9\n"))
    assert first.stdout.splitlines() == ["playing --plain two words", r"read '8 9\n'"]
    assert "Setting up" in first.stderr
    assert played(checkout.run()).stderr == ""


@slow
def test_nothing_is_imported_from_the_current_folder(checkout, tmp_path):
    for name in ("random", "fichead_net", "pip", "venv"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('my homework')")
    played(checkout.run(cwd=tmp_path))


@posix
@slow
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_set_up_that_was_killed_starts_again_at_once(checkout, name):
    first = checkout.start_and_stall()
    os.killpg(first.pid, getattr(signal, name))
    finish(first)
    half_written = checkout.venv / "lib" / "half-written"
    half_written.touch()
    checkout.go_on()
    played(checkout.run())
    assert not half_written.exists()


def test_the_lock_dies_with_its_holder(checkout):
    hold = "import environment\nwith environment._locked(): print('held', flush=True); input()"
    holder = checkout.start(command=[REAL_PYTHON, "-c", hold], cwd=checkout.root / "scripts")
    assert holder.stdout.readline().strip() == b"held"
    waiter = checkout.start(command=[REAL_PYTHON, "-c", hold], cwd=checkout.root / "scripts")
    wait_for(waiter, b"Waiting for the set-up in another window")
    holder.kill()
    finish(holder)
    assert finish(waiter, b"\n").stdout.strip() == "held"


@slow
def test_two_windows_that_start_together_set_up_once(checkout):
    first = checkout.start_and_stall()
    second = checkout.start()
    wait_for(second, b"Waiting for the set-up in another window")
    checkout.go_on()
    played(finish(first))
    assert "Fetching" not in played(finish(second)).stderr


@posix
@slow
def test_it_sets_up_again_when_its_python_is_removed_or_upgraded(checkout):
    python = checkout.venv / "bin" / "python"
    played(checkout.run())

    python.unlink()
    python.symlink_to(checkout.path / "uninstalled")
    assert "Making .venv" in played(checkout.run()).stderr

    write_program(python, "echo 3 99")
    assert "Making .venv" in played(checkout.run()).stderr


@slow
def test_being_offline_is_explained_and_loses_nothing(checkout):
    played(checkout.run())
    (checkout.root / "offline").touch()
    (checkout.root / "pyproject.toml").write_text(PROJECT + "# a later version")
    result = checkout.run()
    assert (result.returncode, result.stdout) == (1, "")
    assert "Check that you are online" in result.stderr

    (checkout.root / "pyproject.toml").write_text(PROJECT)
    assert played(checkout.run()).stderr == ""


@posix
@slow
def test_keys_that_are_pressed_during_set_up_do_not_reach_the_game(checkout):
    (checkout.root / "stalled").touch()
    program, *arguments = checkout.command
    with pexpect.spawn(program, arguments, timeout=PATIENCE) as terminal:
        terminal.expect_exact("Fetching the packages")
        terminal.send("\rare we there yet\r")
        terminal.expect_exact("are we there yet")
        checkout.go_on()
        terminal.expect_exact("playing")
        terminal.send("meant\r")
        terminal.expect(r"read (.*)\r")
        assert terminal.match[1] == rb"'meant\n'"


@pytest.mark.parametrize(
    ("system", "machine", "may_be_new"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel(system, machine, may_be_new):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    laptop = {"sys_platform": system, "platform_machine": machine}
    bounds = [
        wanted.specifier
        for wanted in map(Requirement, project["dependencies"])
        if wanted.name == "cryptography" and (not wanted.marker or wanted.marker.evaluate(laptop))
    ]
    assert all("48.0.1" in bound for bound in bounds)
    assert all("49.0.0" in bound for bound in bounds) == may_be_new


def test_the_docs_name_the_wheel_that_is_built():
    page = (ROOT / "docs" / "installing.md").read_text(encoding="utf-8")
    assert set(re.findall(r"fichead-(\S+)-py3-none-any\.whl", page)) == {__version__}


@pytest.mark.parametrize(
    ("pips_words", "advice"),
    [
        ("ERROR: Failed to build installable wheels for some projects (PyNaCl)", "64-bit Python"),
        ("ERROR: No matching distribution found for msgspec", "online"),
    ],
)
def test_a_package_that_cannot_be_built_is_not_blamed_on_the_network(pips_words, advice):
    assert advice in why_no_packages(pips_words)
