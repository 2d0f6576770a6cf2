"""A home's stored metagame, as the field on which a change is measured."""

from collections.abc import Sequence

from msgspec.structs import replace

from dashboard.stats.metagame import MetaFilters, Metagame, archetypes
from dashboard.stats.metagame.wording import SAMPLE
from eventstore.errors import InputError
from replay import Library
from replay.play.engine import DeckSource
from replay.regress.field import DECKS_MAX, Field, metagame_field


def stored_field(
    library: Library, filters: MetaFilters, decks: Sequence[DeckSource] = (), most: int = DECKS_MAX
) -> Field:
    """The commonest decks of the chosen events, and any decks that are to meet them. Raises `InputError`."""
    metagame = Metagame(library)
    if not metagame.coverage(filters).lists:
        raise InputError("No stored event that fits has decklists. `prizelog tournament import` adds events.")
    found = ((each.name, each.share, each.cards) for each in archetypes(library, filters))
    field = metagame_field(found, decks, library.home, most)
    return replace(field, notes=(*field.notes, SAMPLE)) if metagame.settle(filters).source == "sample" else field
