"""Terminals that cannot draw, Windows' odd ways, and output that no one takes."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fichead_net.cli import console, main
from fichead_net.cli.console import Mode
from fichead_net.lines import output
from tests.support.programs import COMMAND, PATIENCE, Screen, environment

GAME = str(Path(__file__).parents[1] / "fixtures" / "1" / "open.fichead")
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal or pipe")


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "is_terminal", lambda stream: True)
    monkeypatch.setattr("fichead_net.screen.toolkit.terminal.create_output", lambda: None)


@pytest.fixture
def chosen(monkeypatch):
    """What `fichead` sets out to do with the given arguments."""

    def stop(choice, mode, stay=False):
        raise SystemExit((choice, mode))

    def chosen(*arguments):
        monkeypatch.setattr(sys, "argv", ["fichead", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main.main()
        return stopped.value.code

    monkeypatch.setattr(main, "_attend", stop)
    monkeypatch.setattr(main, "_start_logging", lambda: None)
    monkeypatch.setattr(output, "prepare", lambda: None)
    return chosen


@pytest.mark.parametrize(
    "kind", ["dumb", "Unknown", "dumb-emacs-ansi", pytest.param("", marks=posix)]
)
def test_a_terminal_that_cannot_draw_gets_plain_mode(at_a_terminal, monkeypatch, kind):
    assert console.usable_mode() is Mode.SCREEN
    monkeypatch.setenv("TERM", kind)
    assert console.usable_mode() is Mode.PLAIN


def test_git_bash_gets_plain_mode(at_a_terminal, monkeypatch):
    def no_console():
        raise RuntimeError("Found xterm, while expecting a Windows console.")

    monkeypatch.setattr("fichead_net.screen.toolkit.terminal.create_output", no_console)
    assert console.usable_mode() is Mode.PLAIN


def test_plain_may_come_before_the_command(at_a_terminal, chosen):
    assert chosen("play")[1] is Mode.SCREEN
    assert chosen("--plain", "play")[1] is Mode.PLAIN


def test_windows_does_not_expand_a_password_or_a_name(chosen, monkeypatch):
    class Windows:
        name = "nt"
        environ = os.environ

    monkeypatch.setattr("click.core.os", Windows)
    joining, _ = chosen("join", "a", "--plain", "--password", "*", "--name", "~")
    assert (joining.password, joining.name) == ("*", "~")


def test_git_bash_is_written_to_in_utf_8(monkeypatch):
    pipe = io.BytesIO()
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, encoding="cp1252"))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    output.prepare()
    output.say("Mòrag ♠")
    assert pipe.getvalue().decode().strip() == "Mòrag ♠"


def test_git_bash_is_asked_for_a_password_without_getpass(chosen, monkeypatch, capsys):
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    monkeypatch.setattr("getpass.getpass", lambda *_: pytest.fail("it would hang"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("fàilte\r\n".encode())))
    assert chosen("join", "a", "--password")[0].password == "fàilte"
    assert "cannot hide" in capsys.readouterr().err


def test_ctrl_c_in_an_audit_is_no_verdict(chosen, monkeypatch):
    def interrupt(paths, progress):
        raise KeyboardInterrupt

    monkeypatch.setattr("fichead_net.cli.afterwards.audit_each", interrupt)
    assert chosen("audit", GAME) == 130


@posix
@pytest.mark.slow
def test_enter_pressed_while_it_starts_does_nothing(start):
    screen = start("me", kind=Screen).press("enter", "enter")
    screen.shows("Past games")
    screen.press("down", "enter").shows("Deal the cards")


def run_into(sink, home, *arguments):
    """With output that is a closed pipe, a full disk, or not there at all."""
    if sink == "full" and not Path("/dev/full").exists():
        pytest.skip("there is no /dev/full")
    reader, writer = os.pipe()
    os.close(reader)
    with Path("/dev/full").open("w") if sink == "full" else os.fdopen(os.dup(writer), "w") as out:
        os.close(writer)
        return subprocess.run(
            [*COMMAND, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=PATIENCE,
            env=environment(home),
            preexec_fn=(lambda: os.close(1)) if sink == "absent" else None,
        )


@posix
@pytest.mark.parametrize(
    ("sink", "arguments", "code"),
    [
        ("closed", ["audit", GAME], 2),
        ("full", ["audit", "--json", GAME], 2),
        ("absent", ["audit", GAME], 2),
        ("closed", ["play", "--help"], 2),
        ("full", [], 2),
        ("full", ["host", "--bind", "127.0.0.1", "--port", "0", "--json"], 3),
    ],
)
def test_output_that_does_not_arrive_is_no_success_and_no_verdict(home, sink, arguments, code):
    result = run_into(sink, home, *arguments)
    assert result.returncode == code
    said = [line.partition(":")[0] for line in result.stderr.splitlines()]
    assert said == ([] if sink == "closed" else ["Cannot write the output"])
