"""In plain and JSON modes a choice is offered as commands, so no line is ever taken by surprise."""

import time

from fichead_net.seat.view import View
from fichead_net.ui import commands, waiting
from fichead_net.ui.intents import Do
from fichead_net.ui.questions import Answer, Question


def as_commands(answers: list[Answer]) -> list[str]:
    return [_offer(answer, commands.typed_as(answer.intent)) for answer in answers]


def about_leaving(question: Question) -> list[str]:
    lines = [question.text]
    for answer in question.answers:
        typed = commands.typed_as(answer.intent)
        lines.append(_offer(answer, f"{typed} again" if answer.intent is Do.LEAVE else typed))
    return [*lines, "Or just carry on."]


def about_absence(before: View, view: View, hosting: bool) -> list[str]:
    """Empty unless the table has just begun to wait for someone, or its wait has changed."""
    if not (view.board and waiting.has_changed(before, view)):
        return []
    left = waiting.time_left(view, time.monotonic())
    lines = [waiting.absence(view, view.board, None if left is None else waiting.duration(left))]
    if waiting.is_newly_awaited(before, view) and (remedies := waiting.remedies(view, hosting)):
        lines += ["Waiting costs nothing but time.", *as_commands(remedies)]
    return lines


def _offer(answer: Answer, typed: str) -> str:
    return f"{answer.label}: type {typed}. {answer.price}"
