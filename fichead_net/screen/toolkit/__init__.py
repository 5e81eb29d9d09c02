"""Lines, keys and pages, with nothing of the game. Only `terminal` touches the device."""
