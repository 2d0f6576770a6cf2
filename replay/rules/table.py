"""What a referee sees and remembers: the board, the rules, the cards, and the turn so far."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from msgspec import Struct

from eventstore.events import MatchStarted
from eventstore.values import CardFacts, CoinFace, Condition, MoveFacts
from replay.boards.board import Board, Pokemon
from replay.rules.card_index import CardIndex
from replay.rules.errata import entry_for
from replay.rules.loading import load_ruleset, ruleset_of
from replay.rules.ruleset import Ruleset
from replay.rules.verdict import Verdict

# One thing that a checkup does about a Special Condition: so many counters, a flip's face, or its end.
CheckupEntry = int | CoinFace | Literal["ends"]


class Turn(Struct):
    """A turn and the checkup after it. `number` is 0 in set-up, and starts again in Sudden Death."""

    number: int = 0
    seat: int | None = None
    drawn: int = 0
    resumed: bool = False
    bench_shrank: bool = False
    energy: int = 0
    supporters: int = 0
    stadiums: int = 0
    retreats: int = 0
    retreat_failed: bool = False
    passed: bool = False
    attacked: bool = False
    attacker: str = ""
    attack: MoveFacts | None = None
    hits: int = 0
    confusion: CoinFace | None = None
    fresh: set[int] = set()  # Pokémon that came into play or evolved.
    swapping: str = ""  # An effect that has just taken a Pokémon out of play.
    items_locked_by: str = ""
    checkup: dict[tuple[int, Condition], list[CheckupEntry]] = {}
    afflicted_late: set[tuple[int, Condition]] = set()
    unread: bool = False  # A line that the importer could not read may hide a new turn or a lifted limit.
    unseen_knock_out: set[int] = set()  # Seats that may have lost a Pokémon since the last action, with no line for it.
    prizes_late: set[int] = set()  # Seats that have yet to take any Prize card for an earlier Knock Out.


class GameSoFar(Struct):
    """A game from its set-up on. A match has a second one only after a tie."""

    number: int
    toss_winner: int | None = None
    first: int | None = None
    hands: set[int] = set()
    prizes_dealt: set[int] = set()
    mulligans: list[int] = []
    bonus_drawn: list[int] = []
    prizes_earned: list[int] = []  # The Prize cards taken that Knock Outs alone account for.
    afflicted: dict[tuple[int, Condition], int] = {}  # The turn in which each Pokémon got each condition.
    bench_in_doubt: set[int] = set()  # Seats that may have a Pokémon on the board that has really left.
    board_in_doubt: bool = False  # A line was unread or contradicted, so the board may be wrong.

    @classmethod
    def new(cls, number: int) -> "GameSoFar":
        return cls(number, mulligans=[0, 0], bonus_drawn=[0, 0], prizes_earned=[0, 0])


class Debt(Struct):
    """The Pokémon that one player's opponent has just lost, and the Prize cards taken for them so far."""

    knocked_out: list[str] = []
    taken: int = 0
    replaced: bool = False  # The opponent has a new Active Pokémon already.
    overtaken: bool = False  # The opponent took Prize cards while this player had yet to take any.


class PossibleEffect(Struct, frozen=True):
    """A card or an attack that is not in play, and may still be at work until the end of a turn."""

    seat: int
    until: float
    topics: tuple[str, ...]


class CardUse(Struct):
    """A Trainer card, an Ability or an attack in a Live log, until the next action or turn."""

    seat: int
    name: str
    topics: tuple[str, ...]
    is_attack: bool = False
    printed_effect: bool = False


