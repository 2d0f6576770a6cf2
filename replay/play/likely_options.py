"""Ranks a question's options by how well they fit a recorded match's next events."""

from collections.abc import Sequence
from operator import attrgetter

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.engine.choices import Ask, Choice
from replay.engine.state import Pokemon
from replay.play.previews import preview

_AHEAD = 30  # More events than one card's text brings about.
# The ranks of options, best first. A Pokémon that the events name ranks by how soon they do, from 1 to `_AHEAD`.
SURE, DECLINING, POSSIBLE, GUESS = 0, _AHEAD + 1, _AHEAD + 2, _AHEAD + 3

# What a player settles in choosing an event. The rest of it, such as an amount of damage, follows from the rules.
_CHOSEN = (
    "seat", "cause", "pokemon", "to_pokemon", "card", "name", "paid", "call", "first", "reason", "source", "option",
)  # fmt: skip
_CHOSEN_OF = {
    kind: attrgetter(*(field for field in _CHOSEN if field in kind.__struct_fields__))
    for kind in e.Event.__subclasses__()
}
_TARGETING = ("damage", "counters", "heal", "remove", "devolve", "knock_out", "pick")


def likely_options(ask: Ask, record: Sequence[MatchEvent], step: int, last: int) -> list[tuple[int, int]]:
    """The rank and the place of each option that the record from this step on may hold, best first.

    last: The place of the answer before this one.
    """
    first, ahead = ask.options[0], record[step : step + _AHEAD]
    assert first
    if first.verb == "move":
        ranks = _picking_cards(ask, ahead)
    elif ask.question == "action":
        ranks = _acting(ask, ahead)
    elif ask.question == "effect" or first.verb == "yes":
        ranks = [_rank_in_effect(ask, choice, ahead, place == last) for place, choice in enumerate(ask.options)]
    else:
        ranks = _setting_up(ask, ahead[0])
    return sorted((rank, place) for place, rank in enumerate(ranks) if rank is not None)


def _is_choice(option: MatchEvent | None, then: MatchEvent) -> bool:
    if isinstance(then, e.RetreatFailed):
        return isinstance(option, e.Retreated) and option.paid == then.paid
    if type(option) is not type(then) or _CHOSEN_OF[type(then)](option) != _CHOSEN_OF[type(then)](then):
        return False
    return not isinstance(option, e.CardsDetached) or option.cards == getattr(then, "cards", ())


def _acting(ask: Ask, ahead: Sequence[MatchEvent]) -> list[int | None]:
    """A flip, for Confusion or for a card in play, may come between an action and its event, or prevent that event."""
    then = next((event for event in ahead if not isinstance(event, e.CoinFlipped | e.CardActivated)), ahead[0])
    otherwise = GUESS if isinstance(ahead[0], e.CardActivated) else None
    return [SURE if _is_choice(preview(ask, choice), then) else otherwise for choice in ask.options]


def _setting_up(ask: Ask, then: MatchEvent) -> list[int | None]:
    options = [preview(ask, choice) for choice in ask.options]
    fitting = [_is_choice(option, then) for option in options]
    if not any(fitting):
        return [None if option else DECLINING for option in options]
    # A bonus that the rules have made smaller is the bot's to decide, and is not declined.
    count = getattr(then, "count", 0)
    return [
        SURE if fits and getattr(each, "count", 0) == count else None
        for each, fits in zip(options, fitting, strict=True)
    ]


def _picking_cards(ask: Ask, ahead: Sequence[MatchEvent]) -> list[int | None]:
    """One event lists all the picks in their order. It is mostly the next, but a text may draw or shuffle first."""
    ranks: dict[tuple[str, str], int] = {}
    for soon, event in enumerate(ahead):
        if ask.use and event.cause != ask.use.cause:
            break
        listed = getattr(event, "cards", ())[len(ask.picked) :]
        # Face-up Prize cards are picked among face-down ones, which chance gives.
        for face in listed if isinstance(event, e.PrizesTaken) else listed[:1]:
            ranks.setdefault((face.name, face.printing), POSSIBLE if soon else SURE)
    cards = (choice and choice.card for choice in ask.options)
    return [ranks.get((card.name, card.printing)) if card else DECLINING for card in cards]


def _rank_in_effect(ask: Ask, choice: Choice | None, ahead: Sequence[MatchEvent], was_last: bool) -> int | None:
    then, cause = ahead[0], ask.use.cause if ask.use else None
    if choice is None:
        return DECLINING
    if choice.verb in ("yes", "reflip", "number"):
        if isinstance(then, e.OptionChosen) and then == preview(ask, choice):
            return SURE
        return 1 if cause in (then.cause, getattr(then, "name", "")) else POSSIBLE
    if choice.verb not in _TARGETING or not choice.pokemon:
        return SURE if _is_choice(preview(ask, choice), then) else GUESS
    soon, event = _first_naming(choice.pokemon, ahead, cause)
    if not any(each and each.given for each in ask.options):
        return soon or (POSSIBLE if choice.verb == "pick" else GUESS)
    # Only each Pokémon's total is recorded, so one is given all its pieces before the next gets any.
    if not was_last:
        return soon if soon and not choice.given else None
    total = getattr(event, "count", 0) or (event.stages[0].total if isinstance(event, e.DamageDealt) else 0)
    return 1 if total > choice.given * choice.amount else POSSIBLE


def _first_naming(pokemon: Pokemon, ahead: Sequence[MatchEvent], cause: str | None) -> tuple[int, MatchEvent | None]:
    """The first event of this cause that names a Pokémon, and how soon it comes, counted from 1."""
    for soon, event in enumerate(ahead, 1):
        spared = isinstance(event, e.EffectPrevented) and event.target == pokemon.card.name
        if cause in (None, event.cause) and (spared or getattr(event, "pokemon", 0) == pokemon.id):
            return soon, event
    return 0, None
