"""The audit: a tournament's results, logs and decklists, each checked against the others."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import PrizelogError
from eventstore.events import CardsMoved
from eventstore.values import Face
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.cards.deck_check import StrayCard, check_deck
from replay.cards.names import name_key
from replay.home.library import Library
from replay.legality.checking import not_known
from replay.tournament.consequences import what_depends_on, wrong_advances
from replay.tournament.decklists import Deck, StrayList, decks_of
from replay.tournament.forfeits import forfeited
from replay.tournament.legal_lists import check_lists
from replay.tournament.model import Pairing, Tournament
from replay.tournament.respelling import newcomers
from replay.tournament.seating import LoggedGame, Seating, seat_logs

Kind = Literal[
    "wrong-result", "no-log", "no-table", "handed-in-twice", "not-in-list", "too-many-copies", "illegal-list",
    "no-player", "referee", "unreadable", "wrong-advance", "doubtful-name", "unknown-card", "format",
]  # fmt: skip
TITLES: dict[Kind, str] = {
    "wrong-result": "Result contradicted",
    "wrong-advance": "Wrong player went on",
    "doubtful-name": "One player, two spellings?",
    "not-in-list": "Card not in the decklist",
    "too-many-copies": "More copies than listed",
    "illegal-list": "Illegal decklist",
    "unknown-card": "Card not known",
    "format": "Format not fully checked",
    "referee": "Referee's finding",
    "handed-in-twice": "Log handed in twice",
    "no-table": "Log with no table",
    "no-player": "Decklist with no player",
    "no-log": "Table with no log",
    "unreadable": "Log that cannot be checked",
}


class Problem(Struct, frozen=True):
    """Something for the organiser to look at. `match` and `step` are where a replay shows it."""

    kind: Kind
    message: str
    pairing: Pairing | None = None
    player: str = ""
    match: str = ""
    step: int | None = None
    file: str = ""


def audit(
    library: Library, tournament: Tournament, catalogue: Catalogue | None = None, table: Pairing | None = None
) -> list[Problem]:
    """Every problem, or those of one table: the gravest kinds first, and then by round."""
    catalogue = Catalogue.open(library.home) if catalogue is None else catalogue
    seating, (decks, stray_lists) = seat_logs(library, tournament), decks_of(tournament)
    found = [] if table else list(_problems_at_no_table(tournament, seating, decks, stray_lists, catalogue))
    found += [each for each in _pairing_problems(tournament) if not table or each.pairing == table]
    logs_expected = expects_logs(library, tournament)
    for pairing in [table] if table else tournament.tables():
        games = seating.games.get(pairing.key, [])
        at_table = list(_result_problems(library, tournament, pairing, games, logs_expected))
        for game in games:
            at_table += [*_copies(game), *_play_problems(library, tournament, game, decks, catalogue)]
        found += [replace(problem, pairing=pairing) for problem in at_table]
    return sorted(found, key=lambda problem: list(TITLES).index(problem.kind))


def _pairing_problems(tournament: Tournament) -> Iterator[Problem]:
    for pairing, player, message in wrong_advances(tournament):
        yield Problem("wrong-advance", message, tournament.pairings[pairing.key], player)
    for newcomer in newcomers(tournament):
        if newcomer.like:
            yield Problem("doubtful-name", newcomer.message(tournament), newcomer.pairing, newcomer.player)


def _problems_at_no_table(
    tournament: Tournament, seating: Seating, decks: dict[str, Deck], stray_lists: list[StrayList], catalogue: Catalogue
) -> Iterator[Problem]:
    for stray in stray_lists:
        yield Problem("no-player", f"{stray.file}: {stray.reason}", file=stray.file)
    for log, reason, _ in seating.strays:
        yield Problem("no-table", f"{log.file}: {reason}", match=log.entry.id, step=0, file=log.file)
    verdicts = check_lists(tournament, {player: deck.cards for player, deck in decks.items() if deck.cards}, catalogue)
    yield from (Problem("format", doubt) for doubt in verdicts.doubts)
    for player, faults in verdicts.faults.items():
        name, file = tournament.name_of(player), decks[player].file
        for fault in (each for each in faults if each.illegal):
            yield Problem("illegal-list", f"{name}: {fault.message}", player=player, file=file)
        if catalogue.knows_cards and (unknown := [each for each in faults if not each.illegal]):
            yield Problem("unknown-card", f"{name}: {not_known(unknown, catalogue)}", player=player, file=file)


def expects_logs(library: Library, tournament: Tournament) -> bool:
    """Unless the organiser says, an event is online if Limitless ran it or a battle log has been handed in."""
    if tournament.settings.paper is not None:
        return not tournament.settings.paper
    sources = {library.entry(log.match).summary.source for log in tournament.logs if log.match in library}
    return bool(sources - {"scoresheet"}) or (tournament.about.format == "limitless" and not sources)


def _result_problems(
    library: Library, tournament: Tournament, pairing: Pairing, games: Sequence[LoggedGame], logs_expected: bool
) -> Iterator[Problem]:
    result = pairing.result
    if result.outcome in ("unreported", "bye", "missed") or pairing.key in forfeited(tournament):
        return
    if not games and logs_expected and result.outcome != "double_loss":
        yield Problem("no-log", f"No log of {tournament.versus(pairing)} was handed in.")
    for on_paper, witness in ((False, "the logs show"), (True, "the scoresheet shows")):
        told = [game for game in games if game.logs[0].log.is_scoresheet == on_paper and game.entry.summary.finished]
        if not told:
            continue
        wins = [sum(game.winner == player for game in told) for player in pairing.players]
        shown = f"Reported: {tournament.describe(result)}. But {witness} {_tally(tournament, pairing, wins)}."
        # A scoresheet is the whole record of its match, while a log may have gone missing.
        verdict = _verdict(pairing, wins, 0 if on_paper else _most_unseen(tournament, pairing, len(told), wins))
        last = next((game for game in reversed(told) if game.winner != result.winner), told[-1]).entry.id
        if verdict == "contradicted":
            message = f"{shown} {what_depends_on(tournament, pairing)}".strip()
            yield Problem("wrong-result", message, match=last, step=_last_step(library, last))
        elif verdict == "incomplete" and logs_expected:
            yield Problem("no-log", f"A game's log is missing. {shown}", match=last, step=_last_step(library, last))


def _most_unseen(tournament: Tournament, pairing: Pairing, seen: int, wins: Sequence[int]) -> int:
    """How many games may have been played besides those that have a log."""
    if pairing.result.games:
        return max(sum(pairing.result.games) - sum(wins), 0)
    if best_of := tournament.best_of(pairing):
        return 0 if max(wins) > best_of // 2 else max(best_of - seen, 0)
    return int(wins[0] == wins[1] > 0)  # one game each, and the decider is missing


def _verdict(pairing: Pairing, wins: Sequence[int], unseen: int) -> Literal["borne out", "incomplete", "contradicted"]:
    result = pairing.result
    if result.games and any(shown > reported for shown, reported in zip(wins, result.games, strict=True)):
        return "contradicted"
    if result.outcome == "won":
        seat = pairing.players.index(result.winner)
        lacking = max(wins[1 - seat] - wins[seat] + 1, 0)
    else:
        lacking = abs(wins[0] - wins[1])
    if lacking > unseen:
        return "contradicted"
    return "incomplete" if lacking or (result.games and unseen) else "borne out"


def _tally(tournament: Tournament, pairing: Pairing, wins: Sequence[int]) -> str:
    if wins[0] == wins[1]:
        return f"{wins[0]}–{wins[1]} in games" if wins[0] else "a tie"
    leader = tournament.name_of(pairing.players[wins[0] < wins[1]])
    return f"{leader} winning" if sum(wins) == 1 else f"{leader} winning {max(wins)}–{min(wins)}"


def _last_step(library: Library, match: str) -> int:
    try:
        return len(library.load(match)) - 1
    except PrizelogError:  # which `_play_problems` reports
        return 0


def _copies(game: LoggedGame) -> Iterator[Problem]:
    """The two players' logs of a game differ. Two from one player's side are one log, however they were saved."""
    by_side: dict[str | None, list[str]] = {}
    for log, players in game.logs:
        seat = log.entry.summary.viewpoint
        by_side.setdefault(log.entry.id if seat is None else players[seat], []).extend(
            handed_in.file for handed_in in log.handed_in
        )
    for files in by_side.values():
        if len(files) > 1:
            message = f"{' and '.join(files)} are the same log. It counts once."
            yield Problem("handed-in-twice", message, match=game.entry.id, step=0, file=files[-1])


def _play_problems(
    library: Library, tournament: Tournament, game: LoggedGame, decks: dict[str, Deck], catalogue: Catalogue
) -> list[Problem]:
    """Each player's log shows more of their own cards, so all are read. What two of them show is one problem."""
    from replay.follow.card_effects import judge_in  # Only an audit needs the engine, which is slow to load.

    found: dict[object, Problem] = {}
    for log, players in game.logs:
        try:
            match = library.load(log.entry.id)
            for finding in judge_in(library, match).breaches if log.entry is game.entry else ():
                found[finding] = Problem("referee", finding.message, match=match.id, step=finding.step)
            for seat, player in enumerate(players):
                for stray in _proved_strays(match, seat, decks.get(player), catalogue):
                    found.setdefault((player, stray.name), _stray_problem(tournament, player, match, stray))
        except PrizelogError as error:
            found[log.entry.id] = Problem("unreadable", f"{log.file}: {error}", match=log.entry.id, file=log.file)
    return list(found.values())


