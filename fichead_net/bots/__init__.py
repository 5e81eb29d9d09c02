"""Players made of code. Each is given what one seat knows, and nothing else.

    levels       the three bots
    heuristics   the rules of thumb, which are the `normal` bot
    playout      finishes a hand by those rules, very fast
    belief       guesses the hidden cards
    stakes       says what an ending is worth
    trials       keeps and compares the results of each move
    search       the `expert`: every move, against the same guesses, played out and scored
    coach        the same search, as advice

Suits never matter, so below `search` a holding is a sorted tuple of ranks. Players there are
counted by *place*, their position in the hand's playing order, and not by seat.
"""
