"""The game itself. Nothing here knows of keys, networks or screens."""
