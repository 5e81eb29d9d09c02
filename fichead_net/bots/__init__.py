"""Players made of code. Each is given what one seat knows, and nothing else.

    levels       the three bots
    holdings     the rules' sums, on bare ranks
    heuristics   the rules of thumb, which are the `normal` bot
    fitted       a stronger style, whose weights, in the folder of that name, come from self-play
    playout      finishes a hand in those styles, very fast
    evidence     how well a holding explains what a rival did
    belief       guesses the hidden cards, and each rival's style
    impressions  remembers the styles from hand to hand
    stakes       says what an ending is worth
    trials       keeps and compares the results of each move
    search       the `expert`: every move, against the same guesses, played out and scored
    coach        the same search, as advice

Suits never matter, so below `search` a holding is a sorted tuple of ranks. Players there are
counted by *place*, their position in the hand's playing order, and not by seat.
"""
