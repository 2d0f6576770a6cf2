"""Each event as a plain sentence, which names only the cards that its reader could see."""

from collections.abc import Callable, Sequence
from typing import Any

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Condition, Ending, Face, Zone
from replay.boards.board import Board, names
from replay.boards.piles import ZONE_NAMES
from replay.words import cards_named, counted, listed

ENDINGS: dict[Ending, str] = {
    "prizes": "all Prizes taken",
    "no_pokemon": "no Pokémon left in play",
    "deck_out": "no card left to draw",
    "concession": "by concession",
    "timeout": "on time",
    "turn_limit": "at the turn limit",
    "other": "",
}


def sentence(board: Board, event: MatchEvent, reader: int | None = None) -> str:
    """What an event does to the board before it, as told to one seat, or with everything known."""
    return SENTENCES[type(event)](_Scene(board, getattr(event, "seat", None), reader), event) + "."


class _Scene:
    """The words for what is on a board, from the side of the seat that an event is about."""

    def __init__(self, board: Board, seat: int | None, reader: int | None) -> None:
        self.board, self.seat, self.reader = board, seat, reader
        self.who = board.player(seat) or ""

    def name(self, pokemon: int | None) -> str:
        """The name of any Pokémon in play."""
        for seat, side in enumerate(self.board.sides):
            if found := side.find(pokemon):
                return "a face-down Pokémon" if self.face_down(seat) else found.name
        return "Pokémon"

    def owned(self, pokemon: int | None, seat: int | None = None) -> str:
        """A Pokémon with its owner, and as Benched if the Active Pokémon has the same name."""
        side = self.board.sides[(self.seat or 0) if seat is None else seat]
        name, active = self.name(pokemon), side.active
        benched = "Benched " if active and active.name == name and active.id != pokemon else ""
        return f"{side.player}'s {benched}{name}"

    def placed(self, pokemon: int) -> str:
        """A Pokémon's name, with its spot if that tells it from a namesake."""
        side = self.board.sides[self.seat or 0]
        name, active = self.name(pokemon), side.active
        if not active or active.name != name or all(benched.name != name for benched in side.bench):
            return name
        return f"the Active {name}" if active.id == pokemon else f"a Benched {name}"

    def cards(self, faces: Sequence[Face], count: int = 0) -> str:
        watchers = ("both", "owner" if self.reader == self.seat else "opponent")
        seen = [face.name for face in faces if self.reader is None or face.seen in watchers]
        return cards_named(seen, count or len(faces))

    def face_down(self, seat: int | None) -> bool:
        return self.board.phase == "setup" and self.reader not in (None, seat)


def _pile(zone: Zone) -> str:
    return "the Lost Zone" if zone == "lost_zone" else f"their {ZONE_NAMES[zone]}"


def _from(zone: Zone) -> str:
    return "" if zone == "hand" else f" from {_pile(zone)}"


def _conditions(conditions: Sequence[Condition]) -> str:
    return listed([condition.title() for condition in conditions])


def _turn_started(scene: _Scene, event: e.TurnStarted) -> str:
    return f"{scene.who} began turn {event.turn}" if scene.who else f"Turn {event.turn} began"


def _mulligan(scene: _Scene, event: e.MulliganTaken) -> str:
    return f"{scene.who} took a mulligan" + (f", showing {scene.cards(event.cards)}" if event.cards else "")


def _coin(scene: _Scene, event: e.CoinFlipped) -> str:
    reason = f" for being {event.condition.title()}" if event.condition else ""
    return f"{scene.who} flipped {event.face or 'a coin out of sight'}{reason}"


def _drawn(scene: _Scene, event: e.CardsDrawn) -> str:
    cards = scene.cards(event.cards, event.count)
    return {
        "search": f"{scene.who} took {cards} from their deck",
        "opening_hand": f"{scene.who} drew an opening hand of {cards}",
        "mulligan_bonus": f"{scene.who} drew {cards} for the other player's mulligans",
    }.get(event.reason, f"{scene.who} drew {cards}")


