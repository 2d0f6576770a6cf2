"""Answers the engine's questions with the choices that a recorded play seems to have made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import CoinFace, Zone
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Ask, Choice, Chooser
from replay.engine.state import State
from replay.follow.plays import Play
from replay.follow.shown import Shown, from_piles

T = TypeVar("T")

# How well an option fits the play. The last is tried only where there is nothing else.
_SHOWN, _LIKELY, _NOTHING, _POSSIBLE, _WRONG = range(5)

# Something that is done to a Pokémon: a verb of `Choice`, the Pokémon's id, and a card's name or another id.
Deed = tuple[str, int | None, str | int]


class NoCoinError(Exception):
    """The engine flips a coin that the play does not have."""


class Guide(Chooser):
    """Takes the option that fits best, except at the forks for which `route` names another by its rank.

    forks: How many options there were at each fork so far.
    coins: Those of the play that the engine has not flipped yet.
    """

    def __init__(self, play: Play, shown: Shown, route: Sequence[int]) -> None:
        self.forks: list[int] = []
        self.coins = [event for event in play.events if isinstance(event, e.CoinFlipped)]
        self._play, self._route, self._after, self._taken = play, route, shown.after, shown.taken.copy()
        self._deeds: Counter[Deed] = Counter()
        for event in play.events:
            for deed, size in _deeds(event):
                self._deeds[deed] += size
        self._picked: list[Card] = []  # by chance, since the last event
        self._ids = [event.pokemon for event in play.events if isinstance(event, e.PokemonPlayed)]

    def fork(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        depth = len(self.forks)
        self.forks.append(len(options))
        return options[self._route[depth] if depth < len(self._route) else 0]

    def name_next_pokemon(self, state: State) -> None:
        """Have the next Pokémon that comes into play get the id that it has in the match."""
        if self._ids:
            state.next_id = self._ids.pop(0)

    def see(self, state: State, event: MatchEvent) -> None:
        """Cross off what the engine has done."""
        self._picked.clear()
        for deed, size in _deeds(event):
            self._deeds[deed] -= size
        for seat, source, target, size, faces in from_piles(event):
            for name in [face.name for face in faces] + [UNKNOWN.name] * (size - len(faces)):
                for each in self._taken:
                    same_way = (each.target == source) == (target == source)
                    if (each.seat, each.source, each.card.name) == (seat, source, name) and same_way:
                        self._taken.remove(each)
                        break
        if isinstance(event, e.PokemonPlayed):
            self.name_next_pokemon(state)

    def has_more(self) -> bool:
        """Whether the play shows anything, beyond a Knock Out's aftermath, that the engine has not done yet."""
        left = (verb for (verb, _, _), size in self._deeds.items() if size > 0)
        return any(each.source != "prizes" for each in self._taken) or any(verb != "knock_out" for verb in left)

    # Chance

    def coin(self, state: State, seat: int) -> CoinFace | None:
        """A line that sums up several coins does not give their order."""
        if not self.coins:
            raise NoCoinError
        first = self.coins[0]
        together = [coin for coin in self.coins if first.line is not None and coin.line == first.line] or [first]
        coin = self.fork(list({coin.face: coin for coin in together}.values()))
        self.coins.remove(coin)
        return coin.face

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        """The next card that the play takes from this pile, or else one that tells the engine nothing."""
        side = state.sides[seat]
        aside = Counter(side.deck[: side.top_known] if zone == "deck" else self._picked)
        for each in self._taken:
            if (each.seat, each.source) == (seat, zone):
                if aside[each.card]:
                    aside[each.card] -= 1
                elif each.card in cards:
                    self._picked.append(each.card)
                    return each.card
        return UNKNOWN if UNKNOWN in cards else cards[0]

    # The players

    def choose(self, ask: Ask) -> Choice | None:
        ranked = sorted(((self._fit(ask, option), option) for option in ask.options), key=lambda pair: pair[0])
        return self.fork([option for (fit, _), option in ranked if fit != _WRONG] or [ranked[0][1]])

    def _fit(self, ask: Ask, option: Choice | None) -> tuple[int, int]:
        """How well an option fits, and its place among those that fit as well."""
        if option is None:
            return _NOTHING, 0
        if option.verb in ("move", "bench"):
            return self._card_fit(ask, option)
        if option.verb == "yes":
            named = (getattr(event, "name", "") or event.cause for event in self._play.events)
            is_silent = ask.use and ask.use.kind == "ability" and ask.use.cause not in named
            return _POSSIBLE if is_silent else _LIKELY, 0
        if option.verb == "reflip":
            return _LIKELY if self.coins else _WRONG, 0
        if option.verb == "number":
            sizes = (getattr(event, "count", None) for event in self._play.events)
            return _SHOWN if option.amount in sizes else _POSSIBLE, 0
        if option.move:
            chosen = [event.option for event in self._play.events if isinstance(event, e.OptionChosen)]
            return _SHOWN if option.move.name in chosen else _WRONG if chosen else _POSSIBLE, 0
        return self._pokemon_fit(option)

    def _card_fit(self, ask: Ask, option: Choice) -> tuple[int, int]:
        card, seat = option.card, option.seat
        assert card
        target = {"top": "deck", "bottom": "deck", "": None}.get(option.target, option.target)
        picked = [each.name for each in ask.picked].count(card.name) if option.verb == "move" else 0
        way = (seat, option.source, target, card.name)
        places = [at for at, each in enumerate(self._taken) if (*each[:3], each.card.name) == way]
        if len(places) > picked:
            return _SHOWN, 2 * places[picked] + (self._taken[places[picked]].card is not card)
        if target == option.source:  # A log does not show what stays in its pile.
            return _LIKELY if card is UNKNOWN else _POSSIBLE, 0
        for (owner, zone), after in self._after.items():  # The log may take the card there by another way.
            if (owner, zone) == (seat, target) and after.count(card) > ask.state.sides[seat].pile(zone).count(
                card
            ) + picked:
                return _LIKELY, 0
        return _WRONG, 0

    def _pokemon_fit(self, option: Choice) -> tuple[int, int]:
        pokemon, verb = option.pokemon, option.verb
        if not pokemon:
            return _POSSIBLE, 0
        detail = option.card.name if option.card else ""
        if option.to:
            detail = f"{detail} {option.to.id}"
        verb = "switch" if verb == "promote" else verb
        deed = (verb, pokemon.id, detail)
        if self._deeds[deed] > option.given * option.amount:
            return _SHOWN, list(self._deeds).index(deed)
        if verb == "pick":
            mentioned = [id_ for (_, id_, _), size in self._deeds.items() if size > 0]
            if pokemon.id in mentioned:
                return _SHOWN, mentioned.index(pokemon.id)
        if verb in ("evolve", "attach", "swap"):
            return _WRONG, 0
        # What a log does not show was prevented. Pieces that are left over go where the first of them went.
        spared = any(
            isinstance(each, e.EffectPrevented) and each.target == pokemon.card.name for each in self._play.events
        )
        return _POSSIBLE, -2 * (option.given * option.amount > self._deeds[deed]) - spared


_VERBS = {
    e.Evolved: "evolve", e.CardAttached: "attach", e.PokemonSwapped: "swap", e.Switched: "switch", e.Promoted: "switch",
    e.PokemonRemoved: "remove", e.KnockedOut: "knock_out", e.Devolved: "devolve", e.Healed: "heal",
}  # fmt: skip


def _deeds(event: MatchEvent) -> Iterator[tuple[Deed, int]]:
    """What an event does to Pokémon, each with how much of it."""
    match event:
        case e.DamageDealt():
            yield ("damage", event.pokemon, ""), event.amount or 1
        case e.CountersPlaced():
            yield ("counters", event.pokemon, ""), event.count
        case e.CountersMoved():
            yield ("move_counters", event.pokemon, f" {event.to_pokemon}"), event.count
        case e.AttachmentMoved():
            yield ("shift", event.pokemon, f"{event.card.name} {event.to_pokemon}"), 1
        case e.CardsDetached():
            yield from ((("detach", event.pokemon, card.name), 1) for card in event.cards)
        case _ if verb := _VERBS.get(type(event)):
            card = getattr(event, "card", None)
            yield (verb, event.pokemon, card.name if card else ""), 1  # type: ignore[union-attr]
