"""The commands for the user's saved decks, and for what a match says of one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from dashboard.cli.inputs import open_catalogue, read_deck
from dashboard.cli.options import JsonOption, MatchArgument, open_library, seat_of
from dashboard.cli.output import print_rows, say, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import InputError
from eventstore.records import DeckNamed
from eventstore.values import DeckEntry
from replay import Entry, Library
from replay.home.decks import choose_deck, current_deck, find_deck, remove_deck, restore_deck, save_deck, saved_decks
from replay.words import plural

if TYPE_CHECKING:
    from replay.cards.deck_check import DeckCheck

decks = typer.Typer()

_EMPTY = "There are no decks yet. Try `prizelog decks add NAME FILE`."

Name = Annotated[str, typer.Argument(metavar="NAME", help="The deck's name.")]
Version = Annotated[int | None, typer.Option(metavar="N", help="An earlier version of the deck.")]
Player = Annotated[str, typer.Option(metavar="NAME", help="Whose deck it is. By default yours.")]


@decks.command()
def add(
    ctx: typer.Context,
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A decklist, or - for standard input.")],
    use: Annotated[bool, typer.Option("--use", help="Also make it the deck that new imports take.")] = False,
) -> None:
    """Save a decklist, as a new version if it has changed."""
    with open_library(ctx) as library:
        cards, before = read_deck(file, library), saved_decks(library)
        deck = save_deck(library, name, cards)
        verb = "Unchanged:" if deck in before else "Saved"
        say(f"{verb} {deck.name}, version {deck.version}, with {plural(deck.size, 'card')}.")
        if use:
            _use(library, name)


@decks.command("list")
def list_decks(
    ctx: typer.Context,
    removed: Annotated[bool, typer.Option("--removed", help="List the removed ones.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the saved decks."""
    with open_library(ctx) as library:
        current = current_deck(library)
        rows = [
            {"deck": deck.name, "version": deck.version, "cards": deck.size, "current": deck == current}
            for deck in saved_decks(library, removed=removed)
        ]
    print_rows(rows, as_json, empty="No deck is removed." if removed else _EMPTY)


@decks.command()
def show(ctx: typer.Context, name: Name, version: Version = None, as_json: JsonOption = False) -> None:
    """Print a deck as Pokémon TCG Live imports it."""
    from replay.cards import format_decklist

    with open_library(ctx) as library:
        cards = find_deck(library, name, version).cards
        if as_json:
            print_rows(map(msgspec.structs.asdict, cards), as_json)
        else:
            say(format_decklist(cards, open_catalogue(library)).rstrip())


@decks.command()
def use(
    ctx: typer.Context,
    name: Name = "",
    none: Annotated[bool, typer.Option("--none", help="Let new imports take no deck.")] = False,
) -> None:
    """Choose the deck that new imports take."""
    if bool(name) == none:
        raise InputError("Give either a deck's name or --none.")
    with open_library(ctx) as library:
        _use(library, name)


def _use(library: Library, name: str) -> None:
    deck = choose_deck(library, name)
    say(f"New imports take {deck.name if deck else 'no deck'}.")


@decks.command()
def remove(ctx: typer.Context, name: Name) -> None:
    """Take a deck off the list. Its matches keep it."""
    with open_library(ctx) as library:
        say(f"Removed {remove_deck(library, name).name}. `prizelog decks restore` brings it back.")


@decks.command()
def restore(ctx: typer.Context, name: Name) -> None:
    """Put a removed deck back on the list."""
    with open_library(ctx) as library:
        say(f"{restore_deck(library, name).name} is on the list.")


