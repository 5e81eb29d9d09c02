"""What the screen says when things go on for long, or change between two keys."""

from msgspec.structs import replace

from fichead_net.board.news import Played
from fichead_net.options import Route
from fichead_net.rules.cards import show
from fichead_net.screen.chat_overlay import ChatOverlay
from fichead_net.screen.widgets.reader import Reader
from fichead_net.seat.view import CodeGiven, Update
from fichead_net.ui import waiting
from fichead_net.ui.model.talk import Talk
from fichead_net.wire.messages import Outcome
from tests.support.driver import Visit, game_as_told, text_of, view_when
from tests.support.views import bobs_turn, over, turn


async def test_ctrl_c_twice_leaves_whatever_happens_between_them():
    by_ssh = replace(turn(), route=Route.SSH)
    watching = replace(turn(), seat=None, situation=None, my_turn=False)
    for first, then in [
        (turn(), watching),
        (watching, turn()),
        (turn(), Update(by_ssh, (CodeGiven("123 456", is_new=True),))),
        (Update(by_ssh, (CodeGiven("123 456", is_new=True),)), by_ssh),
    ]:
        visit = await Visit.begin(first, hosting=False)
        visit.press("ctrl-c")
        assert not visit.has_left
        visit.tell(then).press("ctrl-c")
        assert visit.has_left


def test_a_five_minute_wait_begins_at_five_minutes():
    view = bobs_turn()
    view = replace(view, clocks_start=2.4, deadlines={0: 302.4}, outcomes={0: Outcome.FOLD})
    assert [waiting.seconds_left(view, 0, now) for now in (0, 2.4, 3.4)] == [300, 300, 299]


async def test_what_i_drew_is_said_only_until_a_card_is_played():
    visit = await Visit.begin(hosting=False)
    said = []
    for update in game_as_told("Ann", "Bob", "Col"):
        if "You drew" in visit.tell(update).text:
            said.append(update.view.board.hand.tricks_so_far)
    assert said
    assert not any(said)


def test_each_move_that_a_bot_makes_for_me_is_named():
    view = view_when(lambda view: view.board and view.board.hand.trick)
    trick = view.board.hand.trick
    talk = Talk()
    for by_stand_in in (True, True, True, False, True):
        talk.hear(view, Update(view, (Played(view.seat, trick.best.cards, by_stand_in, trick),)))
    assert [one.text for one in talk.entries] == 4 * [
        f"Time ran out, so a bot led your {show(trick.best.cards)}."
    ]


async def test_bots_keep_quiet_under_a_review_and_people_do_not():
    visit = await Visit.begin(over())
    state = visit.page._model
    state.talk.add(["hurry up"], speaker="Bob")
    state.talk.add(["As foretold."], "faint", "Calum")
    shown = []

    async def ask(page):
        shown.extend(text_of(page.paint(80, 24)))

    visit.device.ask = ask
    await ChatOverlay(visit.device, state).ask(Reader("review", lambda width: []))
    assert "hurry up" in "".join(shown)
    assert "foretold" not in "".join(shown)


async def test_gold_in_the_middle_of_a_large_table_means_my_turn():
    for my_turn in (True, False):
        view = view_when(
            lambda view, mine=my_turn: (
                view.situation
                and view.situation.exchanging
                and view.my_turn == mine
                and (view.board.hand.turn == view.seat) == mine
            )
        )
        visit = await Visit.begin(view, size=(160, 48))
        (middle,) = [
            one for line in visit.page.paint(160, 48) for one in line if "may swap" in one.text
        ]
        assert ("turn" in middle.style) == my_turn