def _proved_strays(match: Match, seat: int, deck: Deck | None, catalogue: Catalogue) -> list[StrayCard]:
    if not (deck and deck.cards and match.has_board):
        return []
    return [stray for stray in check_deck(match, seat, deck.cards, catalogue).strays if _is_proved(match, seat, stray)]


def _stray_problem(tournament: Tournament, player: str, match: Match, stray: StrayCard) -> Problem:
    name, listed = tournament.name_of(player), stray.listed or "none"
    message = f"{name} shows {stray.seen} {stray.name}, and their list has {listed}."
    kind: Kind = "too-many-copies" if stray.listed else "not-in-list"
    return Problem(kind, message, player=player, match=match.id, step=stray.step)


def _is_proved(match: Match, seat: int, stray: StrayCard) -> bool:
    """Logs name the wrong owner on some lines, and nobody is accused on the importer's guess at whose a card was.

    Such a guess may add to a count, but cannot explain a card that another line shows to be the player's.
    """
    guessed = shown = False
    for event in match.events:
        faces = (*getattr(event, "cards", ()), getattr(event, "card", None))
        if any(isinstance(face, Face) and name_key(face.name) == name_key(stray.name) for face in faces):
            if isinstance(event, CardsMoved) and event.inferred:
                guessed = True
            else:
                shown |= getattr(event, "seat", None) == seat
    return not guessed or (shown and not stray.listed)
