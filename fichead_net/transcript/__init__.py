"""The signed records of a game, their chain, and the file that holds them."""
