"""Real `fichead` processes, driven as a program or a person would drive them."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pexpect
import pyte
import pytest

COMMAND = [sys.executable, "-m", "fichead_net"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0", "--pace", "0"]
PATIENCE = 60  # seconds; only a failing test waits this long


def environment(home, **more):
    return {**os.environ, "FICHEAD_HOME": str(home), "PYTHONUTF8": "1", **more}


def fichead(*arguments, typed="", env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        env=environment(os.environ["FICHEAD_HOME"], **(env or {})),
        **options,
    )


class Program:
    """With `moves`, it makes only that many by itself."""

    def __init__(
        self, home, *arguments, moves=10_000, prefix=(), command=COMMAND, env=None, **options
    ):
        self.home, self.moves, self.events = Path(home), moves, []
        self._changed, self._read_to, self._closed = threading.Condition(), 0, False
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, arguments), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=environment(home, **(env or {})),
            **options,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            event = json.loads(line)
            if event["event"] == "turn":
                event["left_open"] = not self.moves
                if self.moves:
                    self.moves -= 1
                    self.answer(event)
            with self._changed:
                self.events.append(event)
                self._changed.notify_all()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def answer(self, turn):
        self.send(" ".join(turn["legal"][-1] if turn["phase"] == "play" else turn["hand"][:1]))

    def play_on(self, turn):
        self.moves = 10_000
        self.answer(turn)

    def send(self, line):
        try:
            self.process.stdin.write(line + "\n")
            self.process.stdin.flush()
        except OSError:
            pass  # it has been killed

    def next(self, kind, patience=PATIENCE, **fields):
        """The first such event after the last one that was waited for."""
        return self.next_of(kind, patience=patience, **fields)

    def next_of(self, *kinds, patience=PATIENCE, **fields):
        def is_wanted(event):
            return event["event"] in kinds and fields.items() <= event.items()

        def find():
            later = range(self._read_to, len(self.events))
            return next((at + 1 for at in later if is_wanted(self.events[at])), None)

        with self._changed:
            self._changed.wait_for(lambda: find() or self._closed, patience)
            found = find()
            assert found, f"no {kinds} {fields}; last: {self.events[-3:]}"
        self._read_to = found
        return self.events[found - 1]

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def end(self, patience=PATIENCE):
        code = self.process.wait(patience)
        self._reader.join()
        self.errors = self.process.stderr.read()
        assert "Traceback" not in self.errors
        return code

    def transcript(self):
        assert self.end() == 0
        assert self.events[-1]["event"] == "game_over"
        return Path(self.events[-1]["transcript"])

    def kill(self):
        self.process.kill()
        self.process.wait()

    close = kill


class Screen:
    """On a pseudo-terminal, read back through a terminal emulator."""

    def __init__(
        self,
        home,
        *arguments,
        size=(80, 24),
        prefix=(),
        command=COMMAND,
        env=None,
        emulator=None,
        cwd=None,
    ):
        self.home, self.screen = Path(home), emulator or pyte.Screen(*size)
        self._stream, self.raw = pyte.ByteStream(self.screen), b""
        program, *rest = [*prefix, *command, *map(str, arguments)]
        env = environment(home, **{"TERM": "xterm-256color", **(env or {})})
        self.child = pexpect.spawn(program, rest, env=env, cwd=cwd, dimensions=size[::-1])
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    def read(self, timeout):
        """False once the program has ended."""
        try:
            while True:
                data = self.child.read_nonblocking(65536, timeout)
                self.feed(data)
                timeout = 0.01  # the rest of a redraw
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not (found := condition()):
            alive = self.read(0.5)
            assert condition() or (alive and time.monotonic() < end), f"it shows:\n{self.text}"
        return found

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def press(self, *keys):
        named = {"enter": "\r", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "tab": "\t"}
        named |= {"left": "\x1b[D", "esc": "\x1b", "ctrl-c": "\x03"}
        self.child.send("".join(named.get(key, key) for key in keys))
        return self

    def click(self, column, row):
        self.child.send(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.child.setwinsize(rows, columns)

    def end(self):
        self.until(lambda: not self.read(0.5))
        self.child.close()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus

    def kill(self):
        self.child.close(force=True)


def play_out(screens, patience=PATIENCE):
    """Keep every card and play low, on each screen, until all show the standings."""
    end, answered = time.monotonic() + patience, {}
    while not all("game over" in screen.text for screen in screens):
        assert time.monotonic() < end, "\n".join(screen.text for screen in screens)
        for screen in screens:
            assert screen.read(0.01), screen.text
            asked = re.search(
                "Your (turn: swap|turn|lead)|not your turn|exchange is over|is the exchange",
                text := screen.text,
            )
            if asked and answered.get(screen) != text:
                answered[screen] = text
                screen.press(
                    "keep" if asked[1] == "turn: swap" or asked[0] == "is the exchange" else "low",
                    "enter",
                )


OPEN_AND_BLIND = ["open", pytest.param("blind", marks=pytest.mark.slow)]
