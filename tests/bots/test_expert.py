"""The expert's fitted style, what it learns of its rivals, and its use of time and memory."""

import asyncio
import subprocess
import sys
import threading
from itertools import count, islice
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from fichead_net.bots import fitted, levels, search
from fichead_net.bots.belief import Belief, never
from fichead_net.bots.fitted import Weights, sensible_plays, weights_for
from fichead_net.bots.impressions import DOUBT, Impressions
from fichead_net.bots.levels import Level, choose, get_ready, time_limit
from fichead_net.bots.search import Search, fitted_move, usual_move
from fichead_net.hosting import bot_seat
from fichead_net.rules.cards import PACK, ranks
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.layout import Layout
from fichead_net.seat.view import Update
from fichead_net.wire.messages import Terms
from scripts.arena import RELEASES
from scripts.features import Draft, discard_features, play_features
from scripts.history import expert_at
from tests.support.games import decisions

SCRIPTS = Path(__file__).parents[2] / "scripts"
CALLS_IN_A_SECOND = 2_000_000  # a slow laptop's


def situations(seed, **table):
    return (layout.situation(layout.hand.turn) for layout in decisions(Random(seed), **table))


def as_fitted(situation, rng):
    return fitted_move(situation)


def points_taken(moves, deals):
    """By each of two players, when every deal is played from both seats."""
    taken = [0, 0]
    for seed in range(deals):
        for flip in (0, 1):
            layout = Layout.deal(Game.start(2, 0), tuple(Random(seed).sample(PACK, 52)))
            while layout.hand.phase is not Phase.SHOWDOWN:
                seat = layout.hand.turn
                layout = layout.move(moves[seat ^ flip](layout.situation(seat)))
            for seat, score in enumerate(layout.game.score(layout.showdown()).scores):
                taken[seat ^ flip] += score
    return taken


def test_sensible_plays_are_legal_and_leave_out_only_covers_of_sets():
    for seed in range(8):
        for situation in situations(seed):
            if situation.exchanging:
                continue
            best = ranks(situation.hand.to_beat)
            legal = [ranks(play) for play in situation.legal_plays()]
            must_cover = "must-cover" in situation.game.rules
            sensible = sensible_plays(ranks(situation.holding), best, must_cover)
            assert sensible and set(sensible) <= set(legal)
            assert len(best) > 1 or sorted(sensible) == legal


def test_the_weights_that_play_add_up_as_those_that_were_fitted():
    rng = Random(1)
    draft = Draft()
    plays = []
    holdings = []
    for situation in (one for seed in range(6) for one in situations(seed)):
        holding = ranks(situation.holding)
        best = ranks(situation.hand.to_beat)
        holdings.append(holding)
        found = [discard_features(holding, index) for index in range(len(holding))]
        for play in sensible_plays(holding, best, must_cover=False):
            plays.append((play, holding, best, rng.random() < 0.5))
            found.append(play_features(*plays[-1]))
        for features in found:
            draft.by_feature.update((feature, rng.randint(-999, 999)) for feature in features)
    written = Weights(draft.as_table())
    assert [written.worth(*play) for play in plays] == [draft.worth(*play) for play in plays]
    assert list(map(written.gains, holdings)) == list(map(draft.gains, holdings))


def test_the_fitted_style_beats_the_rules_of_thumb_without_a_search():
    by_weights, by_thumb = points_taken([fitted_move, usual_move], deals=200)
    assert by_weights < 0.9 * by_thumb


@pytest.mark.slow
def test_a_longer_fit_plays_better(tmp_path, monkeypatch):
    def taken_after(hands):
        sizes = ["--hands", str(hands), "--crowd-hands", "20"]
        subprocess.run([sys.executable, SCRIPTS / "fit.py", *sizes, "--out", tmp_path], check=True)
        weights = Weights((tmp_path / fitted.HEAD_TO_HEAD).read_text())
        monkeypatch.setattr(search, "weights_for", lambda players: weights)
        return points_taken([fitted_move, usual_move], deals=200)[0]

    assert taken_after(3000) < 0.8 * taken_after(10)


def impression_after_a_game(rival, seed):
    impressions = Impressions()

    def move(situation, rng):
        if situation.seat == 1:
            return rival(situation)
        asks = count()
        return choose(Level.EXPERT, situation, rng, lambda: next(asks) > 600, impressions)

    *_, last = decisions(Random(seed), move, players=2, rules=())
    return impressions.before(last.hand.number + 1)[1]


@pytest.mark.slow
def test_the_expert_learns_who_plays_by_the_rules_of_thumb():
    assert sum(impression_after_a_game(usual_move, seed) for seed in range(3)) / 3 > 0.75
    assert sum(impression_after_a_game(fitted_move, seed) for seed in range(3)) / 3 < 0.2


def test_an_impression_decides_how_a_rival_is_expected_to_play():
    situation = next(situations(1, players=3))
    known, unknown = (seat for seat in situation.hand.order if seat != situation.seat)
    belief = Belief(situation, {known: 1.0, unknown: 0.0})
    guess, _ = next(belief.guesses(Random(1)))
    styles = dict(zip(situation.hand.order, belief.styles_for(guess, Random(1)), strict=True))
    assert styles[known] is belief.policies.by_thumb
    assert styles[unknown] is styles[situation.seat] is belief.policies.fitted


