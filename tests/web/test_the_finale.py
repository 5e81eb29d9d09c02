"""The end of an evening, its awards, the league, and the choice of a short game."""

import asyncio
import os
import re

import pytest
from msgspec.structs import replace

from fichead_net.audit.account import Account, account_of
from fichead_net.audit.feats import AWARDS
from fichead_net.audit.result import result_so_far
from fichead_net.audit.standings import Standing
from fichead_net.board.news import Closed, Ended, Exchanged
from fichead_net.hosting.league import league_of
from fichead_net.orders import ChangeOption, HostOrder, Invitation
from fichead_net.rules.cards import from_codes, rank
from fichead_net.rules.hand import Exchange
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Cause, Exit, Stopped, Update
from fichead_net.ui.finale import Finale
from fichead_net.ui.model.story import Story
from fichead_net.ui.model.table import held_cards
from fichead_net.ui.model.talk import Talk
from fichead_net.ui.narration import narrate
from fichead_net.web.requests import Sheet
from fichead_net.web.screens import TableView
from tests.sim.world import World
from tests.support.driver import Visit, game_as_told, view_when
from tests.support.phones import Page, front_showing, hosts_view, phones_on, words_in
from tests.support.programs import LOOPBACK, fichead
from tests.support.saved_games import BOT, finished, save

SIX = ("Ann", "Bob", "Col", "Dot", "Eve", "Fay")
CLOSED = Stopped(Exit.DONE, "The host has closed the table.", Cause.CLOSED)


def result(*names, **choices):
    return result_so_far(finished(*names, **choices).history)


def with_stars(*stars):
    standings = (Standing(at, SIX[at], games=2, points=one) for at, one in enumerate(stars))
    return Finale(Account((result("Ann", "Bob"),), standings=tuple(standings)), is_over=True)


def test_those_with_as_many_stars_share_a_step():
    assert with_stars(5, 5, 3, 1).lines()[:2] == [
        "Ann and Bob share the evening!",
        "1st: Ann and Bob, 5 stars. 3rd: Col, 3 stars.",
    ]
    assert with_stars(5, 3, 3, 1).podium == [(1, ("Ann",), 5), (2, ("Bob", "Col"), 3)]


@pytest.mark.parametrize("seed", range(3))
def test_awards_are_true_and_most_people_have_one(seed):
    table = finished(*SIX, seed=seed)
    awards = account_of([result_so_far(table.history)]).awards
    assert len({one.name for one in awards}) == len(awards) >= 5
    faces = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
    for award in awards:
        seat, text = SIX.index(award.name), award.deed.text
        figure = re.search(r"\d+|jack|queen|king|ace", text.replace("led ", "0 "))[0]
        figure = faces.get(figure) or int(figure)
        hands = [one for one in table.board.closed if seat in one.hand.order]
        if re.match("got away|lost a hand|was left|kept", text):
            lasts = [(rank(one.layout.holdings[seat][0]), one) for one in hands]
            lost = {
                one.after.scores[seat] > one.before.scores[seat]
                for at, one in lasts
                if at == figure
            }
            assert text.startswith(("lost", "was")) in lost
        elif text.startswith("took"):
            taken = [[trick.best.seat for trick in one.hand.tricks].count(seat) for one in hands]
            assert figure == max(taken)
        elif text.startswith("went"):
            scored = "".join(
                "x" if one.after.scores[seat] > one.before.scores[seat] else "-" for one in hands
            )
            assert figure == max(map(len, scored.split("x")))


def test_a_bot_has_no_award_and_two_people_have_a_few():
    awards = account_of([result_so_far(game_as_told("Ann", "Bob")[-1].view.history)]).awards
    assert (len(awards), {one.name for one in awards}) == (4, {"Ann", "Bob"})
    assert {one.name for one in account_of([result("Ann", f"{BOT}Calum")]).awards} <= {"Ann"}


@pytest.mark.parametrize("size", [(80, 24), (40, 10)])
async def test_the_full_screen_turns_to_the_finale_when_the_table_closes(size):
    over = view_when(lambda view: view.over)
    visit = await Visit.begin(over, hosting=False, size=size)
    shown = visit.tell(Update(over, (CLOSED,))).text
    assert "wins the evening!" in shown
    for _ in range(40):
        shown += visit.press("down").text
    assert all(words in shown for words in ("1st", "Standings", "Fair.", "closed the table"))
    assert visit.press("enter").has_left


# The league.


