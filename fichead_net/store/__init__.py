"""Files: transcripts, private state and settings. docs/files.md describes them.

A data folder gets copied, restored, synced and damaged, so three rules hold throughout:

- A file is known by its exact name and by what is in it, never by when it was last changed.
- One bad file stops at most its own game.
- Reading changes nothing, and nothing private is deleted on a guess.
"""
