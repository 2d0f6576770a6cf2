"""A play that the engine could not follow, and whether a card with no script is to blame."""

from collections.abc import Iterator
from typing import NamedTuple

from eventstore import events as e
from replay.engine.cards import Card
from replay.engine.state import State
from replay.follow.plays import Play
from replay.follow.printings import move_names
from replay.follow.search import Search, Try


class Miss(NamedTuple):
    """step, line: Where the play begins.
    actions: How many actions it holds. A turn's start or a pass counts as one only when it is missed.
    unscripted: The text with no script that it uses, or else the cards with none that may have had a say in it.
    """

    step: int
    line: int | None
    action: str
    why: str
    actions: int
    unscripted: tuple[str, ...]


def miss_of(search: Search, tried: Try) -> Miss:
    play, lacking = search.play, lacks_script(search)
    bystanders = () if lacking else tuple(dict.fromkeys(_unscripted_in_play(search.before, tried.state)))
    why = f"the engine has no script for {lacking}" if lacking else tried.problems[0]
    if bystanders:
        why += f"; it has no script for {' or '.join(bystanders)}"
    step = next((at for at, event in enumerate(play.events, play.first) if event is play.head), play.first - 1)
    line = play.head.line if play.head else search.boards[0].line
    return Miss(step, line, _title(play), why, play.actions or 1, (lacking,) if lacking else bystanders)


def lacks_script(search: Search) -> str:
    """The text that a play uses and the engine has no script for, if any. Such a play is never followed."""
    state, card = search.before, search.card
    if card and card.name in card.unscripted and (not card.kind or isinstance(search.play.head, e.TrainerPlayed)):
        return card.name
    for event in search.play.events:
        if isinstance(event, e.StadiumUsed) and state.stadium and state.stadium.unscripted:
            return event.name
        if isinstance(event, e.AttackUsed | e.AbilityUsed | e.OptionChosen):
            name = event.option if isinstance(event, e.OptionChosen) else event.name
            cards = [each for each in _cards_at_hand(search) if name in move_names(each)]
            if all(name in each.unscripted for each in cards) and (cards or not isinstance(event, e.OptionChosen)):
                return name
    return ""


def _cards_at_hand(search: Search) -> Iterator[Card]:
    for pokemon in search.before.in_play():
        yield from (pokemon.card, *pokemon.under, *pokemon.attached)
    for pile in search.shown.before.values():
        yield from pile


def _unscripted_in_play(*states: State) -> Iterator[str]:
    """The cards in play of which the engine lacks a fact, or a text other than an attack's."""
    for state in states:
        cards = [card for pokemon in state.in_play() for card in (pokemon.card, *pokemon.attached)]
        for card in filter(None, (*cards, state.stadium)):
            if set(card.unscripted) - {attack.name for attack in card.attacks}:
                yield card.name


_TITLES = {
    "start": "the turn's start", "pass": "passing", "checkup": "the Checkup", "unnamed": "an unnamed action",
    "foiled": "a failed attack",
}  # fmt: skip


def _title(play: Play) -> str:
    match head := play.head:
        case _ if play.kind in _TITLES:
            return _TITLES[play.kind]
        case e.PokemonPlayed() | e.TrainerPlayed() | e.StadiumPlayed():
            return f"playing {head.card.name}"
        case e.Evolved():
            return f"evolving into {head.card.name}"
        case e.CardAttached():
            return f"attaching {head.card.name}"
        case e.AbilityUsed() | e.AttackUsed() | e.StadiumUsed():
            return f"using {head.name}"
    return "retreating"
