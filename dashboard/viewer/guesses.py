"""The likely rest of the opponent's list at each step, from the cards that had been seen by then."""

from collections.abc import Sequence

from dashboard.viewer.boards import Json, patches_of
from dashboard.viewer.cards import look_of
from eventstore.values import DeckEntry
from replay import Entry, Library, Match
from replay.cards.archetypes.completing import DECK_SIZE
from replay.cards.archetypes.seen import seen_by_opponent, sightings
from replay.tournament.archetypes import namer_of


def guesses(library: Library, entry: Entry, match: Match, steps: Sequence[int]) -> Json | None:
    """None where there is nothing to guess: the list is known, or it is not a real deck of 60 cards.

    steps: The last event of each listed step, as `board_patches` takes them.
    """
    seat = 1 - (entry.me or 0)
    is_listed = seat in entry.decks and entry.decks[seat].cards
    if is_listed or match.header.source != "live" or match.header.deck_size != DECK_SIZE:
        return None
    namer, language = namer_of(library), match.header.language or "en"
    own = {each.name for each in seen_by_opponent(match, 1 - seat)}
    cards: Json = {}

    def printed(card: str) -> str:
        printing = next(iter(namer.cards.catalogue.printings(card)), None)
        name = printing.names.get(language, card) if printing and language != "en" else card
        cards.setdefault(name, look_of(card, printing))
        return name

    seen, states, last = list(sightings(match, seat)), list[Json](), None
    for step in steps:
        if seen[step] is last:
            states.append(states[-1])
            continue
        last = seen[step]
        naming = namer.name_counted(last)
        entries = [DeckEntry(count, card) for card, count in last.items()]
        # Without an archetype the rest would be only the staples that every deck plays.
        rest = namer.cards.count(namer.likely_list(entries, beside=own)) - last if naming.chance is not None else {}
        named = {"name": naming.name, "sure": naming.sure}
        states.append(named | {"rest": {printed(card): count for card, count in rest.items()}})
    return {"seat": seat, "patches": list(patches_of(states)), "cards": cards}
