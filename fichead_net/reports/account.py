"""An Account in words. Every verdict and every line of standings that people read is from here."""

from collections.abc import Iterable, Iterator, Sequence

from fichead_net.audit.account import Account, Basis, GameNumber
from fichead_net.audit.result import Doubt, GameResult, Player
from fichead_net.audit.standings import Standing
from fichead_net.audit.verdict import Verdict
from fichead_net.board.findings import Code
from fichead_net.text import capitalised, counted, listing, ordinal
from fichead_net.transcript.entries import DealKind

DISPUTED = "The host's standings do not agree with the games that were played."
STANDINGS = {
    Basis.OWN: "Standings",
    Basis.HOSTS_COUNT: "Standings, partly by the host's count",
    Basis.DISPUTED: "Standings, from the games checked here",
}
_DEEDS = {
    Code.MISSING_LINK: "dealt {} without their share of the shuffle",
    Code.HELD: "held their seat in {}",
    Code.FOLD: "folded {}",
    Code.FORFEIT: "had them forfeit in {}",
    Code.DROPPED: "dropped them in {}",
}
_COST_A_CHECK = (Code.MISSING_LINK, Code.HELD, Code.FOLD, Code.FORFEIT)

_Doubts = list[tuple[GameResult, Doubt]]


def verdict(account: Account) -> str:
    """The verdict and all its reasons, as one paragraph."""
    return " ".join([f"{lead(account)}.", *reasons(account)])


def lead(account: Account) -> str:
    """The verdict's opening words. Show them only with `reasons`, or as part of `brief`."""
    if account.failed:
        is_cheating = any(game.shows_cheating for game in account.failed)
        return "A check failed" if is_cheating else "A file is damaged"
    if account.is_fair_while_i_played:
        return "Fair for as long as you played"
    return "Fair" if account.verdict is Verdict.FAIR else "No check failed"


def reasons(account: Account) -> list[str]:
    """The sentences that follow the lead: what went wrong or is in doubt, and then the rest."""
    return [*doubts(account), *_what_held(account), *_limits(account)]


def doubts(account: Account) -> list[str]:
    """All that keeps the games from being fair, or their results from being agreed."""
    said = [*_failures(account), *_absences(account), *_challenges(account)]
    said += [_stops(account, game) for game in account.unfinished]
    if torn := [game for game in account.games if game.cut_short]:
        whose = "" if _stands_alone(account) else f" of {_which(account, torn)}"
        said.append(f"The file{whose} was cut short.")
    if gaps := account.gaps:
        unknown = "so nothing is known of " + ("it" if len(gaps) == 1 else "them")
        said.append(f"{_subject(account, gaps, 'is', 'are')} missing, {unknown}.")
    if repeated := account.repeated:
        said.append(f"There are two different accounts of {_which(account, repeated)}.")
    return [*said, DISPUTED] if account.basis is Basis.DISPUTED else said


def brief(account: Account) -> str:
    """A short verdict for a list, counting games in doubt, missing, unfinished or called off."""
    in_doubt = [game for game in account.games if game.doubts or game.cut_short]
    counts = {
        "in doubt": len(in_doubt) + len(account.repeated),
        "missing": len(account.gaps),
        "unfinished": len(account.unfinished),
        "called off": len(account.called_off),
    }
    is_one = len(account.games) == 1
    notes = [what if is_one else f"{count} {what}" for what, count in counts.items() if count]
    return " · ".join([lead(account).lower(), *notes])


def checks_label(*, on_the_hosts_word: bool) -> str:
    """What goes before `brief`."""
    return "Checks, by the host's word" if on_the_hosts_word else "Checks"


def label(account: Account, game: GameResult | GameNumber) -> str:
    """What a game is called, with its evening if there are several."""
    if not game.evening:
        return "a game that cannot be read"
    evenings = account.evenings
    which = f" of evening {evenings.index(game.evening) + 1}" if len(evenings) > 1 else ""
    return f"game {game.number or 1}{which}"


def standings(account: Account, most: int | None = None) -> list[str]:
    """One sentence, or none before the first result."""
    if not account.standings:
        return []
    leader, *rest = account.standings[:most]
    each = [f"{leader.name} {counted(leader.points, 'star')}"]
    each += [f"{one.name} {one.points}" for one in rest]
    return [f"{standings_title(account)}: {', '.join(each)}."]


