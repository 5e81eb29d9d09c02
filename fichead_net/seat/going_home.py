"""Leaving for good: how long a client must stay, and what it tells its player meanwhile."""

from fichead_net.board.board import Stage
from fichead_net.seat.game import Game
from fichead_net.transcript.entries import DealKind

TIME_TO_REACH = 10.0  # seconds, for a table that is out of reach when the player asks to go


def must_stay(game: Game | None, *, hosts: bool) -> bool:
    if game is None or game.stage in (None, Stage.OVER):
        return False
    # If only the last record is lacking, it is worth a moment to have the whole game.
    return hosts or game.needs_me or (game.stage is Stage.END and game.player is not None)


def why_staying(game: Game, *, hosts: bool, paused: bool) -> str:
    """Empty where it will take only a moment."""
    pause = " The game is paused, so that may be a while." if paused else ""
    if hosts:
        return f"Your computer is the table, so leave it open until this game ends.{pause}"
    if _plays_out_the_hand(game):
        return (
            "In a blind deal only your computer can play your cards, so it is finishing the hand "
            f"by itself. Leave it open: it will say when you can close the lid.{pause}"
        )
    return ""


def cost_of_leaving(game: Game) -> str:
    """With no table in reach to take the resignation."""
    if _is_blind(game):
        cost = "you will fold, and the table will play your seat"
    else:
        cost = "a stand-in will play for you, and later hands will be unproven"
    return f"The table is out of reach. If you go now the others will wait for you, then {cost}."


def farewell(game: Game | None, *, hosts: bool) -> str:
    if game is None or game.player is None or hosts:
        return ""
    if _is_blind(game):
        return "You have left the game, and it needs no more of you. You can close the lid now."
    return "You have left the game, and no one is kept waiting. Safe home."


def _is_blind(game: Game) -> bool:
    return game.history is not None and game.history.opening.deal is DealKind.BLIND


def _plays_out_the_hand(game: Game) -> bool:
    """Whether this client holds cards that no one else could play."""
    has_cards = game.stage in (Stage.KEYS, Stage.MOVE)
    if not (has_cards and game.history and game.player and _is_blind(game)):
        return False
    return game.player.signer.holder.plays_its_cards(game.history.board)
