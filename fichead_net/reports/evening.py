"""An evening in words: its verdict, each game, the standings, and five lines to pass on."""

from collections.abc import Iterator, Sequence

from fichead_net.audit.evening import Evening, evening_of, number_of
from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.standings import Standing
from fichead_net.reports import explanations
from fichead_net.reports.moments import best_moments
from fichead_net.text import counted, listing

MOST_NAMED = 8  # in a line of standings


def headline(night: Evening) -> str:
    """What follows the verdict."""
    by_verdict: dict[Verdict, list[str]] = {verdict: [] for verdict in Verdict}
    called_off = 0
    for label, game in labelled(night):
        if game.was_called_off and not game.faults:
            called_off += 1
        else:
            by_verdict[game.verdict].append(label)
    said = []
    if failed := by_verdict[Verdict.FAILED]:
        said.append(f"{_some(failed)} failed the audit.")
    if unproven := by_verdict[Verdict.UNPROVEN]:
        said.append(f"{_some(unproven)} cannot be proved fair, though no check failed there.")
    if fair := by_verdict[Verdict.FAIR]:
        were = "was" if len(fair) == 1 else "were"
        said.append(f"{counted(len(fair), 'game')} {were} checked, and found fair.")
    if called_off:
        said.append(
            f"{counted(called_off, 'game')} {'was' if called_off == 1 else 'were'} called off."
        )
    if night.missing:
        missing = [f"Game {number}" for number in night.missing]
        said.append(f"{_some(missing)} {'is' if len(missing) == 1 else 'are'} not here.")
    if guests := _hosts_guests(night):
        said.append(f"{guests} played on the host's computer, so for them it is the host's word.")
    return " ".join(said)


def _some(labels: list[str]) -> str:
    """
    >>> _some(["Game 2"]), _some(["Game 2", "Game 3"])
    ('Game 2', 'Games 2 and 3')
    """
    if len(labels) > 1 and all(label.startswith("Game") for label in labels):
        return f"Games {listing(label.removeprefix('Game ') for label in labels)}"
    return labels[0] if len(labels) == 1 else counted(len(labels), "game")


def _hosts_guests(night: Evening) -> str:
    histories = [game.history for game in night.games if game.history]
    names = [one.board.names[seat] for one in histories for seat in one.charter.hosts_guests]
    return listing(dict.fromkeys(names)) if names else ""


def labelled(night: Evening) -> Iterator[tuple[str, Audit]]:
    """Each game with what it is called, which names its evening if there are several."""
    evenings: dict[object, int] = {}
    for at, game in enumerate(night.games):
        which = evening_of(game.opening) if game.opening else at
        evening = evenings.setdefault(which, len(evenings) + 1)
        number = number_of(game) or 1
        yield f"Game {number}" if night.count == 1 else f"Evening {evening}, game {number}", game


def line_for(game: Audit) -> str:
    """A game's verdict and result."""
    placed = explanations.places(game.board) if game.board else ""
    if game.was_called_off and not game.faults:
        return f"called off. Out by then: {placed}." if placed else "called off."
    if game.finished:
        return f"{game.verdict}. {placed}."
    return f"{game.verdict}, and unfinished." + (f" Out by then: {placed}." if placed else "")


def standing_in_full(one: Standing) -> str:
    wins = f"{counted(one.wins, 'win')} in {counted(one.games, 'game')}"
    return f"{one.name}: {counted(one.points, 'point')}, {wins}"


def standings_in_words(leader_first: Sequence[Standing]) -> list[str]:
    """One sentence, or none before the first result."""
    if not leader_first:
        return []
    leader, *rest = leader_first
    each = [f"{leader.name} {counted(leader.points, 'point')}"]
    each += [f"{one.name} {one.points}" for one in rest]
    return [f"Standings: {', '.join(each)}."]


def for_the_group_chat(night: Evening) -> list[str]:
    """Five plain lines."""
    finished = [game.board for game in night.games if game.board and game.finished]
    hands = sum(len(game.board.results) for game in night.games if game.board)
    winners = [listing(board.names[seat] for seat in board.game.winners) for board in finished]
    moments = best_moments(night)
    return [
        f"Twenty-Two: {counted(len(finished), 'game')}, {counted(hands, 'hand')}.",
        f"Won by: {', then '.join(winners)}." if winners else "No game was played to its end.",
        *(standings_in_words(night.standings[:MOST_NAMED]) or ["No one has a place."]),
        f"{moments[0].title}: {moments[0].text}" if moments else "Nothing much happened.",
        f"Fichead's audit: {night.verdict}.",
    ]
