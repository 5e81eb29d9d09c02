"""Getting better, in what the full screen and plain mode share.

advice       the coach's reasons and odds, in words
study        a review or a round of practice: some mistakes, and what is said of each
second_try   a past position, played out again against the bots
record       the record, in words
meter        progress, in lines
plain        a study, and the wait for it, a line at a time
"""
