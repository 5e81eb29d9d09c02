"""What the saved games say of their players. It all comes from the transcripts.

copies     the files in games/, gathered into games, and which seat in each was mine
results    who played and who won each game, checked once and then cached
tally      the record: games, wins, form, and head to head
mistakes   the decisions that cost one player the most, in a game or over many
"""
