"""The values that people hold in a notebook, and calls from several threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fichead_net.api import audit, join, play_game
from tests.support.programs import LOOPBACK


def lowest(turn):
    return np.array([] if turn.phase == "exchange" else turn.legal[0])


@pytest.mark.parametrize(
    "seed", [np.int64(7), np.uint8(7), np.array(7), np.str_("x"), np.float32(2)]
)
def test_numpys_values_give_the_same_game_as_pythons(seed):
    held = play_game([lowest, *np.array(["easy"])], seed, rules=np.array(["first-out"]))
    assert held == play_game([lowest, "easy"], seed.item(), rules=["first-out"])


def test_a_seed_that_is_neither_number_nor_string_is_explained():
    with pytest.raises(TypeError, match="A seed is a number or a string"):
        play_game(["easy", "easy"], [7])


def test_games_in_threads_are_the_games_that_they_are_alone():
    def game(seed):
        return play_game(["normal", "easy"], seed, rules=["first-out"])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(game, range(8))) == list(map(game, range(8)))


@pytest.mark.slow
def test_threads_can_sit_at_one_table_from_one_data_folder(start):
    options = ["--open", "--no-seat", "--players", 3, "--rule", "first-out"]
    port = start("host", "host", *LOOPBACK, *options).next("listening")["port"]

    def sit(name):
        result = asyncio.run(join(f"127.0.0.1:{port}", lowest, name, patience=np.float32(30)))
        return result.seat, audit(result.transcript).verdict

    with ThreadPoolExecutor(3) as pool:
        seats = sorted(pool.map(sit, np.array(["Ann", "Bob", "Col"])))
    assert seats == [(0, "fair"), (1, "fair"), (2, "fair")]
