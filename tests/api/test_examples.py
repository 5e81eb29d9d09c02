"""The examples in docs/python.md, the example bot and the arena, each run as a reader would."""

import doctest
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from fichead_net import api
from scripts.arena import Tally
from tests.support.programs import LOOPBACK, PATIENCE, environment

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def script(name, *arguments):
    command = [sys.executable, ROOT / "scripts" / name, *arguments]
    env = environment(os.environ["FICHEAD_HOME"])  # which makes a pipe UTF-8 on Windows too
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, env=env)


@pytest.fixture
def address(start):
    host = start("host", "host", *LOOPBACK, "--players", 2)
    return f"127.0.0.1:{host.next('listening')['port']}"


def test_the_pages_examples_give_what_it_says(address):
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {"address": address}, "page", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (results.failed, results.attempted) == (0, PAGE.count(">>> "))


def test_the_page_describes_every_public_name_and_field():
    names = [name for name in api.__all__ if name != "Strategy"]
    for kind in (api.Turn, api.Result, api.Report, api.Finding, api.Play, api.Exchange):
        names += [field.name for field in fields(kind) if not field.name.startswith("_")]
    assert [name for name in names if not re.search(f"`(await )?{name}[`(]", PAGE)] == []


@pytest.mark.slow
def test_the_example_bot_plays_against_ours_and_at_a_table(address):
    tried = script("examples/bot.py", "--games", "20")
    assert re.fullmatch(r"Won [1-9]\d? of 20 games against normal\.\n", tried.stdout)
    seated = script("examples/bot.py", "--join", address)
    assert seated.stdout.endswith("The audit's verdict: fair.\n")


@pytest.mark.slow
def test_the_arena_finds_normal_far_stronger_than_easy():
    result = script("arena.py", "normal", "easy", "--margin", "10")
    assert re.match(r"normal v easy: won 9\d\.\d% ± \d\.\d of 200 games", result.stdout)


def test_the_arena_stops_when_its_margin_is_reached():
    even = Tally(games=1064, won=532)
    assert even.margin == pytest.approx(3, abs=0.005)
    assert even.games_needed(3) == pytest.approx(1064, abs=1)
