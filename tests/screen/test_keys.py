"""Typing never does what was not meant."""

import pytest
from msgspec.structs import replace

from fichead_net.orders import AddBot, ChangeOption, HostOrder
from fichead_net.rules.cards import from_codes
from fichead_net.screen.widgets.form import FormPage
from fichead_net.seat.view import Exit, SeatRequest, Stopped, Update
from fichead_net.ui import commands
from fichead_net.ui.actions import PlayCards
from fichead_net.ui.choices import Joining
from fichead_net.ui.flows.start import host_form
from fichead_net.wire.messages import Say
from tests.support.driver import Driver, Visit, join_page, my_lead, view_when

# Alt with a letter, Enter or an arrow; keys that prompt_toolkit does not know; and a function key.
STRAYS = ["\x1bq", "\x1b7", "\x1b\r", "\x1b[1;3A", "\x1b[97;5u", "\x1b[I", "\x1bOE", "\x1b[15~"]
STRAYS += ["\x04", "\x07", "\x13", "\x1c"]  # Ctrl with D, G, S and the backslash


@pytest.fixture
def lobby():
    return view_when(lambda view: view.room and not view.board)


@pytest.fixture
def turn():
    return my_lead("2C 7D 7H TS QC")


@pytest.fixture
def over():
    return view_when(lambda view: view.over)


def played(codes):
    return [PlayCards(from_codes(codes))]


async def test_a_word_rubbed_out_in_chat_leaves_the_chat_open(turn):
    visit = await Visit.begin(turn)
    visit.press("tab", "aim hihg", "alt-backspace", "low", "enter")
    assert visit.sent == [Say("aim low")]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["one two", "\x17", "\x01", "\x19", " "], "two one "),  # Ctrl-W, Ctrl-A, Ctrl-Y
        (["one two", "\x1bb", "\x0b", "2"], "one 2"),  # Alt-B, Ctrl-K
        (["one two", "\x1b[1;5D", "ctrl-u", "\x05", "!"], "two!"),  # Ctrl-Left, Ctrl-U, Ctrl-E
        (["one", "\x1b[H", "\x04"], "ne"),  # Home, Ctrl-D
        (["a👩\u200d🚀o\u0300", "left", "backspace"], "ao\u0300"),
        (["\ud83c", "\udf89", "\ud83c", "!"], "🎉!"),  # as Windows sends an emoji
        (["\x1b[200~one\rtwo\x1b[201~"], "one two"),
    ],
)
async def test_a_line_is_edited_as_in_a_shell(lobby, keys, said):
    visit = await Visit.begin(lobby)
    assert visit.press(*keys, "enter").sent == [Say(said)]


async def test_no_stray_key_does_anything_on_any_page(lobby, turn, over):
    for view, keys in [(lobby, []), (turn, [" "]), (turn, ["tab", "hi"]), (over, [])]:
        visit = await Visit.begin(view)
        before = visit.press(*keys).text
        for stray in STRAYS:
            assert visit.press(stray).text == before, repr(stray)
        assert (visit.sent, visit.has_left) == ([], False)


async def test_pasted_lines_play_nothing(turn):
    visit = await Visit.begin(turn)
    assert visit.press("\x1b[200~7\r7\r\x1b[201~").sent == []
    assert visit.press("enter").sent == played("7D 7H")


async def test_the_very_card_that_was_picked_is_played_and_only_once(turn):
    visit = await Visit.begin(turn)
    visit.press("right", "right", " ", "enter", "enter", "enter")
    assert visit.sent == played("7H")


async def test_a_card_can_be_clicked_and_played_from_the_key_line(turn):
    visit = await Visit.begin(turn)
    assert visit.click(" Q ").click("enter").sent == played("QC")


async def test_typing_when_the_game_has_ended_is_chat(over):
    visit = await Visit.begin(over)
    visit.press("enter", "great game", "enter", "enter", "next time", "enter", "enter")
    assert visit.sent == [Say("great game"), Say("next time")]
    assert not visit.has_left


async def test_after_a_game_the_arrows_choose_what_comes_next(over):
    host = await Visit.begin(over)
    host.press("right", "enter", "enter", "right", "right", "enter")
    assert host.sent == [HostOrder.START, HostOrder.LOBBY]
    guest = await Visit.begin(over, hosting=False)
    assert guest.click("Ready").sent == [SeatRequest.READY]
    assert guest.press("left", "enter").has_left


async def test_a_doubled_enter_starts_no_game(lobby, over):
    after_chat = await Visit.begin(lobby)
    assert after_chat.press("hello", "enter", "enter").sent == [Say("hello")]
    after_a_game = await Visit.begin(over, lobby)
    assert after_a_game.press("enter").sent == []
    assert after_a_game.press("enter").sent == [HostOrder.START]


async def test_enter_while_the_table_is_being_reached_does_not_leave():
    visit = await Visit.begin()
    assert not visit.press("enter", "q", "enter").has_left
    assert visit.press("esc").has_left


async def test_a_letter_does_not_dismiss_the_tables_last_word(turn):
    visit = await Visit.begin(turn, Update(turn, (Stopped(Exit.LOST, "It has closed."),)))
    assert not visit.press("quick").has_left
    assert "It has closed." in visit.text
    assert visit.press("enter").has_left


