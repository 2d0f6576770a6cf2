"""One match in progress: its events, the fold's board, the referee beside it, and the players."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, cast

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import CardKind, CoinFace, Condition, Ending, Face, Seen
from replay.boards.board import Board, Pokemon, names
from replay.boards.fold import apply, start
from replay.play.chance import ShuffleMethod, Shuffler, Stream
from replay.play.decisions import TRUSTED_BOTS, Bot, Concession, Decision, Glance, Option, Question
from replay.play.position import Position
from replay.rules import Referee, Ruleset

if TYPE_CHECKING:
    from replay.play.cards import Card

Chosen = TypeVar("Chosen", bound=Option)
# Is shown each event with the engine's own board just before it, and the first with the board that it sets out.
Watcher = Callable[[Board, MatchEvent], None]

# A match that cannot end is a tie at either limit. An ordinary one has some 25 turns and 250 events.
TURN_LIMIT = 200
EVENT_LIMIT = 20_000
STADIUM = 0  # Stands for the Stadium among Pokémon's ids, which start at 1.


class Stopped(Exception):
    """The match is over, and no rule of the game ended it."""

    def __init__(self, winner: int | None, reason: Ending) -> None:
        self.ending = e.MatchEnded(winner, (reason,))


class Harm(NamedTuple):
    """What last hurt a Pokémon, as a Knock Out records it."""

    how: Literal["attack", "counters", "condition", "effect"]
    by: str
    cause: str


@lru_cache(maxsize=4096)
def face(name: str, seen: Seen = "both") -> Face:
    return Face(name, seen)


class Game(Position):
    """Every change goes through `record`.

    harms: What has hurt each Pokémon since Knock Outs were last settled.
    used: The Abilities and the Stadium that have been used this turn, each with its Pokémon's id or `STADIUM`.
    barred: The kinds of Energy and Trainer card that the referee has refused this turn.
    """

    def __init__(
        self,
        header: e.MatchStarted,
        ruleset: Ruleset,
        cards: "Mapping[str, Card]",
        decklists: Sequence[dict[str, int]],
        bots: Sequence[Bot],
        seed: int,
        shuffle: ShuffleMethod,
        watch: Watcher | None = None,
    ) -> None:
        super().__init__(start(header), cards, ruleset)
        self.events: list[MatchEvent] = [header]
        self.referee = Referee(header, self.board, ruleset, rules=())
        self.table, self.allows = self.referee.table, self.referee.allows
        self.harms: dict[int, Harm] = {}
        self.used: set[tuple[int, str]] = set()
        self.barred: set[CardKind] = set()
        self.trusted = [type(bot) in TRUSTED_BOTS for bot in bots]
        self.toss = Stream(seed, "toss")
        self._decklists, self._bots, self._method, self._watch = decklists, bots, shuffle, watch
        self._coins = [Stream(seed, f"coins {seat}") for seat in (0, 1)]
        self._bot_chance = [Stream(seed, f"bot {seat}") for seat in (0, 1)]
        self._shufflers = [Shuffler(Stream(seed, f"deck {seat}"), decklists[seat], shuffle) for seat in (0, 1)]
        if watch:
            watch(self.board, header)

    def record(self, event: MatchEvent) -> None:
        if self._watch:
            self._watch(self.board, event)
        self.referee.note(event)
        apply(self.board, event)
        self.events.append(event)

    def allows_but_for(self, event: MatchEvent, rule: str) -> bool:
        """Whether no rule forbids an event, other than the one that a card or the moment sets aside."""
        return all(finding.rule == rule for finding in self.referee.objections(event))

    def stop_if_endless(self) -> None:
        if len(self.events) >= EVENT_LIMIT:
            raise Stopped(None, "turn_limit")

    # Decisions

    def ask(self, seat: int, question: Question, options: Sequence[Chosen], picked: tuple[Face, ...] = ()) -> Chosen:
        """A player's choice. They are not asked where there is none, but they do end their own turn."""
        if len(options) == 1 and question != "action":
            return options[0]
        self.stop_if_endless()
        decision = (Glance if self.trusted[seat] else Decision)(
            self, seat, question, tuple(options), picked, self._bot_chance[seat]
        )
        try:
            chosen = self._bots[seat].choose(decision)
        except Concession:
            raise Stopped(1 - seat, "concession") from None
        if chosen not in options:
            raise InputError(f"{self.board.player(seat)}'s bot chose {chosen!r}, which is not one of its options.")
        return cast("Chosen", chosen)

    def offer(self, seat: int, question: Question, options: Sequence[Option]) -> bool:
        """Record the option that a player chooses, and say whether anything happened."""
        chosen = self.ask(seat, question, options) if options else None
        if chosen:
            self.record(chosen)
        return chosen is not None

    def pick(
        self,
        seat: int,
        question: Question,
        cards: Sequence[str],
        least: int,
        most: int,
        event_for: Callable[[tuple[Face, ...]], MatchEvent],
        *,
        seen: Seen = "both",
        legal: Callable[[tuple[Face, ...]], bool] = lambda picked: True,
    ) -> None:
        """Have a player pick among cards one at a time, and record the one event that moves them all."""
        left = sorted(cards)  # The options must not give away a deck's order.
        picked: tuple[Face, ...] = ()
        while left and len(picked) < most:
            faces = [face(name, seen) for name in dict.fromkeys(left)]
            options: dict[Option, Face] = {event_for((card,)): card for card in faces if legal((*picked, card))}
            chosen = self.ask(seat, question, [*options, None] if len(picked) >= least else [*options], picked)
            if chosen is None:
                break
            picked += (options[chosen],)
            left.remove(picked[-1].name)
        if picked:
            self.record(event_for(picked))

    # Chance

    def flip(self, seat: int, cause: str = "", condition: Condition | None = None) -> CoinFace:
        while True:
            side = self._coins[seat].coin()
            self.record(e.CoinFlipped(seat, side, condition, cause=cause))
            if side:
                return side

    def shuffle(self, seat: int, cause: str = "") -> None:
        deck = self.board.sides[seat].deck
        cards = names(deck.known)
        if deck.count and not cards:  # A game's first shuffle starts from the list.
            cards = [name for name, count in self._decklists[seat].items() for _ in range(count)]
        self.record(e.Shuffled(seat, "deck", self._method, tuple(self._shufflers[seat].shuffle(cards)), cause=cause))

    # Cards

    def top(self, seat: int, count: int, seen: Seen) -> tuple[Face, ...]:
        """So many cards from the top of a deck, or as many as it has."""
        return tuple([face(card.name, seen) for card in self.board.sides[seat].deck.known[:count]])

    def draw(
        self,
        seat: int,
        count: int,
        reason: Literal["effect", "turn", "opening_hand", "mulligan_bonus"] = "effect",
        cause: str = "",
    ) -> None:
        if cards := self.top(seat, count, "owner"):
            self.record(e.CardsDrawn(seat, len(cards), cards, reason, cause=cause))

    def entering(self, seat: int, card: "Card", spot: Literal["active", "bench"] = "bench") -> e.PokemonPlayed:
        return e.PokemonPlayed(seat, self.board.pokemon_ids, face(card.name), spot, "hand", self.max_hp(card))

    def evolving(self, seat: int, pokemon: Pokemon, card: "Card") -> e.Evolved:
        hp = self.max_hp(card, pokemon.attached)
        return e.Evolved(seat, pokemon.id, face(card.name), "hand", hp, pokemon.conditions)

    def update_hp(self, cause: str) -> None:
        """Record what a card that came or went has done to anyone's HP."""
        for seat, side in enumerate(self.board.sides):
            for pokemon in side.in_play:
                hp = self.max_hp(self.card(pokemon), pokemon.attached)
                if hp != pokemon.hp:
                    self.harms[pokemon.id] = Harm("effect", cause, cause)
                    self.record(e.HpChanged(seat, pokemon.id, hp, cause=cause))
