"""A bot written with `fichead_net.api`.

python scripts/examples/bot.py                       try it against `normal`
python scripts/examples/bot.py --join 192.168.0.3    seat it at a table
"""

import asyncio
import sys

import click

from fichead_net.api import TableError, Turn, audit, join, play_game


def thrifty(turn: Turn) -> list[str]:
    """Swap the middling cards, lead the biggest set, and cover as cheaply as possible."""
    if turn.phase == "exchange":
        middling = [card for card in turn.hand if card[0] in "56789TJ"]
        return middling[: turn.max_discard]
    # The lowest card is saved for the last trick, unless the rules take it.
    sparing = [play for play in turn.legal if turn.hand[0] not in play] or turn.legal
    if turn.to_beat:
        return sparing[0]
    return max(reversed(sparing), key=len)


def try_out(games: int) -> None:
    won = 0
    with click.progressbar(range(games), label="Playing", file=sys.stderr) as seeds:
        for seed in seeds:
            if 0 in play_game([thrifty, "normal"], seed=seed).winners:
                won += 1
    print(f"Won {won} of {games} games against normal.")


def sit_at(address: str) -> None:
    try:
        result = asyncio.run(join(address, thrifty, name="Thrifty"))
    except (TableError, ValueError) as error:
        sys.exit(str(error))
    outcome = "Won" if result.seat in result.winners else "Lost"
    assert result.transcript
    print(f"{outcome}. The audit's verdict: {audit(result.transcript).verdict}.")


@click.command()
@click.option("--games", default=1000, help="How many games to play against normal.")
@click.option("--join", "address", metavar="ADDRESS", help="Play one game at this table instead.")
def main(games: int, address: str | None) -> None:
    if address:
        sit_at(address)
    else:
        try_out(games)


if __name__ == "__main__":
    main()