@pytest.mark.parametrize("my_turn", [True, False])
@pytest.mark.parametrize("then", [["enter", "enter"], ["tab", "enter"], ["enter", "tab", "enter"]])
async def test_chat_typed_without_tab_is_kept_and_offered(turn, my_turn, then):
    visit = await Visit.begin(replace(turn, my_turn=my_turn))
    assert visit.press("ah! who led that?", *then[:-1]).sent == []
    assert visit.press(then[-1]).sent == [Say("ah! who led that?")]


@pytest.mark.parametrize("said", ["q", "7 7", "10", "low", "keep", "!", "?"])
async def test_whatever_is_typed_in_chat_is_only_said(turn, said):
    visit = await Visit.begin(turn)
    assert visit.press("tab", said, "enter").sent == [Say(said)]


async def test_half_a_move_waits_while_i_chat(turn):
    visit = await Visit.begin(turn)
    visit.press("lo", "tab", "hi", "enter", "w", "enter")
    assert visit.sent == [Say("hi"), *played("2C")]


async def test_half_a_sentence_outlasts_the_start_and_the_end_of_a_game(lobby, turn, over):
    visit = await Visit.begin(lobby)
    visit.press("aim ").tell(turn).press("low", "enter")
    visit.press("well pl").tell(over).press("ayed", "enter")
    assert visit.sent == [Say("aim low"), Say("well played")]


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        (["\x1bOw", "\x1bOM"], played("7D")),  # the keypad's 7 and Enter
        (["１０", "enter"], played("TS")),
        (["й", "enter"], played("QC")),
        (["дщц", "enter"], played("2C")),
        (["\u3000", "enter"], played("2C")),
        (["／ｓａｙ\u3000ｈｉ", "enter"], [Say("ｈｉ")]),
        ([".ыфн привет", "enter"], [Say("привет")]),
        (["/ище уфын", "enter"], [AddBot("easy")]),
    ],
)
async def test_other_keyboards_work_as_their_twins(turn, keys, sent):
    visit = await Visit.begin(turn)
    assert visit.press(*keys).sent == sent


def test_a_number_from_an_input_method_is_a_number():
    assert commands.parse("／ｔｉｍｅ\u3000３０") == ChangeOption("turn_ms", 30_000)


@pytest.mark.parametrize(
    "keys", [["/resign", "enter"], ["/Resign now", "enter"], ["esc", "down", "down", "enter"]]
)
async def test_resigning_is_asked_about_however_it_is_reached(turn, keys):
    visit = await Visit.begin(turn)
    assert "cannot be undone" in visit.press(*keys).text
    assert visit.press("enter").sent == []
    assert visit.press(*keys, "down", "enter").sent == [SeatRequest.RESIGN]


async def test_a_question_is_taken_down_when_it_no_longer_stands(turn, over):
    visit = await Visit.begin(turn)
    assert "cannot be undone" not in visit.press("/resign", "enter").tell(over).text


async def test_unpause_never_pauses(turn):
    visit = await Visit.begin(turn)
    assert "not paused" in visit.press("/unpause", "enter").text
    assert visit.sent == []
    visit.press("/pause", "enter", "/unpause", "enter", "/unpause", "enter")  # ahead of the view
    assert visit.sent == [HostOrder.PAUSE] * 2
    visit.tell(replace(turn, room=replace(turn.room, paused=True)))
    assert visit.press("/unpause", "enter", "/unpause", "enter").sent == [HostOrder.PAUSE] * 3


async def test_ctrl_c_leaves_a_game_only_when_pressed_twice_running(turn):
    alone = replace(turn.room, members=(turn.member(turn.seat),))
    visit = await Visit.begin(replace(turn, room=alone))
    assert not visit.press("ctrl-c", "right", "ctrl-c").has_left
    assert visit.press("ctrl-c").has_left


def test_two_tables_with_the_same_host_name_can_both_be_chosen():
    form = Driver(join_page(Joining("", "Bob"), ("10.0.0.1", "Ann"), ("10.0.0.2", "Ann")))
    form.press("enter", "down", "enter", "down", "10.0.0.3", "enter")
    assert [one.address for one in form.outcomes] == ["10.0.0.1", "10.0.0.2", "10.0.0.3"]


def test_enter_sends_a_form_as_it_stands():
    join = Driver(join_page(Joining("10.0.0.1", "Bob")))
    assert join.press("up", "right", "enter").outcomes == [Joining("10.0.0.1", "Bob", watch=True)]
    host = Driver(FormPage(host_form("Ann"))).press("up", "right", "enter")
    assert [table.seated for table in host.outcomes] == [False]


async def test_every_command_is_listed_and_no_two_share_a_name(lobby):
    names = [name for command in commands.COMMANDS for name in (command.name, *command.aliases)]
    assert len(names) == len(set(names))
    visit = await Visit.begin(lobby, size=(80, 100))
    shown = visit.press("/help", "enter").text.split()
    assert all(f"/{command.name}" in shown for command in commands.COMMANDS)