def names_in(league):
    return [(row.name, row.climbed) for row in league]


def test_the_league_has_only_those_who_are_here_and_says_who_moved_up():
    before = [result("Ann", "Bob", "Zed", seed=1)]
    order = sorted(["Ann", "Bob"], key=lambda name: before[0].places[before[0].names.index(name)])
    tonight = [
        replace(game, evening=b"tonight", number=at + 1)
        for at, game in enumerate(won_by(*reversed(order)))
    ]
    world = World(2, start=False)
    ann, bob = world.guests
    world.host.order(league_of(before, b"tonight"))
    world.wait(1)
    assert names_in(ann.view.room.league) == [(order[0], 0), (order[1], 0)]
    world.host.order(league_of([*before, *tonight], b"tonight"))
    world.wait(1)
    assert names_in(ann.view.room.league) == [(order[1], 1), (order[0], 0)]
    assert bob.view.room.league == ann.view.room.league
    assert f"{order[1]} " in Finale(account_of(tonight), ann.view.room.league).lines()[-2]
    assert "(up 1 place)" in Finale(account_of(tonight), ann.view.room.league).lines()[-2]


def won_by(winner, loser):
    games = (result(winner, loser, seed=seed) for seed in range(10, 20))
    return [game for game in games if game.winners == (0,)][:3]


def test_there_is_no_league_until_two_who_are_here_have_met():
    world = World(2, start=False)
    world.host.order(league_of([result("Ann", "Zed"), result("Bob", "Zed", seed=1)], b""))
    world.wait(1)
    assert world.guests[0].view.room.league == ()


async def test_a_friend_is_known_by_name_on_any_device_though_the_host_never_sat(evening, home):
    for at, names in enumerate([("Bob", "Col"), ("col", "BOB", "Zed")]):
        table = finished(*names, seed=at)
        save(home, table.file_name(f"2026-12-0{at + 1}-2000"), table.data)
    table = await phones_on(evening, seated=False)
    phones = [await Page(table).sit(name) for name in ("Bob", "Col")]
    await asyncio.gather(*(one.shows("The league, by the host's count.*2 games") for one in phones))
    assert {(row.name, row.games) for row in table.view.room.league} == {("Bob", 2), ("Col", 2)}
    assert not any(b"Zed" in sent for one in phones for sent in one.raw)


def test_programs_are_given_the_awards_and_the_league_in_the_records_rows(start):
    host = start("host", "host", *LOOPBACK, "--name", "Ann", "--open", "--stay", "--players", 2)
    bob = start(
        "bob", "join", f"127.0.0.1:{host.next('listening')['port']}", "--name", "Bob", "--stay"
    )
    winner = bob.next("game_over")["winners"]
    while "league" not in (told := bob.next("table")):
        pass
    assert told["awards"]
    assert all(one["title"] in AWARDS and one["text"][:3] in "Ann Bob" for one in told["awards"])
    rows = {row.pop("name"): row for row in told["league"]}
    assert (rows["Bob"].pop("you"), rows["Ann"].pop("you")) == (True, False)
    best = {"games": 1, "wins": 1, "points": 1, "beaten": 1.0}
    assert len(winner) == 2 or best in rows.values()


# The rest of an evening's calm.


async def test_the_lobby_offers_the_short_game_with_how_long_each_takes():
    lobby = [one.view for one in game_as_told(*SIX) if one.view.room and not one.view.board][-1]
    visit = await Visit.begin(lobby)
    assert "full, 27 min" in visit.press("up").text
    assert "about 14 minutes" in " ".join(visit.text.split())
    assert visit.press("right").sent == [ChangeOption("rules", ("first-out",))]


async def test_a_refusal_leaves_what_i_may_do_in_sight():
    leading = view_when(lambda view: view.my_turn and not view.situation.exchanging)
    shown = " ".join((await Visit.begin(leading)).press("keep", "enter").text.split())
    assert re.search("exchange is over.*Your (lead|turn): ", shown)


def test_a_bot_never_says_the_same_thing_twice_in_an_evening():
    over = view_when(lambda view: view.over)
    names = ("Calum", "Eilidh", "Ruairidh")
    over = replace(over, board=replace(over.board, names=names, bots=frozenset({0, 1, 2})))
    talk = Talk()
    for _ in range(4):
        talk.hear(over, Update(over, (Ended(over.board.game),)))
    said = [one for one in talk.entries if one.speaker]
    assert len(said) == len(set(said)) == 1


