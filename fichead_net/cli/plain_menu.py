"""Asking in plain mode: a numbered list, or one question."""

import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from fichead_net.lines.input import next_line
from fichead_net.lines.output import say

T = TypeVar("T")
BACK = ("back", "b", "0")
QUIT = ("quit", "q", "exit")


class Quit(Exception):
    """The player typed quit, or the input has ended."""


async def ask(question: str) -> str:
    """The line as it was typed. Raises Quit."""
    say(question)
    line = await next_line()
    if line is None:
        raise Quit
    return line


async def choose(heading: str, options: Sequence[tuple[str, T]], way_out: str = "back") -> T | None:
    """Takes a number, or words that fit one label alone. None for back. Raises Quit."""
    labels = [label for label, _ in options]
    say(heading, *(f"{number}. {label}." for number, label in enumerate(labels, 1)))
    numbers = "1" if len(labels) == 1 else f"a number from 1 to {len(labels)}"
    while True:
        answer = _words(await ask(f"Type {numbers}, or {way_out}."))
        if " ".join(answer) in QUIT:
            raise Quit
        if " ".join(answer) in BACK:
            return None
        fitting = _fitting(answer, labels)
        if len(fitting) == 1:
            return options[fitting[0]][1]


async def confirm(question: str) -> bool:
    """Anything but a yes is a no. Raises Quit."""
    return _words(await ask(f"{question} Type yes or no.")) in (["yes"], ["y"])


def _words(line: str) -> list[str]:
    text = unicodedata.normalize("NFKC", line).casefold()
    return "".join(char if char.isalnum() else " " for char in text).split()


def _fitting(answer: list[str], labels: Sequence[str]) -> list[int]:
    """
    >>> _fitting(["play"], ["Learn to play", "Play against bots"])
    [1]
    """
    if not answer:
        return []
    if answer[0].isdecimal():
        return [at for at in range(len(labels)) if answer == [str(at + 1)]]
    worded = list(enumerate(map(_words, labels)))
    beginning = [at for at, words in worded if words[: len(answer)] == answer]
    return beginning or [at for at, words in worded if set(answer) <= set(words)]