def standings_title(account: Account) -> str:
    title = STANDINGS[account.basis]
    if account.basis is Basis.HOSTS_COUNT:  # the host's count covers the games that I lack
        return title
    unsettled = [game for game in account.games if not (game.is_settled or game.called_off)]
    if left_out := [game for game in account.games if not (game.counts or game.called_off)]:
        title += f", without {_which(account, left_out)}"
    if in_part := [game for game in unsettled if game.counts]:
        title += f", with {_which(account, in_part)} as it stood"
    return title


def standing_in_full(one: Standing) -> str:
    wins = f"{counted(one.wins, 'win')} in {counted(one.games, 'game')}"
    return f"{one.name}: {counted(one.points, 'star')}, {wins}"


def awards(account: Account) -> list[tuple[str, str]]:
    """Each award's title, and a sentence."""

    def where(game: GameResult) -> str:
        return "" if _stands_alone(account) else f", in {label(account, game)}"

    return [(one.title, f"{one.name} {one.deed.text}{where(one.game)}.") for one in account.awards]


def former_names(account: Account) -> list[str]:
    return [f"{now} played earlier as {then}." for now, then in account.renamed]


def my_games(account: Account) -> list[str]:
    """One sentence, or none if I have no place in any game."""
    places = [_my_place(game) for game in account.games if not game.shows_cheating]
    return [f"Your games: {', '.join(filter(None, places))}."] if any(places) else []


def _my_place(game: GameResult) -> str:
    if game.my_place is None:
        return ""
    if game.mine in game.winners:
        return "won"
    if (
        game.mine in game.in_play and not game.called_off
    ):  # my place is not final, as another may yet leave in the same hand
        return "resigned"
    return f"{ordinal(game.my_place)} of {len(game.players)}"


# The reasons.


def _failures(account: Account) -> Iterator[str]:
    for game in account.failed:
        fault = min(game.faults, key=lambda one: not one.accuses)
        where = "" if _stands_alone(account) else f"{capitalised(label(account, game))}: "
        yield where + fault.in_full
        if not fault.accuses:
            subject = "That file" if game.copies == 1 else "One of the copies"
            yield f"{subject} is not as it was saved, which is evidence against no one."


def _absences(account: Account) -> Iterator[str]:
    """Sentences on steps that the table took for players, first those that no absence explains."""
    by_the_host: _Doubts = []
    while_away: _Doubts = []
    for game in account.games:
        for doubt in game.doubts:
            if doubt.what is not Code.CHALLENGE:
                (by_the_host if game.is_hosts_doing(doubt) else while_away).append((game, doubt))
    for name, some in _by_name(by_the_host).items():
        yield _acted_for(account, name, some)
        yield f"The host's own computer runs {name}'s seat, so no lost connection explains that."
    if unchecked := [(game, doubt) for game, doubt in while_away if doubt.what in _COST_A_CHECK]:
        hands = counted(len({(game.table_id, doubt.hand) for game, doubt in unchecked}), "hand")
        yield f"{hands} could not be checked, because {_were_away(unchecked)}."
    for name, some in _by_name(while_away).items():
        yield _acted_for(account, name, some)
    if others := [one for one in while_away if _name(*one) not in _by_name(unchecked)]:
        yield f"{_were_away(others)}."


def _were_away(doubts: _Doubts) -> str:
    names = _by_name(doubts)
    return f"{listing(names)} {'was' if len(names) == 1 else 'were'} away, according to the host"


def _acted_for(account: Account, name: str, doubts: _Doubts) -> str:
    games = list({game.table_id: game for game, _ in doubts}.values())
    deeds = []
    for what in dict.fromkeys(doubt.what for _, doubt in doubts):
        hands = [(game.table_id, doubt.hand) for game, doubt in doubts if doubt.what is what]
        if what is Code.STAND_IN:
            deeds.append(f"made {counted(len(hands), 'move')}")
        elif len(games) == 1:
            deeds.append(_DEEDS[what].format(_numbered("hand", (hand for _, hand in hands))))
        else:
            deeds.append(_DEEDS[what].format(counted(len(set(hands)), "hand")))
    return f"The table acted for {name}{_within(account, games)}: it {listing(deeds)}."


def _challenges(account: Account) -> Iterator[str]:
    for game in account.games:
        for doubt in game.doubts:
            if doubt.what is Code.CHALLENGE and not game.faults:
                hand = f"hand {doubt.hand}{_within(account, [game])}"
                yield f"{_name(game, doubt)}'s seat challenged {hand}, which was never checked."


