"""The one channel that a guest may open: text each way, and the size of their window."""

import asyncio
import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import asyncssh
from prompt_toolkit.data_structures import Size

from fichead_net.lines.output import can_draw
from fichead_net.seat.view import Exit, Stopped
from fichead_net.ssh import limits
from fichead_net.ssh.meter import TrafficMeter
from fichead_net.text import wrapped

ONLY_THE_GAME = Stopped(
    Exit.USAGE, "This is a Fichead table, and runs no commands. Leave out all after the address."
)
USUAL_SIZE = Size(rows=24, columns=80)

_SETTINGS = ("LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR")  # all that is read of a guest's environment
# Python also has codecs that are no terminal's, such as rot13 and unicode_escape.
_CHARACTER_SET = re.compile(r"utf-8$|ascii|iso8859|cp\d|koi8|euc_|gb|big5|shift_jis")


def encoding_of(environment: Mapping[str, str]) -> str:
    """The guest's encoding: UTF-8, unless their locale says otherwise. Windows' ssh sends none.

    >>> [encoding_of({"LANG": lang}) for lang in ("", "gd_GB", "C", "de_DE.ISO-8859-15@euro")]
    ['utf-8', 'utf-8', 'ascii', 'iso8859-15']
    """
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
    if locale in ("C", "POSIX"):
        return "ascii"
    if named := re.search(r"\.([\w-]{1,20})", locale or "", re.ASCII):
        with suppress(LookupError):
            name = codecs.lookup(named[1]).name
            if _CHARACTER_SET.match(name):
                return name
    return "utf-8"


class SshSession(asyncssh.SSHServerSession[bytes]):
    """A guest's channel. A request for a shell means the game, and subsystems stay refused.

    What the guest types waits in `typed`, for a front end to take at its own pace.
    """

    _channel: asyncssh.SSHServerChannel[bytes]
    _decoder: codecs.IncrementalDecoder

    def __init__(self, meter: TrafficMeter, started: "asyncio.Future[SshSession]") -> None:
        self._meter = meter
        self._started = started
        self._command_given = False
        self.address = meter.address
        self.login = ""
        self.environment: dict[str, str] = {}
        self.encoding = "utf-8"
        self.size: Size | None = None  # None if there is no terminal that can be drawn on
        self.is_teletype = False  # a dumb terminal, which gets plain mode and needs its keys echoed
        self.typed = ""
        self.has_typed_all = False
        self.on_input: Callable[[], None] = lambda: None  # also called for a change of size
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    # For the front ends.

    def window(self) -> Size:
        return self.size or USUAL_SIZE

    def write(self, text: str) -> None:
        """Send text, never waiting or failing. A guest who reads too little is cut off."""
        self._send(text.replace("\n", "\r\n") if self.is_teletype else text, None)

    def flush(self) -> None:
        """Do nothing, as nothing is held back."""

    def pause_input(self) -> None:
        self._channel.pause_reading()

    def resume_input(self) -> None:
        self._channel.resume_reading()

    def finish(self, stopped: Stopped, closing: Sequence[str] = ()) -> None:
        """Give the last lines, and have ssh exit with the code that `fichead join` would have."""
        ending = "\r\n" if self.size or self.is_teletype else "\n"
        if stopped.reason:
            is_error = stopped.exit is not Exit.DONE
            self._send(stopped.reason + ending, asyncssh.EXTENDED_DATA_STDERR if is_error else None)
        for line in wrapped(closing, self.size.columns) if self.size else closing:
            self._send(line + ending, None)
        self._channel.exit(stopped.exit)

    def _send(self, text: str, stream: int | None) -> None:
        if self._channel.is_closing():
            return
        data = text.encode(self.encoding, "replace")
        if self._meter.expect(len(data), self._channel.get_write_buffer_size()):
            self._channel.write(data, stream)

    # From asyncssh.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self.login = chan.get_extra_info("username")

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.environment["TERM"] = term_type[:100]
        self.is_teletype = not can_draw(term_type)
        self.size = None if self.is_teletype else _bounded(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.size:
            self.size = _bounded(width, height)
            self.on_input()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Take a command without looking at it, so as to say why it will not be run."""
        self._command_given = True
        return True

    def session_started(self) -> None:
        sent = self._channel.get_environment_bytes()
        for name in _SETTINGS:
            self.environment[name] = sent.get(name.encode(), b"")[:100].decode("ascii", "replace")
        self.encoding = encoding_of(self.environment)
        self._decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        if self._command_given:
            self.finish(ONLY_THE_GAME)
        if not self._started.done():
            self._started.set_result(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.typed += self._decoder.decode(data)
        if len(self.typed) > limits.MAX_TYPED_AHEAD:
            self.pause_input()
        self.on_input()

    def eof_received(self) -> bool:
        """Note the end of input, but stay open: a script's game goes on after its last line."""
        self.has_typed_all = True
        self.on_input()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)
        self._started.cancel()

    @property
    def is_open(self) -> bool:
        return not self._channel.is_closing()


def _bounded(columns: int, rows: int) -> Size:
    """A window's size within the limits. Zero means that the guest's ssh does not know.

    >>> _bounded(0, 0), _bounded(2**31, 30)
    (Size(rows=24, columns=80), Size(rows=30, columns=200))
    """
    return Size(
        rows=min(rows or USUAL_SIZE.rows, limits.MAX_ROWS),
        columns=min(columns or USUAL_SIZE.columns, limits.MAX_COLUMNS),
    )
