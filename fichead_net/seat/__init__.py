"""A player's or spectator's side as a state machine. All that it shows of itself is a View."""
