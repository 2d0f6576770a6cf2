"""Adding the archetypes of a home's events to those that ship."""

from collections.abc import Sequence

from msgspec.structs import replace

from replay.cards.archetypes.main_pokemon import is_named_in
from replay.cards.archetypes.namer import Namer
from replay.cards.archetypes.profiles import Profile


def with_learned(shipped: Namer, learned: Sequence[Profile]) -> Namer:
    """A namer that knows both. Where the events have another name for a deck that ships, theirs counts."""
    if not learned:
        return shipped
    known = {profile.name for profile in shipped.profiles if profile.labelled}
    in_use = {profile.name for profile in learned}
    renamed: dict[str, str] = {}
    for profile in sorted(learned, key=lambda profile: -profile.lists):
        if profile.name not in known:
            ours = _counterpart(shipped, profile)
            if ours and ours not in in_use:
                renamed.setdefault(ours, profile.name)
    profiles = [replace(each, name=renamed.get(each.name, each.name)) for each in shipped.profiles]
    return Namer([*profiles, *learned], shipped.cards.catalogue)


def _counterpart(shipped: Namer, profile: Profile) -> str:
    """Our name for the same deck. There is none if the event's name points to a Pokémon that sets it apart."""
    typical = profile.typical()
    ours = shipped.name_counted(typical).name
    namesakes = [each for each in shipped.profiles if each.name == ours]
    pokemon = [card for card in typical if shipped.cards[card].line]
    distinctive = [card for card in pokemon if is_named_in(card, profile.name) and not is_named_in(card, ours)]
    same = any(all(each.share(card) >= 0.5 for card in distinctive) for each in namesakes)
    return ours if same else ""