def test_an_impression_is_never_certain_and_ends_with_the_game():
    impressions = Impressions()
    impressions.note(3, {1: 1.0, 2: 0.0})
    assert impressions.before(4) == {1: 1 - DOUBT, 2: DOUBT}
    assert impressions.before(1) == {}


def sure_of_everyone(situation):
    impressions = Impressions()
    impressions.note(situation.hand.number - 1, dict.fromkeys(situation.hand.order, 1.0))
    return impressions


def test_the_exchange_is_searched_only_against_the_rules_of_thumb():
    def differs(situation, impressions):
        asks = count()
        move = choose(Level.EXPERT, situation, Random(1), lambda: next(asks) > 1500, impressions)
        return move != fitted_move(situation)

    spots = [one for seed in range(3) for one in situations(seed, players=2) if one.exchanging][:12]
    assert not any(differs(situation, Impressions()) for situation in spots)
    assert any(differs(situation, sure_of_everyone(situation)) for situation in spots)


def counted_ms(situation, think_ms):
    """How long a move takes by a clock that ticks at every call, of Python's or of C's."""
    calls = 0

    def tick(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    time_up = time_limit(lambda: calls / CALLS_IN_A_SECOND, think_ms)
    sys.setprofile(tick)
    try:
        choose(Level.EXPERT, situation, Random(1), time_up, sure_of_everyone(situation))
    finally:
        sys.setprofile(None)
    return 1000 * calls / CALLS_IN_A_SECOND


def check_time_is_kept(players, think_ms):
    get_ready(Level.EXPERT)
    spots = islice(situations(4, choose=as_fitted, players=players), 0, 14 * players, players - 1)
    longest = max(counted_ms(situation, think_ms) for situation in spots)
    assert think_ms / 3 < longest <= think_ms


@pytest.mark.parametrize(("players", "think_ms"), [(2, 4), (2, 15), (6, 4), (6, 15)])
def test_no_move_outlasts_the_time_to_think(players, think_ms):
    check_time_is_kept(players, think_ms)


def test_a_warm_up_that_ignores_the_clock_is_caught(monkeypatch):
    guesses = Belief.guesses
    monkeypatch.setattr(Belief, "guesses", lambda self, rng, time_up: guesses(self, rng))
    with pytest.raises(AssertionError):
        check_time_is_kept(players=2, think_ms=4)


def test_an_exact_ending_that_ignores_the_clock_is_caught(monkeypatch):
    solve = Search._solve
    monkeypatch.setattr(Search, "_solve", lambda self, trials, time_up: solve(self, trials, never))
    with pytest.raises(AssertionError):
        check_time_is_kept(players=2, think_ms=4)


def test_with_no_time_at_all_the_expert_plays_the_fitted_move():
    for situation in islice(situations(2, players=3), 40):
        assert choose(Level.EXPERT, situation, Random(1), lambda: True) == fitted_move(situation)


async def shown_a_turn(seat, turn_ms):
    """The move that a bot's seat makes."""
    move = asyncio.get_running_loop().create_future()
    seat.controls = SimpleNamespace(send=lambda action: move.set_result(action.cards))
    view = SimpleNamespace(
        my_turn=True,
        turn_id=1,
        board=SimpleNamespace(turn_id=1),
        situation=next(situations(1)),
        room=SimpleNamespace(terms=Terms(turn_ms=turn_ms)),
    )
    seat.show(Update(view, ()))
    return await move


@pytest.mark.parametrize(("turn_ms", "think_ms"), [(0, 5000), (60_000, 5000), (1000, 500)])
async def test_a_bot_thinks_for_no_more_than_half_a_turn(monkeypatch, turn_ms, think_ms):
    allowed = []
    monkeypatch.setattr(bot_seat, "time_limit", lambda clock, ms: allowed.append(ms) or never)
    await shown_a_turn(bot_seat.BotSeat(Level.EXPERT, think_ms=5000), turn_ms)
    assert allowed == [think_ms]


async def test_all_the_bots_think_in_one_thread_which_is_not_the_tables(monkeypatch):
    monkeypatch.setattr(bot_seat, "choose", lambda *facts: threading.current_thread())
    seats = [bot_seat.BotSeat(Level.EXPERT, think_ms=300) for _ in range(5)]
    (thread,) = set(await asyncio.gather(*(shown_a_turn(seat, turn_ms=0) for seat in seats)))
    assert thread is not threading.current_thread()


def test_a_bots_seat_reads_the_weights_before_its_first_turn():
    fitted._read.cache_clear()
    bot_seat.BotSeat(Level.EXPERT, think_ms=300)
    read = fitted._read.cache_info().misses
    assert weights_for(2) is not weights_for(6)
    assert fitted._read.cache_info().misses == read


def test_the_arena_takes_release_1s_expert_from_the_history(monkeypatch):
    try:
        old_expert = expert_at(RELEASES["release-1"])
    except SystemExit as no_history:
        pytest.skip(str(no_history))
    assert sys.modules["fichead_net.bots.levels"] is levels
    monkeypatch.delattr(search.Search, "best_move")  # so today's cannot be the one that answers
    clock = count().__next__
    moves = [
        (spot, old_expert(spot, Random(1), clock, 30_000)) for spot in islice(situations(3), 20)
    ]
    for situation, move in moves:
        situation.after(move)  # raises if it is illegal
    assert any(move != usual_move(situation) for situation, move in moves)
