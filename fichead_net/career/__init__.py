"""What the saved games say of their players. It all comes from the transcripts.

copies     the files in games/, gathered into games, and which seat in each was mine
results    each game's players and places, checked once and then cached
tally      the record: games, wins, form, head to head, and the league
mistakes   the decisions that cost one player the most, in a game or over many
"""