def test_one_who_gets_no_swap_is_told_why():
    view = view_when(lambda view: view.situation and not view.situation.hand.exchanges)
    last = Exchanged(view.seat - 1 if view.seat else 1, 7, stand_in=False)
    said = {}
    for stock in (0, 1):
        hand = replace(view.situation.hand, stock=stock, exchanges=(Exchange(last.seat, 7),))
        said[stock] = narrate(last, replace(view, situation=replace(view.situation, hand=hand)))[1:]
    assert said == {0: ["The stock has run out, so you cannot swap in this hand."], 1: []}


def test_under_must_cover_a_barred_lowest_card_names_the_house_rule():
    view = view_when(
        lambda view: (
            view.my_turn
            and len(view.situation.hand.to_beat) == 1
            and rank(view.situation.hand.to_beat[0]) > 2
        )
    )
    game = replace(view.situation.game, rules=(HouseRule.MUST_COVER,))
    lowest, ace = held_cards(
        replace(view.situation, game=game, holding=from_codes("2C AS")), my_turn=True
    )
    assert (lowest.why_not.startswith("House rule must-cover"), ace.why_not) == (True, "")


def test_the_log_still_marks_a_bots_moves_once_the_hand_is_over():
    world = World(2, turn_ms=1000)
    world.thought = lambda: 50
    world.until(lambda: world.board and world.board.closed)
    log = [one.text for one in Story(world.board.names, 0).entries(world.board)]
    moves = [
        line
        for line in log
        if re.search(" (led|covered|played low|kept every|swapped . card)", line)
    ]
    assert moves
    assert all("(played by a bot)" in line for line in moves)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_in_a_folder_is_named_as_no_transcript(home):
    table = finished("Ann", "Bob")
    folder = save(home, table.file_name("2026-12-01-2000"), table.data).parent
    os.mkfifo(folder / "trap.fichead")
    assert "trap.fichead is a pipe" in " ".join(fichead("audit", folder).stdout.split())


async def test_the_finale_has_the_games_from_before_a_resume_but_none_before_i_came(evening):
    table = await phones_on(evening, bots=1, seated=False)

    async def play(number, *phones):
        table.controls.send(HostOrder.START)
        for phone in phones:
            await phone.until(lambda phone=phone: phone.holding)
        if number == 2:
            await table.stop()
            await table.resume(phone_port=bob.port)
        await table.until(lambda: not any(one.away for one in table.view.room.members))
        for phone in phones:
            await phone.until(lambda phone=phone: phone.holding)
            await phone.tap("say", text="/resign")
            await phone.choose("Resign")
        await table.until(lambda: len(table.view.account.games) == number and table.view.over)

    bob = await Page(table).sit("Bob")
    television = Page(table, table_view=True)
    await play(1, bob)
    col = await Page(table).sit("Col")
    await play(2, bob, col)
    await asyncio.gather(bob.shows("Game over"), col.shows("Game over"))
    await table.stop()
    await television.shows("wins the evening!.*Standings Calum.*Fair. Games 1 and 2 were checked")
    await bob.shows("Your games: 2nd of 2, .*Fair. Games 1 and 2 were checked")
    await col.shows("This leaves out game 1")


async def test_a_second_click_on_end_the_evening_is_no_answer(evening):
    table = await phones_on(evening, seated=False)
    laptop = hosts_view(table)
    for _ in range(2):
        await laptop.choose("End the evening")
    await laptop.choose("Add a bot")
    await laptop.settles()
    assert "End it" in laptop.text
    assert not table.heard(Stopped)


async def test_switching_phones_off_names_no_winner():
    television = TableView(Invitation(("127.0.0.1",), 1, ""))
    television.show(Update(replace(view_when(lambda view: view.over), name="", seat=None), ()))
    await television.close("The host has stopped taking phone guests.")
    assert "the evening" not in television.draw(Sheet.NONE).page


async def test_nothing_on_a_phone_gives_a_result_away_while_the_last_cards_turn():
    told = game_as_told("Ann", "Bob")
    last = [one for one in told if any(isinstance(event, Closed) for event in one.events)][-1]
    view = replace(last.view, room=replace(last.view.room, pace_ms=60_000))
    front = front_showing(view)
    front.model.take(Update(view, last.events), motion=True)
    shown = words_in(front.draw(Sheet.NONE).page)
    assert "the highest card loses" in shown
    assert not re.search("Ready|is out|are out|wins?", shown)
