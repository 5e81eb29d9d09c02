"""A bot that plays through `--json`. Its arguments are those of `fichead`:

python scripts/examples/json_bot.py play --bots 3
python scripts/examples/json_bot.py join 192.168.0.3 --name Robot
"""

import json
import sys
from subprocess import PIPE, Popen

command = [sys.executable, "-m", "fichead_net", *sys.argv[1:], "--json"]
with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as game:
    assert game.stdin and game.stdout
    players: list[str] = []
    for line in game.stdout:
        match json.loads(line):
            case {"event": "started", "players": names}:
                players = names
            case {"event": "turn", "phase": "exchange", "hand": hand, "max_discard": most}:
                middling = [card for card in hand if card[0] in "789T"][:most]
                print(" ".join(middling) or "keep", file=game.stdin, flush=True)
            case {"event": "turn", "phase": "play", "legal": legal}:
                print(" ".join(legal[-1]), file=game.stdin, flush=True)  # the highest
            case {"event": "game_over", "winners": winners}:
                print("Winners:", ", ".join(players[seat] for seat in winners))
sys.exit(game.returncode)
