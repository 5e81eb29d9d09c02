"""A review or a round of practice, a line at a time. These raise OSError if the output fails."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from fichead_net.lines.front import LineFront
from fichead_net.lines.input import next_line, peek_line
from fichead_net.lines.meter import Meter
from fichead_net.lines.plain import PlainVoice, tell
from fichead_net.table.pacing import PACE
from fichead_net.threads import Cancelled, Progress
from fichead_net.ui import answers, narration
from fichead_net.ui.coaching.second_try import SecondTry, view_before
from fichead_net.ui.coaching.study import Study, StudySource, seen_earlier
from fichead_net.ui.keyboard_layouts import latin
from fichead_net.ui.parse_move import quoted, read_words

T = TypeVar("T")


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


def _reply_in(line: str) -> Reply | None:
    """
    >>> _reply_in(" /Next. "), _reply_in("q")  # which is a queen
    (<Reply.NEXT: 3>, None)
    """
    return _REPLIES.get(latin(line).strip(" /."))


async def study(source: StudySource, *, person: bool) -> None:
    """`person` is whether someone is typing, as against a script that was written beforehand."""
    found = await wait_for(source.meanwhile, source.find, person=person)
    if found is None:
        return
    if not found:
        tell([source.if_none])
        return
    studying = Study(source.kind, found)
    tell(_position(studying))
    while (reply := await _ask(studying)) is not Reply.BACK:
        match reply:
            case Reply.TRY:
                await _try_again(studying, PACE if person else 0)
            case Reply.ANSWER:
                studying.show_answer()
                tell(studying.comment())
            case Reply.NEXT | Reply.PREVIOUS:
                studying.turn(1 if reply is Reply.NEXT else -1)
                tell(_position(studying))
            case Reply.REPEAT:
                tell(_position(studying))


async def wait_for(meanwhile: str, work: Callable[[Progress], T], *, person: bool) -> T | None:
    """None if it was cancelled."""
    meter = Meter(meanwhile, "Press Enter to stop." if person else "", lambda line: tell([line]))

    async def listen() -> None:
        line = await peek_line()
        if line is not None and (not line or _reply_in(line) is Reply.BACK):
            await next_line()  # anything else was typed ahead, and is left for what comes next
            meter.cancel()

    listening = asyncio.create_task(listen()) if person else None
    try:
        return await asyncio.to_thread(work, meter)
    except Cancelled:
        tell(["Stopped."])
        return None
    finally:
        meter.cancel()  # at Ctrl-C, the thread would go on
        if listening:
            listening.cancel()


def _position(studying: Study) -> list[str]:
    decision = studying.mistake.decision
    view = view_before(decision)
    assert view.board
    lines = [f"{studying.kind.value.capitalize()} {studying.number}: {studying.origin}."]
    lines.append(answers.scores(view.board, decision.seat))
    lines += seen_earlier(decision, narration.spoken)
    if view.board.hand.trick:
        lines += answers.trick(view.board, decision.seat)
    lines += [answers.hand(view), narration.prompt(decision.situation, narration.spoken)]
    return lines + studying.comment()


async def _ask(studying: Study) -> Reply:
    offered = ["try to play it out"]
    if not studying.is_answered:
        offered = ["your move to play it out", "answer"]
    if studying.has_others:
        offered += ["next", "previous"]
    while True:
        tell([f"Type {', '.join(offered)}, repeat or back."])
        line = await peek_line()
        if line is None:
            return Reply.BACK
        reply = _reply_in(line)
        if reply is None and read_words(line) is not None:
            return Reply.TRY  # and the line is left to be its first move
        await next_line()
        if reply:
            return reply
        if line.strip():
            tell([f"{quoted(line)} is neither a move nor one of the choices."])


async def _try_again(studying: Study, pace: float) -> None:
    hand = SecondTry(studying.mistake, pace)
    front = LineFront(PlainVoice((), hosting=False, bell=False, rematches=False), hosting=False)
    tell(["Type /quit to stop at any time."])
    try:
        stopped = await front.run(hand.start(front.tell))
    finally:
        await hand.stop()
    studying.note_try(hand.first_move)
    tell([stopped.reason] if stopped.reason else [])
