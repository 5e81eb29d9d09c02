"""A player's or spectator's side as a state machine. All that it shows of itself is a View.

Read seat.py first, then game.py for one game, then signer.py for what a player gives away.
"""
