"""Playing one game: here in this process, or at a real table."""

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from operator import index
from pathlib import Path
from random import Random
from typing import SupportsFloat, SupportsIndex

from fichead_net.api.strategies import Strategy, chooser_for
from fichead_net.rules.cards import PACK, Cards
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, draw_for_dealer
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule, HouseRules
from fichead_net.rules.layout import Layout
from fichead_net.text import as_keyword, listing

_Seed = int | float | str | None


@dataclass(frozen=True)
class Result:
    """How a game ended. Only `join` fills in `seat` and `transcript`."""

    winners: list[int]  # seats; more than one if they tied
    scores: list[int]  # by seat
    seat: int | None = None  # where the strategy sat
    transcript: Path | None = None  # this seat's copy of the game, for `audit`


def play_game(
    strategies: Iterable[Strategy],
    seed: SupportsIndex | str | None = None,
    *,
    rules: Iterable[str] = (),
) -> Result:
    """Play one game in this process, with no network, keys or files.

    The 2 to 6 strategies take seats 0, 1, 2… in order. `rules` names house rules. A seed repeats
    the deals, and the moves of "easy" and "normal"; "expert" thinks against the clock.

    >>> play_game(["easy", "normal", "easy"], seed=22, rules=["first-out"])
    Result(winners=[1], scores=[27, 5, 17], seat=None, transcript=None)

    Raises IllegalMoveError if a strategy makes one, and whatever a strategy itself raises.
    """
    if isinstance(strategies, str) or callable(strategies):
        raise TypeError('Give a list with a strategy for each seat, such as [my_bot, "normal"].')
    plain_seed = _plain(seed)
    choosers = [chooser_for(strategy, _stream(plain_seed, "bots")) for strategy in strategies]
    if not MIN_PLAYERS <= len(choosers) <= MAX_PLAYERS:
        raise ValueError(
            f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} strategies, not {len(choosers)}."
        )
    dealer, _ = draw_for_dealer(_shuffled(PACK, _stream(plain_seed, "draw")), len(choosers))
    game = Game.start(len(choosers), dealer, _house_rules(rules))
    deals = Random(plain_seed)
    while not game.winners:
        layout = Layout.deal(game, _shuffled(game.pack, deals))
        while layout.hand.phase is not Phase.SHOWDOWN:
            seat = layout.hand.turn
            layout = layout.move(choosers[seat](layout.situation(seat)))
        game = game.score(layout.showdown())
    return Result(list(game.winners), list(game.scores))


async def join(
    address: str, strategy: Strategy, name: str = "Bot", *, password: str = "", patience: float = 60
) -> Result:
    """Play one game at the table at `address`, checking it like any client.

    The strategy is called in a thread, one call at a time, so it may think for as long as the
    table allows. A lost connection is mended, if that takes no more than `patience` seconds.

    Raises TableError if the table is out of reach, refuses or is lost; IllegalMoveError if the
    strategy makes one; and whatever the strategy itself raises. The seat is then left but kept, so
    joining again under the same name carries on with the game.
    """
    # Imported only here, since asyncio and TLS take longer to load than a game takes to play.
    from fichead_net.api.visit import visit

    ending = await visit(address, chooser_for(strategy, Random()), name, password, float(patience))
    game = ending.game
    return Result(list(game.winners), list(game.scores), ending.seat, ending.transcript)


def _plain(seed: object) -> _Seed:
    """A seed as one of Python's own types, since Random refuses numpy's."""
    if isinstance(seed, SupportsIndex):
        with suppress(TypeError):  # a 0-d numpy array has __index__ even if it holds a float
            return index(seed)
    if isinstance(seed, str | None):
        return seed
    if isinstance(seed, SupportsFloat):
        return float(seed)
    raise TypeError(f"A seed is a number or a string, and not {reprlib.repr(seed)}.")


def _stream(seed: _Seed, purpose: str) -> Random:
    """Random numbers apart from the deals', so that a bot's thinking cannot change the cards."""
    return Random(None if seed is None else f"{seed} {purpose}")


def _shuffled(pack: Cards, rng: Random) -> Cards:
    return tuple(rng.sample(pack, len(pack)))


def _house_rules(names: Iterable[str]) -> HouseRules:
    wanted = set()
    for name in [names] if isinstance(names, str) else names:
        try:
            wanted.add(HouseRule(as_keyword(str(name))))
        except ValueError:
            raise ValueError(
                f"There is no house rule {reprlib.repr(name)}. There are {listing(HouseRule)}."
            ) from None
    return tuple(rule for rule in HouseRule if rule in wanted)
