"""What can go wrong outside the caller's own code. Each message gives the cause and the way out."""


class TableError(Exception):
    """The table could not be reached, refused the seat or was lost, or its game can't be saved."""


class CheckFailedError(TableError):
    """Something that the table sent failed this seat's checks, so the game is not to be trusted."""


class TranscriptError(Exception):
    """There is nothing to audit: a file is unreadable, no transcript, or of a different game."""