def _moved(scene: _Scene, event: e.CardsMoved) -> str:
    cards = scene.cards(event.cards, event.count)
    if event.target == "discard":
        return f"{scene.who} discarded {cards}{_from(event.source)}"
    place = {"top": "on top of", "bottom": "on the bottom of", "within": "into"}[event.place]
    return f"{scene.who} put {cards}{_from(event.source)} {place} {_pile(event.target)}"


def _played(scene: _Scene, event: e.PokemonPlayed) -> str:
    name = "a Pokémon face down" if scene.face_down(event.seat) else event.card.name
    spot = "in the Active Spot" if event.spot == "active" else "on the Bench"
    return f"{scene.who} put {name} {spot}{_from(event.source)}"


def _devolved(scene: _Scene, event: e.Devolved) -> str:
    pokemon = scene.board.sides[event.seat].find(event.pokemon)
    stage = f" into {pokemon.under[-1].name}" if pokemon and pokemon.under else ""
    return f"{scene.owned(event.pokemon)} devolved{stage}"


def _detached(scene: _Scene, event: e.CardsDetached) -> str:
    cards = cards_named(names(event.cards))
    if event.target == "discard":
        return f"{cards} {'was' if len(event.cards) == 1 else 'were'} discarded from {scene.owned(event.pokemon)}"
    return f"{cards} went from {scene.owned(event.pokemon)} to {_pile(event.target)}"


def _retreated(scene: _Scene, event: e.Retreated) -> str:
    name, other = scene.name(event.pokemon), scene.name(event.to_pokemon)
    replacement = "" if event.to_pokemon is None else " for another" if other == name else f" for {other}"
    cost = f", paying {cards_named(names(event.paid))}" if event.paid else ""
    return f"{scene.who} retreated {name}{replacement}{cost}"


def _prevented(scene: _Scene, event: e.EffectPrevented) -> str:
    what = "The damage" if event.what == "damage" else "The effect"
    target = f" {'to' if event.what == 'damage' else 'on'} {event.target}" if event.target else ""
    return f"{what}{target} was prevented"


def _counters_placed(scene: _Scene, event: e.CountersPlaced) -> str:
    reason = f" for being {event.condition.title()}" if event.condition else ""
    return f"{scene.owned(event.pokemon)} got {counted(event.count, 'damage counter')}{reason}"


def _counters_moved(scene: _Scene, event: e.CountersMoved) -> str:
    way = f"from {scene.owned(event.pokemon)} to {scene.owned(event.to_pokemon, event.to_seat)}"
    return f"{counted(event.count, 'damage counter').capitalize()} moved {way}"


def _stadium_played(scene: _Scene, event: e.StadiumPlayed) -> str:
    replaced = f", replacing {scene.board.stadium.card.name}" if scene.board.stadium else ""
    return f"{scene.who} played the Stadium {event.card.name}{_from(event.source)}{replaced}"


def _knocked_out(scene: _Scene, event: e.KnockedOut) -> str:
    benched = any(pokemon.id == event.pokemon for pokemon in scene.board.sides[event.seat].bench)
    return f"{scene.who}'s {event.name or 'Pokémon'} was Knocked Out{' on the Bench' if benched else ''}"


def _prizes_taken(scene: _Scene, event: e.PrizesTaken) -> str:
    cards = scene.cards(event.cards, event.count)
    known = "" if cards == counted(event.count, "card") else f": {cards}"
    return f"{scene.who} took {counted(event.count, 'Prize')}{known}"


def _ended(scene: _Scene, event: e.MatchEnded) -> str:
    result = "The match was a tie" if event.winner is None else f"{scene.board.player(event.winner)} won"
    reasons = listed([ENDINGS[reason] for reason in event.reasons if ENDINGS[reason]])
    return f"{result} ({reasons})" if reasons else result


