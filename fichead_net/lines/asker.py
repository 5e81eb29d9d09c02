"""Plain mode, as the flows use it: a form is a numbered list, or one question."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.career.tally import Tally
from fichead_net.lines import output, study
from fichead_net.lines.front import LineFront
from fichead_net.lines.input import (
    LineSource,
    ask_secret,
    is_a_person_typing,
    is_terminal,
    next_line,
    standard_input,
)
from fichead_net.lines.meter import SpokenProgress
from fichead_net.lines.plain import PlainVoice
from fichead_net.options import PACE
from fichead_net.progress import Cancelled, Progress
from fichead_net.reports import explanations
from fichead_net.seat.view import Stopped
from fichead_net.text import as_text
from fichead_net.ui.coaching import record, replay
from fichead_net.ui.coaching.study import Attempt, Study
from fichead_net.ui.flows import coaching
from fichead_net.ui.forms import BACK, Back, Form, Quit, Refusal, Row, Start, Text
from fichead_net.ui.keyboard_layouts import narrowed
from fichead_net.ui.solo import SoloHand

T = TypeVar("T")

TIME_TO_LOOK = 2.0  # seconds, for rows that appear with time
WIDTH = 79
GOING_BACK = ("back", "b", "0")
QUITTING = ("quit", "q", "exit")


class LineAsker:
    """A Presenter that says whole lines and reads them. Its methods raise OutputError."""

    def __init__(
        self, voice: PlainVoice, source: LineSource | None = None, *, stay: bool = False
    ) -> None:
        """With no `source`, it reads standard input."""
        self._voice = voice
        self._source = source or standard_input()
        self._stay = stay
        self._has_terminal = source is None and is_terminal(sys.stdin)
        self._is_person = source is None and is_a_person_typing()
        self.pace = PACE if self._is_person else 0

    async def ask(self, form: Form[T | Back]) -> T | None:
        if form.ticking:
            await asyncio.sleep(TIME_TO_LOOK)
        outcome: T | Back | None = None
        while outcome is None:
            try:
                outcome = await self._ask_once(form)
            except Refusal as refusal:
                form.problem = str(refusal)
        return None if isinstance(outcome, Back) else outcome

    async def attend(self, start: Start) -> Stopped:
        front = LineFront(
            self._voice, self._source, self._review, stay=self._stay, asks=self._has_terminal
        )
        return await front.run(start)

    async def read(self, heading: str, text: Callable[[int], str]) -> None:
        self._say([text(WIDTH)])

    async def wait_for(self, heading: str, doing: str, work: Callable[[Progress], T]) -> T | None:
        way_out = "Press Enter to stop." if self._is_person else ""
        meter = SpokenProgress(doing, way_out, lambda line: self._say([line]))

        async def listen() -> None:
            line = await self._source.peek()
            if line is not None and (not line or study.reply_in(line) is study.Reply.BACK):
                self._source.take()  # anything else was typed ahead, for what comes next
                meter.cancel()

        listening = asyncio.create_task(listen()) if self._is_person else None
        try:
            return await asyncio.to_thread(work, meter)
        except Cancelled:
            self._say(["Stopped."])
            return None
        finally:
            meter.cancel()  # at Ctrl-C, the thread would go on
            if listening:
                listening.cancel()

    async def study(self, studying: Study) -> Attempt | None:
        return await study.go_through(studying, self._source, self._say)

    async def play(self, hand: SoloHand) -> None:
        self._say(["Type /quit to stop at any time."])
        voice = PlainVoice(bell=False, rematches=False)
        stopped = await LineFront(voice, self._source, self._review).run(hand.start)
        self._say([stopped.reason])

    async def replay(self, board: Board, verdict: Verdict, me: int | None) -> None:
        """Tell a whole game. If the coach is stopped, it is told without its marks."""
        marks = await self.wait_for("replay", replay.MEANWHILE, partial(replay.marks, board, me))
        self._say([*replay.in_lines(board, marks or {}), explanations.result(board)])

    async def show_record(self, found: Tally) -> None:
        self._say(record.in_lines(found))

    async def _review(self, board: Board, seat: int) -> None:
        try:
            await coaching.review(self, board, seat)
        finally:
            self._say(["You are back at the table."])

    async def _ask_once(self, form: Form[T | Back]) -> T | Back | None:
        """List the form, and act on one answer."""
        rows = sorted(form.rows(), key=lambda row: row.occasional)
        main = next((row for row in rows if form.answer and row.text is form.answer), None)
        rows = [row for row in rows if row is not main]
        is_new = form.cursor.at is None
        listed = [_in_a_line(row, in_full=is_new) for row in rows]
        is_a_wait = not (main or any(row.can_be_chosen or row.choices or row.text for row in rows))
        self._say([form.problem, *_heading(form), *(listed if is_a_wait else _numbered(listed))])
        form.problem = ""
        if is_a_wait:  # no line is read, since a script's next one is for what comes after
            await asyncio.Event().wait()
        if main and main.text and form.submit:
            row = await self._ask_for(main, main.text, rows)
            if row is None:
                return form.submit()
        else:
            row = await self._choose(rows, form.way_out)

        if not isinstance(row, Row):
            return BACK
        form.cursor.at = row.identity
        return await self._work(row)

    async def _work(self, row: Row[T]) -> T | None:
        if row.text:
            await self._ask_for(row, row.text, [])
        elif len(row.choices) > 2:
            values = [Row(value.capitalize(), pick) for value, pick in row.choices.items()]
            self._say([f"{row.label}.", *_numbered([f"{one.label}." for one in values])])
            picked = await self._choose(values, "back")
            return picked.outcome() if isinstance(picked, Row) and picked.outcome else None
        return row.choose()

    async def _choose(self, rows: Sequence[Row[T]], way_out: str) -> Row[T] | Back:
        """Take a number, or words that fit one label alone."""
        numbers = "1" if len(rows) == 1 else f"a number from 1 to {len(rows)}"
        while True:
            typed = _words(await self._line(f"Type {numbers}, or {way_out}."))
            if " ".join(typed) in QUITTING:
                raise Quit
            if " ".join(typed) in GOING_BACK and way_out != "quit":
                return BACK
            if row := _named(typed, rows) or _described(typed, rows):
                return row

    async def _ask_for(
        self, row: Row[T], text: Text, others: Sequence[Row[T]]
    ) -> Row[T] | Back | None:
        """Have a line typed into `text`, unless it names one of the `others` or goes back."""
        what = row.label.lower() if row.label.startswith("Your") else f"the {row.label.lower()}"
        question = f"Type {what}{', or a number from the list' if others else ''}"
        if text.secret or text.value:
            question += f", or press Enter for {'none' if text.secret else as_text(text.value)}"
        question += "."
        if not row.about.startswith("Type"):  # or it would only say the same
            self._say([row.about])
        if text.secret:
            hides = self._has_terminal
            text.value = ask_secret(f"{question} ") if hides else await self._line(question)
            return None
        line = await self._line(question)
        if others and (other := BACK if _words(line) == ["back"] else _named(_words(line), others)):
            return other
        text.value = line or text.value
        return None

    async def _line(self, question: str) -> str:
        self._say([question])
        line = await next_line(self._source)
        if line is None:
            raise Quit
        return line

    def _say(self, lines: list[str]) -> None:
        with output.writing():
            self._voice.answer([line for line in lines if line])


def _heading(form: Form[T]) -> list[str]:
    headline, sentence = form.intro or (form.heading[0].upper() + form.heading[1:], "")
    ending = "" if headline.endswith("?") else "."
    return [f"{_spoken(headline)}{ending} {sentence}".strip(), form.note]


def _in_a_line(row: Row[T], *, in_full: bool) -> str:
    value = row.value
    if row.text:
        value = (
            ("set" if row.text.secret else as_text(row.text.value)) if row.text.value else "none"
        )
    line = _spoken(f"{row.label}: {value}" if value else row.label)
    line += f" (type {row.word})." if row.word else "."
    return f"{line} {row.about}".strip() if in_full and not value else line


def _spoken(label: str) -> str:
    """A label with punctuation in place of the marks and gaps that only the eye reads."""
    return label.strip().replace("  ", ": ").replace(" ·", ";").rstrip("…")


def _numbered(lines: list[str]) -> list[str]:
    return [f"{number}. {line}" for number, line in enumerate(lines, 1)]


def _words(line: str) -> list[str]:
    return "".join(char if char.isalnum() else " " for char in narrowed(line).casefold()).split()


def _named(typed: list[str], rows: Sequence[Row[T]]) -> Row[T] | None:
    """The row whose number or word was typed."""
    fitting = (row for at, row in enumerate(rows, 1) if typed in ([str(at)], [row.word]))
    return next(fitting, None)


def _described(typed: list[str], rows: Sequence[Row[T]]) -> Row[T] | None:
    """The one row whose label begins with these words, or else has them.

    >>> _described(["play"], [Row("Learn to play"), Row("Play against bots")]).label
    'Play against bots'
    """
    if not typed or typed[0].isdecimal():
        return None
    beginning = [row for row in rows if _words(row.label)[: len(typed)] == typed]
    fitting = beginning or [row for row in rows if set(typed) <= set(_words(row.label))]
    return fitting[0] if len(fitting) == 1 else None