@decks.command()
def assign(
    ctx: typer.Context,
    match: MatchArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved deck. By default the current one.")] = "",
    version: Version = None,
    player: Player = "",
    none: Annotated[bool, typer.Option("--none", help="Take the deck off the match, name and list.")] = False,
) -> None:
    """Say which deck was played in a match."""
    if none and (name or version):
        raise InputError("Give either a deck or --none.")
    with open_library(ctx) as library:
        entry, current = library.entry(match), current_deck(library)
        if none:
            seat = _seat(entry, player)
            library.annotate(entry.id, DeckNamed(seat, ""))
            say(f"In {entry.id}, {entry.summary.players[seat]} now has no deck.")
            return
        if not name and not current:
            raise InputError("There is no current deck, so name one: `prizelog decks assign MATCH NAME`.")
        deck, seat = find_deck(library, current.name if current and not name else name, version), _seat(entry, player)
        library.annotate(entry.id, deck.used_by(seat))
    say(f"In {entry.id}, {entry.summary.players[seat]} played {deck.name}, version {deck.version}.")


@decks.command()
def check(
    ctx: typer.Context,
    match: MatchArgument,
    deck: Annotated[str, typer.Option(metavar="NAME", help="A saved deck, in place of the match's own.")] = "",
    decklist: Annotated[Path | None, typer.Option(metavar="FILE", help="A decklist, likewise.")] = None,
    player: Player = "",
    as_json: JsonOption = False,
) -> None:
    """Show what was in the Prizes, and any card not listed.

    The status is 1 if the match shows a card that the list lacks, or more copies than it has.
    """
    from replay.cards.deck_check import check_deck

    with open_library(ctx) as library:
        entry, loaded, catalogue = library.entry(match), library.load(match), open_catalogue(library)
        seat = _seat(entry, player)
        result = check_deck(loaded, seat, _cards_to_check(library, entry, seat, deck, decklist), catalogue)
    if result.unidentified:
        warn(f"The list gives {plural(result.unidentified, 'card')} by an id alone. `prizelog cards sync` names them.")
    if as_json:
        _print_check_as_json(result)
    else:
        _print_check(result, entry.summary.players[seat])
    finish(found=result.strays)


def _seat(entry: Entry, player: str) -> int:
    if player:
        return seat_of(entry.summary.players, player)
    if entry.me is None:
        raise InputError(f"Say whose deck it is with --player: {' or '.join(entry.summary.players)}.")
    return entry.me


def _cards_to_check(library: Library, entry: Entry, seat: int, deck: str, file: Path | None) -> Sequence[DeckEntry]:
    if deck and file:
        raise InputError("Give either --deck or --decklist.")
    if file:
        return read_deck(file, library)
    if deck:
        return find_deck(library, deck).cards
    if seat in entry.decks and entry.decks[seat].cards:
        return entry.decks[seat].cards
    raise InputError(
        f"Match {entry.id} has no decklist for {entry.summary.players[seat]}. "
        "Give --deck or --decklist, or use `prizelog decks assign`."
    )


def _print_check_as_json(result: "DeckCheck") -> None:
    blank = {"prized": 0, "maybe_prized": 0, "prize_steps": (), "stray_step": None}
    rows = {card.name: {"card": card.name, **blank, **msgspec.structs.asdict(card)} for card in result.cards}
    for stray in result.strays:
        row = rows.setdefault(stray.name, {"card": stray.name, **blank, "listed": 0, "seen": stray.seen})
        row["stray_step"] = stray.step
    fields = ("card", "listed", "seen", *blank)
    print_rows(({field: row[field] for field in fields} for row in rows.values()), as_json=True)


def _print_check(result: "DeckCheck", player: str) -> None:
    prized = sorted(result.cards, key=lambda card: (-card.prized, -card.maybe_prized))
    rows = [
        {
            "card": card.name,
            "listed": card.listed,
            "prized": card.prized or None,
            "maybe": card.maybe_prized or None,
            "taken at step": sorted(set(card.prize_steps)),
        }
        for card in prized
        if card.prized or card.maybe_prized
    ]
    title = f"{player}'s Prizes: {f'{result.unknown_prizes} unknown' if result.unknown_prizes else 'all known'}"
    print_rows(rows, as_json=False, title=title, empty="No card of the list was in the Prizes.")
    say("")
    strays = [
        {"card": card.name, "listed": card.listed, "seen": card.seen, "step": card.step} for card in result.strays
    ]
    if not print_rows(strays, as_json=False, title="Cards beyond the list"):
        tell("Every card seen is in the list.")