# In the short ones, `s` is the scene and `x` the event.
SENTENCES: dict[type, Callable[[_Scene, Any], str]] = {
    e.MatchStarted: lambda s, x: f"{x.players[0]} and {x.players[1]} sat down to play",
    e.TossCalled: lambda s, x: f"{s.who} called {x.call}",
    e.TossWon: lambda s, x: f"{s.who} won the toss",
    e.TurnOrderSet: lambda s, x: f"{s.board.player(x.first)} goes first",
    e.MulliganTaken: _mulligan,
    e.PrizesDealt: lambda s, x: f"{s.who} set out {counted(x.count, 'Prize')}",
    e.TurnStarted: _turn_started,
    e.TurnEnded: lambda s, x: f"{s.who} ran out of time" if x.timed_out else f"{s.who} ended the turn",
    e.CheckupStarted: lambda s, x: "Pokémon Checkup",
    e.CoinFlipped: _coin,
    e.Shuffled: lambda s, x: f"{s.who} shuffled {_pile(x.zone)}",
    e.CardsDrawn: _drawn,
    e.CardsMoved: _moved,
    e.CardsRevealed: lambda s, x: f"{s.who} showed {s.cards(x.cards)}",
    e.PokemonPlayed: _played,
    e.Evolved: lambda s, x: f"{s.who} evolved {s.placed(x.pokemon)} into {x.card.name}{_from(x.source)}",
    e.Devolved: _devolved,
    e.PokemonSwapped: lambda s, x: f"{s.who} swapped {s.placed(x.pokemon)} for {x.card.name}{_from(x.source)}",
    e.CardAttached: lambda s, x: f"{s.who} attached {x.card.name}{_from(x.source)} to {s.placed(x.pokemon)}",
    e.AttachmentMoved: lambda s, x: f"{x.card.name} moved from {s.owned(x.pokemon)} to {s.placed(x.to_pokemon)}",
    e.CardsDetached: _detached,
    e.PokemonRemoved: lambda s, x: f"{s.owned(x.pokemon)} left play for {_pile(x.target)}",
    e.Retreated: _retreated,
    e.RetreatFailed: lambda s, x: f"{s.owned(x.pokemon)} failed to retreat",
    e.Switched: lambda s, x: f"{s.owned(x.pokemon)} was switched into the Active Spot",
    e.Promoted: lambda s, x: f"{s.who} sent {s.name(x.pokemon)} to the Active Spot",
    e.HpChanged: lambda s, x: f"{s.owned(x.pokemon)} now has {'unknown' if x.hp is None else x.hp} HP",
    e.TrainerPlayed: lambda s, x: f"{s.who} played {x.card.name}",
    e.StadiumPlayed: _stadium_played,
    e.StadiumUsed: lambda s, x: f"{s.who} used {x.name}",
    e.StadiumRemoved: lambda s, x: f"{s.board.stadium.card.name if s.board.stadium else 'The Stadium'} left play",
    e.AbilityUsed: lambda s, x: f"{s.who if x.pokemon is None else s.owned(x.pokemon)} used {x.name}",
    e.AttackUsed: lambda s, x: f"{s.owned(x.pokemon)} attacked with {x.name}",
    e.CardActivated: lambda s, x: f"{x.name} took effect",
    e.OptionChosen: lambda s, x: f"{s.who} chose {x.option.rstrip('.')}",
    e.EffectPrevented: _prevented,
    e.PowerSpent: lambda s, x: f"{s.who} can use no more {x.power} in this game",
    e.DamageDealt: lambda s, x: f"{s.owned(x.pokemon)} took {x.amount} damage",
    e.CountersPlaced: _counters_placed,
    e.CountersMoved: _counters_moved,
    e.Healed: lambda s, x: f"{s.owned(x.pokemon)} healed {x.amount} damage",
    e.ConditionApplied: lambda s, x: f"{s.owned(x.pokemon)} is now {x.condition.title()}",
    e.ConditionsEnded: lambda s, x: f"{s.owned(x.pokemon)} is no longer {_conditions(x.cured) or 'affected'}",
    e.KnockedOut: _knocked_out,
    e.PrizesTaken: _prizes_taken,
    e.SuddenDeathStarted: lambda s, x: "Both players won at once, so Sudden Death began",
    e.MatchEnded: _ended,
    e.DoubtsChanged: lambda s, x: f"The log leaves {len(x.doubts) or 'none'} of {s.who}'s Pokémon uncertain",
    e.Remarked: lambda s, x: x.text.rstrip("."),
    e.LineUnread: lambda s, x: f"This line could not be read: {x.text.rstrip('.')}",
    e.LineContradicted: lambda s, x: f"This line does not fit the board: {x.problem.rstrip('.')}",
}
