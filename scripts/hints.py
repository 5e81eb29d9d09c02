"""Shows that the review never calls a hint's move a mistake. It exits with 1 if it does.

    .venv/bin/python scripts/hints.py [DECISIONS]

One seat takes every hint, from what its own client knows, at simulated tables of two to six. The
review then judges each of those moves from the finished game's transcript.
"""

import sys
import time
from itertools import count
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from fichead_net.bots import coach
from fichead_net.career.mistakes import decisions
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from tests.sim.world import World


def main(wanted: int) -> int:
    seconds = []

    def take_the_hint(situation: Situation) -> Cards:
        began = time.perf_counter()
        move = coach.hint(situation)[0].move
        seconds.append(time.perf_counter() - began)
        return move

    judged = mistakes = 0
    seeds = count()
    while judged < wanted:
        seed = next(seeds)
        world = World(2 + seed % 5, seed=seed)
        me = world.guests[0]
        me.strategy = take_the_hint
        world.play_out()
        for made in decisions(world.host.audit().board, [me.view.seat]):
            if made.situation.exchanging or len(made.situation.legal_plays()) > 1:
                judged += 1
                mistakes += coach.judge(made.situation, made.move) is not None
    print(f"{judged} decisions with a choice, and {mistakes} of the hints called mistakes.")
    print(f"A hint took {median(seconds):.2f} s at the median, and {max(seconds):.2f} s at most.")
    return bool(mistakes)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 500))
