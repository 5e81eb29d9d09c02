"""The account of an evening, on results that are made by hand."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.account import Basis, GameNumber, HostsCount, account_of
from fichead_net.audit.result import GameResult, Player
from fichead_net.audit.standings import Standing, could_follow, leader_first
from fichead_net.audit.verdict import Verdict
from fichead_net.board.findings import Code
from fichead_net.transcript.entries import PreviousGame
from fichead_net.transcript.records import RECORDS_AT_THE_START

TONIGHT = b"tonight"
RECORDS = 50


def game(number, people=None, **changes):
    """`people` has each name's id, and the first wins."""
    people = people or {"Ann": 0, "Bob": 1}
    players = tuple(
        Player(name, False, b"", person, place=place)
        for place, (name, person) in enumerate(people.items(), 1)
    )
    previous = PreviousGame(bytes([number - 1]), RECORDS, b"head") if number > 1 else None
    whole = GameResult(
        Verdict.FAIR,
        table_id=bytes([number]),
        evening=TONIGHT,
        number=number,
        previous=previous,
        count=RECORDS,
        head=b"head",
        players=players,
        winners=(0,),
        has_last_record=True,
    )
    return replace(whole, **changes)


def stopped(number, count, **changes):
    unplaced = tuple(replace(one, place=None) for one in game(number).players)
    early = {"verdict": Verdict.UNPROVEN, "has_last_record": False, "winners": (), "head": b"early"}
    return game(number, count=count, players=unplaced, **early, **changes)


def wins(account):
    return {one.name: one.wins for one in account.standings}


@pytest.mark.parametrize(
    ("first", "is_misstated"),
    [
        (game(1), False),
        (stopped(1, RECORDS - 1), False),
        (stopped(1, RECORDS), True),
        (stopped(1, RECORDS + 1), True),
        (game(1, count=RECORDS - 1), True),
        (game(1, head=b"other"), True),
    ],
)
def test_only_a_copy_that_stops_early_may_differ_from_what_the_next_game_says(first, is_misstated):
    second = account_of([first, game(2)]).games[1]
    assert second.verdict is (Verdict.FAILED if is_misstated else Verdict.FAIR)
    assert [one.code for one in second.faults] == [Code.TWO_HISTORIES] * is_misstated


def test_a_game_that_stops_at_its_roster_is_passed_over_only_if_that_game_was_begun_again():
    false_start = stopped(1, RECORDS_AT_THE_START, table_id=b"false start")
    assert account_of([false_start, game(1)]).verdict is Verdict.FAIR
    assert len(account_of([false_start, game(2, previous=None)]).unfinished) == 1
    assert len(account_of([false_start]).unfinished) == 1


@pytest.mark.parametrize("number", [1, 2])
def test_two_games_with_one_number_are_a_doubt_and_no_gap(number):
    account = account_of([game(number), game(number, table_id=b"again")])
    assert (account.repeated, account.gaps) == ((GameNumber(TONIGHT, number),), ())
    assert account.verdict is Verdict.UNPROVEN


def count_of(anns_games, games, *, is_exact=True):
    ann = Standing(0, "Ann", games=anns_games, wins=anns_games, points=anns_games)
    return HostsCount((ann, Standing(1, "Bob", games=anns_games)), games, is_exact)


def test_the_hosts_count_has_room_for_just_the_games_that_i_did_not_see():
    held = [game(2)]
    assert account_of(held, count_of(2, games=2)).basis is Basis.HOSTS_COUNT
    assert account_of(held, count_of(3, games=2)).basis is Basis.DISPUTED
    assert account_of(held, count_of(3, games=2, is_exact=False)).basis is Basis.HOSTS_COUNT
    assert account_of([stopped(1, 9), *held], count_of(2, games=2)).basis is Basis.HOSTS_COUNT


def test_a_count_cannot_leave_someone_out_or_list_them_twice_or_give_too_many_stars():
    ann, bob = count_of(1, games=1).standings
    assert could_follow([ann, bob], [ann, bob], unseen=0)
    assert not could_follow([ann], [ann, bob], unseen=0)
    assert not could_follow([ann, bob, bob], [ann, bob], unseen=0)
    claims = [[replace(ann, points=stars)] for stars in (5, 6)]
    assert [could_follow(claim, [], unseen=1) for claim in claims] == [True, False]


def test_equal_stars_go_by_wins():
    ann, bob = (Standing(at, "", games=2, wins=at, points=2) for at in range(2))
    assert leader_first([ann, bob]) == (bob, ann)


@pytest.mark.parametrize(
    "second",
    [{"Ann": 7, "Bob": 1}, {"Ann": 1, "Bob": 0}, {"Annie": 1, "Bob": 0}],
    ids=["a new id", "exchanged", "exchanged as I change my name"],
)
def test_my_results_stay_mine_whatever_id_i_am_given(second):
    account = account_of([game(1, mine=0), game(2, second, mine=0)])
    assert account.basis is Basis.DISPUTED
    assert list(wins(account).values()) == [2, 0]


def test_a_friend_who_plays_on_my_computer_is_someone_else():
    account = account_of([game(1, mine=0), game(2, {"Col": 7, "Bob": 1}, mine=0)])
    assert (account.basis, wins(account)) == (Basis.OWN, {"Ann": 1, "Col": 1, "Bob": 0})


def test_a_game_that_i_only_watched_disputes_nothing():
    count = replace(count_of(1, games=1), me="Ann")
    watched = game(2, {"Col": 7, "Bob": 1})
    assert account_of([game(1, mine=0), watched], count).basis is Basis.OWN


def test_every_game_has_each_person_under_their_latest_name():
    account = account_of([game(1), game(2, {"Annie": 0, "Bob": 1})])
    assert [one.names for one in account.games] == [("Annie", "Bob")] * 2


def test_namesakes_are_told_apart_but_a_bot_needs_no_number():
    second = game(2, {"Ann": 7, "Bob": 1})
    assert set(wins(account_of([game(1), second]))) == {"Ann", "Ann 2", "Bob"}
    bot = replace(second, players=(replace(second.players[0], bot=True), second.players[1]))
    names = [one.name for one in account_of([game(1), bot]).standings]
    assert sorted(names) == ["Ann", "Ann", "Bob"]


def test_someone_from_an_earlier_evening_is_not_taken_for_anyone_of_this_one():
    last_week = game(1, {"Col": 0, "Dot": 1}, evening=b"last week", table_id=b"old")
    assert wins(account_of([last_week, game(1)])) == {"Ann": 1, "Col": 1, "Bob": 0, "Dot": 0}


def test_an_account_for_others_has_no_seat_as_mine():
    assert [one.mine for one in account_of([game(1, mine=0)]).for_others().games] == [None]
