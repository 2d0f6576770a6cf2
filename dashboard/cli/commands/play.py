"""`prizelog play`."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import CardsOption, PositionOption, open_library, seat_of
from dashboard.cli.output import say, tell
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.records import MatchSuperseded, SeatClaimed
from replay import Library, Match

if TYPE_CHECKING:
    from dashboard.cli.person import Person

app = typer.Typer()

_BOT = "Bot"


@app.command()
def play(
    ctx: typer.Context,
    deck: Annotated[
        str, typer.Option(metavar="DECK", help="Yours: a built-in deck, a decklist or a TOML file. Else it asks.")
    ] = "",
    against: Annotated[
        str, typer.Option(metavar="DECK", help="The bot's deck. By default, a built-in one of your deck's kind.")
    ] = "",
    cards: CardsOption = None,
    position: PositionOption = None,
    bot: Annotated[
        str, typer.Option("--bot", metavar="BOT", help="sensible, searching, random, FILE.py:CLASS or MODULE:CLASS.")
    ] = "sensible",
    ruleset: Annotated[
        str, typer.Option("--ruleset", metavar="RULESET", help="A built-in id or a TOML file. By default, standard.")
    ] = "",
    seed: Annotated[int | None, typer.Option(metavar="S", help="Fixes the shuffles and the coins.")] = None,
    earlier: Annotated[str, typer.Option("--from", metavar="MATCH", help="Take over a match, real or simulated.")] = "",
    step: Annotated[
        int | None, typer.Option(metavar="N", help="The step to go on from. By default, where you left off.")
    ] = None,
    name: Annotated[
        str, typer.Option("--as", metavar="PLAYER", help="Your name, or with --from, the player to take over.")
    ] = "",
) -> None:
    """Play a bot in the terminal, and record the match.

    You can leave at any time and go on later, or take over any match at any step to try another line. The hidden
    cards of a real match are dealt from its decklists, or else from the likeliest archetypes'.
    """
    from dashboard.cli.person import Leaving, Person
    from replay.play import load_cards, load_decks, play_match
    from replay.play.engine import play_position
    from replay.play.from_position import load_start
    from replay.rules import load_ruleset

    if earlier and (deck or against or cards or ruleset):
        raise InputError("With --from, the decks and the rules are those of that match.")
    if position and (earlier or deck or against or cards):
        raise InputError("With --position, the cards are those of the position.")
    if step is not None and not earlier:
        raise InputError("--step needs --from, to say of which match.")
    person = Person()
    players = (name.strip() or "Player", _BOT if name.strip() != _BOT else "Rival")
    with open_library(ctx) as library:
        old = library.load(earlier) if earlier else None
        if old and old.header.seed and seed is not None:
            raise InputError("With --from and a simulated match, the shuffles and the coins are those of that match.")
        seed = secrets.randbelow(10**9) if seed is None else seed
        try:
            if old and not old.header.seed:
                run = _dealing_from(library, old, step, name, person, bot, seed)
            elif old:
                run = _taking_over(library, old, step, name, person, bot)
            elif position:
                start = load_start(position, library.home, load_ruleset(ruleset) if ruleset else None)
                run = partial(play_position, seed, start, (person, bot), players, watch=person.see)
            else:
                own = [card for file in cards or () for card in load_cards(file)]
                theirs = load_decks(against, own, home=library.home)[:1] if against else []
                real = theirs[0].real if theirs else False if own else None
                decks = [load_decks(deck or person.choose_deck(real), own, home=library.home)[0], *theirs]
                run = partial(play_match, seed, ruleset or "standard", decks, (person, bot), players, watch=person.see)
            run()
            person.show_board()
        except (Leaving, KeyboardInterrupt):
            pass
        finally:  # What was played is kept even if a user's bot fails.
            if person.has_played:
                _record(library, person.events, person.seat, old)


def _taking_over(
    library: Library, match: Match, step: int | None, name: str, person: "Person", bot: str
) -> Callable[[], object]:
    from replay.play import play_again

    split, board = play_again(match.events).split, match.board(-1 if step is None else step)
    if board.finished:
        raise InputError(f"The match is over by then. Give a --step from 0 to {len(match) - 2}.")
    if split is not None and split <= board.step:
        raise InputError(
            f"Today's cards or engine play this match differently from step {split}. Give an earlier step."
        )
    claimed = library.entry(match.id).claimed_seat
    person.seat = (
        seat_of(match.header.players, name) if name else (board.turn_seat or 0) if claimed is None else claimed
    )
    person.silent_until = board.step
    bots = (bot, person) if person.seat else (person, bot)
    return partial(play_again, match.events, until=board.step, bots=bots, watch=person.see)


def _dealing_from(
    library: Library, match: Match, step: int | None, name: str, person: "Person", bot: str, seed: int
) -> Callable[[], object]:
    """A match that the engine did not play goes on from a position, in which its hidden cards are dealt."""
    from replay.follow.following import Following
    from replay.play.engine import play_position
    from replay.play.from_position import read_start
    from replay.scripts.home_cards import HomeCards
    from replay.tournament.archetypes import namer_of
    from replay.variations.dealing import deal_step, playable_position

    entry, players = library.entry(match.id), match.header.players
    if step is None and match.has_board and entry.summary.finished:
        raise InputError(f"The match is over by then. Give a --step from 0 to {len(match) - 2}.")
    following = Following(match, HomeCards(library.home))
    step = following.choice_step(-1 if step is None else step)
    dealt = deal_step(following, step, entry.decks, namer_of(library), seed)
    mover = dealt.state.seat
    seat = seat_of(players, name) if name else mover if entry.me is None else entry.me
    start = read_start(playable_position(dealt), library.home)
    tell(f"This is step {step}, with {players[mover]} to move.")
    for remark in dealt.remarks:
        tell(remark)
    person.seat = int(seat != mover)  # A position has its player to move in seat 0.
    bots = (bot, person) if person.seat else (person, bot)
    return partial(play_position, seed, start, bots, (players[mover], players[1 - mover]), watch=person.see)


def _record(library: Library, events: list[MatchEvent], seat: int, old: Match | None) -> None:
    with library.store.transaction():
        match = library.record(events)
        library.annotate(match, SeatClaimed(seat))
        if old and len(events) > len(old) and tuple(events[1 : len(old)]) == old.events[1:]:
            library.annotate(old.id, MatchSuperseded(match))
    if library.entry(match).summary.finished:
        say(f"The match is stored as {match}. See it again with `prizelog dashboard`.")
    else:
        say(f"The match so far is stored as {match}. Go on with `prizelog play --from {match[:8]}`.")