class Table:
    """Rules read it, and only `tracking` and `unprinted` write to it.

    played_under, printed: The rules and the cards that the match itself had, to tell how its numbers came about.
    filed_under: The match's own ruleset, which says how a set-up went where a log does not print it.
    unsettled: Something has happened since the last action that may leave a duty open.
    """

    def __init__(self, header: MatchStarted, ruleset: Ruleset, board: Board, cards: CardIndex | None = None) -> None:
        self.board = board
        self.ruleset = ruleset
        self.live = header.source == "live"
        self.from_position = bool(header.position)
        self.filed_under = _own_rules(header, ruleset)
        self.played_under = load_ruleset("standard") if self.live else self.filed_under
        self.cards = CardIndex(header, ruleset) if cards is None else cards
        same = self.played_under.cards == ruleset.cards
        self.printed = self.cards if same else CardIndex(header, self.played_under)
        self.game = GameSoFar.new(1)
        self.turn = Turn()
        self.effects: list[PossibleEffect] = []
        self.unsettled = False
        self.debts: dict[int, Debt] = {}
        self.hurt: set[int] = set()
        self.last_use: CardUse | None = None
        self.void_flip: int | None = None
        self.damage_verdicts: tuple[object, dict[str, Verdict]] = (None, {})

    def catch_up(self, other: "Table") -> None:
        """Take over what another table remembers of the match. That rests on the cards, and on no other rule."""
        self.game, self.turn, self.effects, self.debts = other.game, other.turn, other.effects, other.debts
        self.unsettled, self.hurt, self.void_flip = other.unsettled, other.hurt, other.void_flip

    def player(self, seat: int) -> str:
        return self.board.sides[seat].player

    def title(self, seat: int, pokemon: Pokemon) -> str:
        return f"{self.board.sides[seat].player}'s {pokemon.card.name}"

    def facts(self, pokemon: Pokemon) -> CardFacts:
        return self.cards.pokemon(pokemon.card.name)

    def unsure(self, pokemon: Pokemon) -> bool:
        """Whether this Pokémon's damage or cards may not be what the board has."""
        return pokemon.doubt is not None or self.game.board_in_doubt

    def max_hp(self, pokemon: Pokemon) -> int | None:
        """The board's figure, moved by any erratum that the match was not played with."""
        if self.printed is self.cards or pokemon.hp is None:
            return pokemon.hp
        now, then = self.facts(pokemon).hp, self.printed.pokemon(pokemon.name).hp
        return pokemon.hp if now is None else now if then is None else pokemon.hp + now - then

    def speaks(self, topic: str, seat: int | None = None) -> bool:
        """Whether the Stadium, or a card or attack of this player (or of either) that is at work, has a topic."""
        return topic in chain.from_iterable(self.at_work(seat))

    def at_work(self, seat: int | None = None) -> Iterator[tuple[str, ...]]:
        """The topics of each card in play, and of each card or attack whose effect may not be over."""
        for effect in self.effects:
            if seat is None or effect.seat == seat:
                yield effect.topics
        if self.board.stadium:
            yield self.cards[self.board.stadium.card.name].topics
        for side in self.board.sides if seat is None else (self.board.sides[seat],):
            for pokemon in side.in_play:
                yield from self.topics_on(pokemon)

    def topics_on(self, pokemon: Pokemon) -> Iterator[tuple[str, ...]]:
        yield self.facts(pokemon).topics
        for card in pokemon.attached:
            yield self.cards[card.name].topics

    def errata(self, name: str, fact: str, attack: str = "") -> tuple[str, ...]:
        """The key of an erratum on this fact, as `differences` spells it, if either ruleset has one."""
        for ruleset in (self.ruleset, self.played_under):
            if not (ruleset.cards and (entry := entry_for(self.cards[name], ruleset.cards))):
                continue
            key, erratum = f"cards.{entry[0]}", entry[1]
            if not attack and getattr(erratum, fact) is not None:
                return (f"{key}.{fact}",)
            move = attack and entry_for(self.cards.attack(name, attack), erratum.attacks)
            if move and getattr(move[1], fact) is not None:
                return (f"{key}.attacks.{move[0]}.{fact}",)
        return ()


def _own_rules(header: MatchStarted, judged_by: Ruleset) -> Ruleset:
    return judged_by if not header.rules and header.ruleset == judged_by.name else ruleset_of(header)
