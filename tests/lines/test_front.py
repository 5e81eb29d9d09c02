"""Plain and JSON modes, in this process."""

import asyncio
import errno
import io
import os
import sys

import pytest

from fichead_net.board.news import Closed
from fichead_net.lines.front import MOST_PUT_BY, LineFront
from fichead_net.lines.input import standard_input
from fichead_net.lines.jsonl import JsonVoice
from fichead_net.lines.plain import RESULTS_ONLY, REVIEW, PlainVoice
from fichead_net.rules.cards import from_codes
from fichead_net.seat.view import Connecting, Exit, Update
from fichead_net.ui.actions import PlayCards
from fichead_net.ui.visit import Visit
from fichead_net.wire.messages import Notice
from tests.support.driver import Recorder, game_as_told, my_lead


def plain():
    return PlainVoice(bell=False, rematches=False)


async def visit(voice, update):
    """Tell the update, and wait for the front end to finish."""
    controls = Recorder()
    front = LineFront(voice, standard_input(), review=None)

    async def start(show):
        show(update)
        return controls

    return await asyncio.wait_for(front.run(start), 30), controls.sent


@pytest.fixture
def typing(monkeypatch):
    def typing(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))

    return typing


@pytest.mark.parametrize("move", ["7, 7", "7 and 7", "Seven seven."])
async def test_words_are_taken_as_people_type_them(typing, capsys, move):
    typing(f"help\nHand\n{move}\n／ｑｕｉｔ\n")
    stopped, sent = await visit(plain(), Update(my_lead("2C 7D 7H QC"), ()))
    said = capsys.readouterr().out
    assert "/scores: repeat the scores." in said
    assert said.count("You hold 2, 7, 7 and queen.") == 2
    assert (stopped.exit, sent) == (Exit.DONE, [PlayCards(from_codes("7D 7H"))])


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def flush(self):
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize("voice", [plain, JsonVoice])
@pytest.mark.parametrize("failure", [errno.EPIPE, errno.ENOSPC])
async def test_output_that_is_closed_or_full_is_no_success(typing, monkeypatch, voice, failure):
    typing("/quit\n")
    monkeypatch.setattr(sys, "stdout", Failing(failure))
    stopped, _ = await visit(voice(), Update(my_lead("2C 7D"), ()))
    assert stopped.exit is Exit.LOST
    assert stopped.reason.startswith(f"Cannot write the output: {os.strerror(failure)}.")


async def test_a_player_who_is_out_is_told_one_line_a_hand(capsys):
    told = game_as_told("Ann", "Bob", "Col", "Dee", seed=7)
    voice = plain()
    state = Visit(None, asks=False)
    for update in told:
        state.take(update)
        for event in update.events:
            voice.event(event, state)
    seat = told[-1].view.seat
    closes = [event for update in told for event in update.events if isinstance(event, Closed)]
    without_me = [closed.number for closed in closes if seat not in closed.layout.game.live]
    assert len(without_me) >= 2

    afterwards = capsys.readouterr().out.partition(f"{RESULTS_ONLY}\n{REVIEW}\n")[2].splitlines()
    *results, winner, scores, _places, _mark, _saved = afterwards
    assert [line.partition(":")[0] for line in results] == [f"Hand {n}" for n in without_me]
    assert winner.endswith("the game!")
    assert scores.startswith("Scores:")


async def test_a_review_gives_way_before_a_flood_can_pile_up_behind_it(typing):
    typing("")
    voice = plain()
    reviews = []

    async def review_for_ever(board, seat):
        reviews.append(asyncio.current_task())
        await asyncio.Event().wait()

    front = LineFront(voice, standard_input(), review_for_ever)
    front.review(game_as_told("Ann", "Bob", "Col")[-1].view.board, 0)
    await asyncio.sleep(0)  # for its task to begin
    notice = Update(Connecting(), (Notice("and another thing"),))
    for _ in range(MOST_PUT_BY):
        front.tell(notice)
    assert not reviews[0].cancelling()
    front.tell(notice)
    assert reviews[0].cancelling()
