"""A review or a round of practice, a line at a time."""

from collections.abc import Callable
from enum import Enum, auto

from fichead_net.lines.input import LineSource
from fichead_net.ui import answers, narration
from fichead_net.ui.coaching.second_try import view_before
from fichead_net.ui.coaching.study import Attempt, Study, seen_earlier
from fichead_net.ui.keyboard_layouts import latin
from fichead_net.ui.parse_move import quoted, read_words

Say = Callable[[list[str]], None]


class Reply(Enum):
    """What can be typed at a position."""

    TRY = auto()
    ANSWER = auto()
    NEXT = auto()
    PREVIOUS = auto()
    REPEAT = auto()
    BACK = auto()


_REPLIES = {reply.name.lower(): reply for reply in Reply}
_REPLIES |= dict.fromkeys(("quit", "exit", "leave", "stop", "cancel", "b"), Reply.BACK)
_REPLIES |= {"try again": Reply.TRY, "n": Reply.NEXT, "p": Reply.PREVIOUS, "hint": Reply.ANSWER}


def reply_in(line: str) -> Reply | None:
    """
    >>> reply_in(" /Next. "), reply_in("q")  # which is a queen
    (<Reply.NEXT: 3>, None)
    """
    return _REPLIES.get(latin(line).strip(" /."))


async def go_through(studying: Study, source: LineSource, say: Say) -> Attempt | None:
    """Tell of mistakes until one is to be tried again. None if the person has had enough."""
    say(_position(studying))
    while True:
        match await _ask(studying, source, say):
            case Reply.BACK:
                return None
            case Reply.TRY:
                return Attempt(studying.mistake, None)
            case Reply.ANSWER:
                studying.show_answer()
                say(studying.comment())
            case Reply.NEXT | Reply.PREVIOUS as reply:
                studying.turn(1 if reply is Reply.NEXT else -1)
                if studying.is_over:
                    return None
                say(_position(studying))
            case Reply.REPEAT:
                say(_position(studying))


def _position(studying: Study) -> list[str]:
    decision = studying.mistake.decision
    view = view_before(decision)
    lines = [f"{studying.kind.value.capitalize()} {studying.number}: {studying.origin}."]
    lines.append(answers.scores(view.board, decision.seat))
    lines += seen_earlier(decision, narration.spoken)
    if view.board.hand.trick:
        lines += answers.trick(view.board, decision.seat)
    lines += [answers.hand(view), narration.prompt(decision.situation, narration.spoken)]
    return lines + studying.comment()


async def _ask(studying: Study, source: LineSource, say: Say) -> Reply:
    offered = ["try to play it out"]
    if not studying.is_answered:
        offered = ["your move to play it out", "answer"]
    if studying.is_at_the_end:
        offered += ["next for your score"]
    elif studying.has_others:
        offered += ["next", "previous"]
    while True:
        say([f"Type {', '.join(offered)}, repeat or back."])
        line = await source.peek()
        if line is None:
            return Reply.BACK
        reply = reply_in(line)
        if reply is None and read_words(line) is not None:
            return Reply.TRY  # and the line is left to be its first move
        source.take()
        if reply:
            return reply
        if line.strip():
            say([f"{quoted(line)} is neither a move nor one of the choices."])
