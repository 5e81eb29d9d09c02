"""Getting better: the lesson, the coach's advice, reviews, replays and the record."""
