"""The game itself. Nothing here knows of keys, networks or screens.

Every state is frozen, and a move gives a new one. They differ in who may know them:

    Game        the scores between hands              everyone
    Hand        whose turn, and what has been played  everyone
    Situation   those two, with one seat's cards      that seat
    Layout      those two, with every card            an open table; everyone, after the hand

A "hand" is always a round of the game. The cards that a seat holds are its "holding".
"""
