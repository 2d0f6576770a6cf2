"""Everything about a match in progress. Nothing else remembers anything, so a copy can be played on from."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct

from eventstore.events import MatchEvent
from eventstore.values import Condition, Ending, Zone
from replay.engine.cards import Card, Passive, TextKind
from replay.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from replay.engine.choices import Chooser
    from replay.engine.use import Use

# What comes next: a set-up, a turn's start, one of its actions, its end, the Checkup, or nothing.
Phase = Literal["setup", "start", "turn", "end", "checkup", "over"]
Happening = Literal[
    "played", "evolved", "attacked", "became_active", "healed", "damaged", "knocked_out", "felled", "took_prizes"
]


class Harm(NamedTuple):
    """What last hurt a Pokémon, as a Knock Out records it."""

    how: Literal["attack", "counters", "condition", "effect"]
    by: str
    cause: str


class Pokemon(Struct, eq=False, gc=False):
    """A Pokémon in play. Its values are all immutable, so a shallow copy is a whole one.

    hp: Its maximum HP, as of the last time that the table was settled.
    entered: The turn in which it came into play or last evolved.
    since: When it took its spot, by `State.clock`. Of two Abilities that would stop each other, the older wins.
    afflicted: The turn in which it last became Asleep, Confused, Frozen or Paralyzed.
    poison: The damage counters that its Poison puts, where an attack has set that.
    doomed, felled: Since the table was last settled, an effect Knocked it Out, or an opposing attack's damage did.
    """

    id: int
    seat: int
    card: Card
    hp: int
    under: tuple[Card, ...] = ()
    attached: tuple[Card, ...] = ()
    damage: int = 0
    conditions: tuple[Condition, ...] = ()
    entered: int = 0
    since: int = 0
    afflicted: int = 0
    poison: int = 0
    harm: Harm | None = None
    doomed: bool = False
    felled: bool = False


class Side(Struct, eq=False):
    """One player's half of the table. A deck runs from the top down.

    ordered: The deck is in its true order. If not, only `top_known` cards at the top are in theirs, the last
        `bottom_known` lie under the rest, and chance settles each other card when it is reached.
    shuffle_due: The effect that has disturbed the deck, and is to shuffle it.
    face_up: Those of the Prize cards that have been turned face up.
    spent: What this player has used of all that works once in a game.
    """

    seat: int
    decklist: tuple[Card, ...] = ()
    deck: list[Card] = []
    hand: list[Card] = []
    prizes: list[Card] = []
    discard: list[Card] = []
    lost_zone: list[Card] = []
    active: Pokemon | None = None
    bench: list[Pokemon] = []
    ordered: bool = False
    top_known: int = 0
    bottom_known: int = 0
    shuffle_due: str = ""
    prizes_taken: int = 0
    face_up: tuple[Card, ...] = ()
    spent: tuple[str, ...] = ()

    def team(self) -> list[Pokemon]:
        """The Active Pokémon, then the Bench."""
        return [self.active, *self.bench] if self.active else self.bench.copy()

    def pile(self, zone: Zone) -> list[Card]:
        pile: list[Card] = getattr(self, zone)
        return pile

    def face_down_prizes(self) -> list[Card]:
        cards = self.prizes.copy()
        for card in self.face_up:
            cards.remove(card)
        return cards

    def copy(self) -> "Side":
        side: Side = self.__copy__()  # type: ignore[attr-defined]
        side.deck, side.hand, side.prizes = self.deck.copy(), self.hand.copy(), self.prizes.copy()
        side.discard, side.lost_zone = self.discard.copy(), self.lost_zone.copy()
        side.active = self.active and _copy_pokemon(self.active)
        side.bench = list(map(_copy_pokemon, self.bench))
        return side


_copy_pokemon: Callable[[Pokemon], Pokemon] = Pokemon.__copy__  # type: ignore[attr-defined]


class LastingEffect(Struct, frozen=True):
    """A passive that an attack or a card has left behind.

    pokemon: The id of the Pokémon that it is on, or 0 if it is on a player.
    waits_for: The player in whose next turn it will be at work. None once it is.
    ends: Whether it ends with the turn in which it is at work.
    lasts_with: The id of the Pokémon whose leaving ends it. That is the one it is on, unless its text says otherwise.
    """

    passive: Passive
    seat: int
    card: Card
    cause: str
    kind: TextKind
    pokemon: int = 0
    waits_for: int | None = None
    ends: bool = True
    lasts_with: int = 0


class Memory(NamedTuple):
    """Something of this turn or the two before it that a card may ask about. `seat` owns the card."""

    turn: int
    seat: int
    what: Happening
    card: Card
    pokemon: int = 0
    name: str = ""
    amount: int = 1


class Outcome(NamedTuple):
    """How a game ends. With no winner, `play_again` says whether a new game settles it."""

    winner: int | None
    reasons: tuple[Ending, ...]
    play_again: bool = False


class State(Struct, eq=False):
    """The table, the rules and the turn so far.

    chooser: Answers for both players and for chance.
    record: Is given each event. A search leaves it off.
    turn: Counts this game's turns, and `earlier_turns` those before Sudden Death.
    seat: Whose turn it is. In set-up, that is the player who will go second.
    used: The Abilities that were used this turn, each with its Pokémon's id, or 0 or less for a limit on the name.
    unsettled: Something in play has changed since Knock Outs were last looked for.
    index: The passives at work, by topic. It is None whenever it must be gathered again.
    attacker: The Pokémon that attacked in this step.
    """

    rules: Ruleset
    sides: tuple[Side, Side]
    chooser: "Chooser"
    record: Callable[[MatchEvent], object] | None = None
    phase: Phase = "setup"
    turn: int = 0
    earlier_turns: int = 0
    games: int = 1
    seat: int = 1
    stadium: Card | None = None
    stadium_half: Card | None = None
    stadium_owner: int = 0
    energy_played: int = 0
    supporters_played: int = 0
    stadiums_played: int = 0
    stadium_used: bool = False
    retreats: int = 0
    retreat_failed: bool = False
    attacks: int = 0
    extra_turn: bool = False
    used: tuple[tuple[int, str], ...] = ()
    effects: tuple[LastingEffect, ...] = ()
    history: tuple[Memory, ...] = ()
    next_id: int = 1
    clock: int = 0
    actions: int = 0
    outcome: Outcome | None = None
    unsettled: bool = False
    index: "dict[str, list[tuple[Any, Use]]] | None" = None
    attacker: Pokemon | None = None

    def copy(self) -> "State":
        """A state that shares only its chooser with this one, and records nothing."""
        state: State = self.__copy__()  # type: ignore[attr-defined]
        state.sides = (self.sides[0].copy(), self.sides[1].copy())
        state.record = state.index = state.attacker = None
        return state

    def in_play(self) -> list[Pokemon]:
        first, second = self.sides
        if first.active and second.active:
            return [first.active, *first.bench, second.active, *second.bench]
        return first.team() + second.team()

    def find(self, pokemon: int | None) -> Pokemon | None:
        """The Pokémon in play that has this id."""
        for each in self.in_play():
            if each.id == pokemon:
                return each
        return None

    def remember(self, what: Happening, pokemon: Pokemon, name: str = "", amount: int = 1) -> None:
        self.note(Memory(self.turn, pokemon.seat, what, pokemon.card, pokemon.id, name, amount))

    def note(self, memory: Memory) -> None:
        if self.phase != "checkup":  # A Checkup is part of no turn.
            self.history += (memory,)


def new_state(rules: Ruleset, decks: tuple[tuple[Card, ...], tuple[Card, ...]], chooser: "Chooser") -> State:
    """A match before its set-up."""
    return State(rules, (Side(0, decks[0], list(decks[0])), Side(1, decks[1], list(decks[1]))), chooser)
