"""The state of a match at one step."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct, field

from eventstore.values import Condition, Doubt, Ending, Face, Zone

ZONES: tuple[Zone, ...] = ("hand", "deck", "prizes", "discard", "lost_zone")


def names(faces: Iterable[Face]) -> list[str]:
    return [face.name for face in faces]


class Pile(Struct):
    """So many cards, of which these faces are known. A deck whose every face is known is in order, top first."""

    count: int = 0
    known: list[Face] = []

    def copy(self) -> "Pile":
        return Pile(self.count, self.known.copy())


class Pokemon(Struct):
    """A Pokémon in play. `under` runs from its Basic upwards, and `doubt` is another reading that the log allows."""

    id: int
    card: Face
    hp: int | None = None
    damage: int = 0
    under: list[Face] = []
    attached: list[Face] = []
    conditions: tuple[Condition, ...] = ()
    doubt: Doubt | None = None

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def certain(self) -> bool:
        return self.doubt is None

    def copy(self) -> "Pokemon":
        under, attached = self.under.copy(), self.attached.copy()
        return Pokemon(self.id, self.card, self.hp, self.damage, under, attached, self.conditions, self.doubt)

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "damage": self.damage,
            "hp": self.hp,
            "under": names(self.under),
            "attached": names(self.attached),
            "conditions": list(self.conditions),
            "certain": self.certain,
        }


class Side(Struct):
    """One player's half of the table."""

    player: str
    hand: Pile = field(default_factory=Pile)
    deck: Pile = field(default_factory=Pile)
    prizes: Pile = field(default_factory=Pile)
    discard: Pile = field(default_factory=Pile)
    lost_zone: Pile = field(default_factory=Pile)
    active: Pokemon | None = None
    bench: list[Pokemon] = []

    @property
    def in_play(self) -> list[Pokemon]:
        """The Active Pokémon, then the Bench."""
        return [self.active, *self.bench] if self.active else self.bench.copy()

    def pile(self, zone: Zone) -> Pile:
        pile: Pile = getattr(self, zone)
        return pile

    def find(self, pokemon: int | None) -> Pokemon | None:
        """The Pokémon in play that has this id."""
        if self.active and self.active.id == pokemon:
            return self.active
        for benched in self.bench:
            if benched.id == pokemon:
                return benched
        return None

    def copy(self) -> "Side":
        piles = self.hand.copy(), self.deck.copy(), self.prizes.copy(), self.discard.copy(), self.lost_zone.copy()
        return Side(self.player, *piles, self.active and self.active.copy(), list(map(Pokemon.copy, self.bench)))

    def as_dict(self) -> dict[str, Any]:
        return {
            "active": self.active and self.active.as_dict(),
            "bench": [pokemon.as_dict() for pokemon in self.bench],
            **{zone: {"count": self.pile(zone).count, "known": names(self.pile(zone).known)} for zone in ZONES},
        }


def fresh_sides(players: Sequence[str], deck_size: int | Sequence[int]) -> tuple[Side, Side]:
    """Both players, with all their cards in their decks. The size is that of both decks, or of each."""
    first, second = (deck_size, deck_size) if isinstance(deck_size, int) else deck_size
    return Side(players[0], deck=Pile(first)), Side(players[1], deck=Pile(second))


class Stadium(Struct, frozen=True):
    card: Face
    owner: int
    other_half: Face | None = None

    @property
    def cards(self) -> tuple[Face, ...]:
        """Its one card, or both halves of a Legendary Stadium."""
        return (self.card, self.other_half) if self.other_half else (self.card,)

    def as_dict(self, owner: str | None) -> dict[str, Any]:
        halves = {"other_half": self.other_half.name} if self.other_half else {}
        return {"name": self.card.name, "owner": owner, **halves}


class Board(Struct):
    """The table after one step. Seats index `sides`.

    `pokemon_ids` is one more than the highest id that a Pokémon has had. `turn` runs on through Sudden Death,
    and `earlier_turns` is how many of them belong to the games before this one. `newer_cards` names the Pokémon
    whose HP is a guess, taken from an older card of the same name.
    """

    sides: tuple[Side, Side]
    deck_size: int = 60
    step: int = 0
    line: int | None = None
    turn: int = 0
    turn_seat: int | None = None
    phase: Literal["setup", "turn", "checkup"] = "setup"
    stadium: Stadium | None = None
    finished: bool = False
    winner: int | None = None
    reasons: tuple[Ending, ...] = ()
    pokemon_ids: int = 1
    earlier_turns: int = 0
    newer_cards: frozenset[str] = frozenset()

    def side(self, player: str) -> Side:
        """A player's half of the table, by their name."""
        return {side.player: side for side in self.sides}[player]

    def player(self, seat: int | None) -> str | None:
        return None if seat is None else self.sides[seat].player

    def copy(self) -> "Board":
        board = self.__copy__()  # type: ignore[attr-defined]
        assert isinstance(board, Board)
        board.sides = (self.sides[0].copy(), self.sides[1].copy())
        return board

    def as_dict(self) -> dict[str, Any]:
        """The board as `show --json` and `export --as boards` print it."""
        return {
            "step": self.step,
            "line": self.line,
            "turn": self.turn - self.earlier_turns,
            "match_turn": self.turn,
            "turn_player": self.player(self.turn_seat),
            "winner": self.player(self.winner),
            "stadium": self.stadium and self.stadium.as_dict(self.player(self.stadium.owner)),
            "players": {side.player: side.as_dict() for side in self.sides},
            **({"hp_guessed": sorted(self.newer_cards)} if self.newer_cards else {}),
        }


FACE_DOWN = Face("", "nobody")


def view(board: Board, seat: int) -> Board:
    """A copy of the board with only the faces that this player could see at that step."""
    seen = board.copy()
    for owner, side in enumerate(seen.sides):
        watchers = ("both", "owner" if owner == seat else "opponent")
        side.deck.known.clear()
        for pile in (side.hand, side.prizes):
            pile.known[:] = [face for face in pile.known if face.seen in watchers]
        if owner != seat and board.phase == "setup":
            for pokemon in side.in_play:
                pokemon.card, pokemon.hp, pokemon.doubt = FACE_DOWN, None, None
    return seen