def _stops(account: Account, game: GameResult) -> str:
    copy = f"This copy of {_which(account, [game])}"
    if game.in_play:
        return f"{copy} stops in hand {game.hands + 1}, which could not be checked."
    return f"{copy} stops {f'after hand {game.hands}' if game.hands else 'before the first deal'}."


def _what_held(account: Account) -> Iterator[str]:
    if _stands_alone(account):
        (game,) = account.games
        unproven = {doubt.hand for doubt in game.doubts if doubt.what in _COST_A_CHECK}
        proven = [hand for hand in range(1, game.hands + 1) if hand not in unproven]
        if account.fair:
            yield f"{_hands_checked(game.hands)}, and nothing is wrong."
        elif proven and not game.faults:
            yield f"The deal was fair in {_numbered('hand', proven)}."
        if game.copies > 1 and not game.faults:
            yield f"The {game.copies} copies agree."
    elif account.fair:
        yield f"{_subject(account, account.fair, 'was', 'were')} checked, and found fair."


def _hands_checked(hands: int) -> str:
    few = ["No hand was finished", "The one hand was checked", "Both hands were checked"]
    return few[hands] if hands < len(few) else f"All {hands} hands were checked"


def _limits(account: Account) -> Iterator[str]:
    """What changes no verdict, but should be known beside it."""
    if account.called_off:
        cut = [f"hand {game.hands + 1}" for game in account.called_off if game.in_play]
        unchecked = f" in {cut[0]}, which was never checked" if cut else ""
        if cut and len(account.called_off) > 1:
            unchecked = f", leaving {counted(len(cut), 'hand')} unchecked"
        yield f"{_subject(account, account.called_off, 'was', 'were')} called off{unchecked}."
    if account.earlier and not _stands_alone(account):
        yield f"This leaves out {_which(account, account.earlier)}, which came before."
    if dealt_open := [game for game in account.games if game.deal is DealKind.OPEN]:
        were = _subject(account, dealt_open, "was", "were")
        yield f"{were} dealt open, so the host's computer knew the cards."
    players = [player for game in account.games for player in game.players]
    if moves := _timed_out(players):
        yield f"A bot played {listing(moves)}."
    if guests := dict.fromkeys(one.name for one in players if one.hosted and not one.bot):
        yield f"{listing(guests)} played on the host's computer, so for them it is the host's word."


def _timed_out(players: Iterable[Player]) -> list[str]:
    moves: dict[str, int] = {}
    for one in players:
        if one.timed_out and not one.bot:
            moves[one.name] = moves.get(one.name, 0) + one.timed_out
    return [f"{counted(count, 'move')} for {name}" for name, count in moves.items()]


# Naming games, hands and people.


def _stands_alone(account: Account) -> bool:
    """Whether the account is of just one game, so that sentences need not name the game."""
    return len(account.games) == 1 and not (account.count and account.earlier)


def _which(account: Account, games: Sequence[GameResult | GameNumber]) -> str:
    if _stands_alone(account):
        return "the game"
    if len(games) == 1:
        return label(account, games[0])
    if len(account.evenings) > 1:
        return counted(len(games), "game")
    return _numbered("game", (game.number for game in games))


def _subject(
    account: Account, games: Sequence[GameResult | GameNumber], one: str, many: str
) -> str:
    return f"{capitalised(_which(account, games))} {one if len(games) == 1 else many}"


def _within(account: Account, games: Sequence[GameResult]) -> str:
    return "" if _stands_alone(account) else f" in {_which(account, games)}"


def _numbered(thing: str, numbers: Iterable[int]) -> str:
    """
    >>> [_numbered("game", numbers) for numbers in ([2], [1, 2], [1, 2, 3, 5])]
    ['game 2', 'games 1 and 2', 'games 1 to 3 and 5']
    """
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return f"{thing if sum(map(len, runs)) == 1 else thing + 's'} {listing(parts)}"


def _name(game: GameResult, doubt: Doubt) -> str:
    return game.players[doubt.seat].name


def _by_name(doubts: _Doubts) -> dict[str, _Doubts]:
    found: dict[str, _Doubts] = {}
    for one in doubts:
        found.setdefault(_name(*one), []).append(one)
    return found
