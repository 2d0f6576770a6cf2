"""Which Pokémon, which cards, and how many. `MINE[BASIC]` narrows a selector, and as a value it counts them."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from eventstore.values import Zone
from replay.engine.cards import Card
from replay.engine.choices import Choice, ask
from replay.engine.state import Pokemon, Side
from replay.engine.team import is_in_play
from replay.engine.use import Use
from replay.scripts.language.english import OPPONENTS, OWNERS, whose, with_article
from replay.scripts.language.filters import Filter, ThisCard, described
from replay.scripts.language.values import Number, Sum, Value, Word, number, rate, said

_NO_LIMIT = 1000


class UpTo(Word, frozen=True):
    """A number that the player chooses.

    least: By default 0 for an attack or a search, and otherwise 1, since a Trainer or an Ability must do something.
    """

    most: Number
    least: int | None = None

    def text(self) -> str:
        if self.least == _NO_LIMIT:
            return "all"
        limit = "any number of" if self.most == _NO_LIMIT else f"up to {said(self.most)}"
        return f"at least {self.least} and {limit}" if self.least else limit


Amount = Number | UpTo
ALL, ANY_NUMBER = UpTo(_NO_LIMIT, _NO_LIMIT), UpTo(_NO_LIMIT)


def bounds(amount: Amount, use: Use, *, hidden: bool = False) -> tuple[int, int]:
    """The least and the most. A search of a `hidden` pile for a kind of card may always find nothing."""
    if not isinstance(amount, UpTo):
        exactly = max(number(amount, use), 0)
        return 0 if hidden else exactly, exactly
    most = max(number(amount.most, use), 0)
    return min(int(not hidden and use.kind != "attack") if amount.least is None else amount.least, most), most


def amount_text(amount: Amount) -> str:
    return amount.text() if isinstance(amount, UpTo) else said(amount)


def some(amount: Amount, only: Filter | None, rest: str = "", noun: str = "card") -> str:
    """As in "up to 2 Item cards". `rest` comes before any "for each"."""
    count, each = rate(amount.most if isinstance(amount, UpTo) else amount)
    if only == ThisCard():
        return f"this card{rest}"
    if amount == 1 and noun == "card":
        return with_article(described(only, noun)) + rest
    number = replace(amount, most=count) if isinstance(amount, UpTo) else count
    return f"{amount_text(number)} {described(only, noun + 's' * (count != 1 and noun != 'Energy'))}{rest}{each}"


class Selector(Value, frozen=True):
    def cards(self, use: Use) -> Sequence[Card]:
        raise NotImplementedError

    def value(self, use: Use) -> int:
        return len(self.cards(use))

    def number_text(self) -> str:
        return f"the number of {self.text()}"

    def claim(self) -> str:
        return self.amounts_to("at least 1")

    def denial(self) -> str:
        return self.amounts_to("no")

    def amounts_to(self, amount: str) -> str:
        return f"there {'is' if amount.endswith(' 1') else 'are'} {amount} {self.text()}"


# Pokémon in play

Who = Literal[
    "self", "it", "attacker", "my_active", "their_active", "both_active",
    "my_bench", "their_bench", "benches", "mine", "theirs", "in_play",
]  # fmt: skip
# For each group: whether it has your side and your opponent's, and the Active Spot and the Bench. Then its words.
_GROUPS: dict[Who, tuple[bool, bool, bool, bool, str]] = {
    "my_active": (True, False, True, False, "your Active {}"),
    "their_active": (False, True, True, False, "your opponent's Active {}"),
    "both_active": (True, True, True, False, "the Active {} on both sides"),
    "my_bench": (True, False, False, True, "your Benched {}"),
    "their_bench": (False, True, False, True, "your opponent's Benched {}"),
    "benches": (True, True, False, True, "the Benched {} on both sides"),
    "mine": (True, False, True, True, "your {}"),
    "theirs": (False, True, True, True, "your opponent's {}"),
    "in_play": (True, True, True, True, "the {} on both sides"),
}
_SINGLES: dict[Who, str] = {"self": "this {}", "it": "that {}", "attacker": "the attacking {}"}


class Pokemons(Selector, frozen=True):
    """Pokémon in play. An action reaches each of them, unless `One` or `Some` has the player choose.

    choose: How many of them the player picks, which then are `IT`.
    """

    who: Who
    only: Filter | None = None
    choose: Amount | None = None

    def __getitem__(self, only: Filter) -> "Pokemons":
        return replace(self, only=self.only & only if self.only else only)

    def all(self, use: Use) -> list[Pokemon]:
        who, state = self.who, use.state
        if who == "it":
            found = [pokemon for pokemon in use.it if pokemon and is_in_play(state, pokemon)]
        elif who in _SINGLES:
            named = use.pokemon if who == "self" else state.attacker
            found = [named] if named and is_in_play(state, named) else []
        else:
            mine, theirs, active, bench, _ = _GROUPS[who]
            found = []
            for side in (state.sides[use.seat], state.sides[1 - use.seat])[not mine : 1 + theirs]:
                if active and side.active:
                    found.append(side.active)
                if bench:
                    found += side.bench
        only = self.only
        return [pokemon for pokemon in found if only.fits(use, pokemon.card, pokemon)] if only else found

    def has(self, use: Use, pokemon: Pokemon) -> bool:
        who = self.who
        if who == "self":
            if pokemon is not use.pokemon:
                return False
        elif who in _SINGLES:
            return pokemon in self.all(use)
        else:
            mine, theirs, active, bench, _ = _GROUPS[who]
            if not (mine if pokemon.seat == use.seat else theirs):
                return False
            if active != bench and active != (pokemon is use.state.sides[pokemon.seat].active):
                return False
        return not self.only or self.only.fits(use, pokemon.card, pokemon)

    def targets(
        self, use: Use, choice_for: Callable[[Pokemon], Choice], fits: Callable[[Pokemon], object] | None = None
    ) -> list[Pokemon]:
        """Those that an action reaches, of the ones that it `fits`. The player is asked if they have the choice."""
        left = list(filter(fits, self.all(use))) if fits else self.all(use)
        if self.choose is None:
            return left
        least, most = bounds(self.choose, use)
        picked: list[Pokemon] = left if least >= len(left) else []
        in_order = use.state.chooser.in_order
        while left is not picked and left and len(picked) < most:
            needed = least - len(picked)
            options: list[Choice | None] = list(map(choice_for, left[: len(left) - needed + 1] if in_order else left))
            chosen = ask(use.state, use.seat, "effect", options if needed > 0 else [*options, None], use)
            if chosen is None:
                break
            index = options.index(chosen)
            picked.append(left[index])
            del left[0 if in_order else index : index + 1]
        use.it = picked
        return picked

    def cards(self, use: Use) -> Sequence[Card]:
        return [pokemon.card for pokemon in self.all(use)]

    def value(self, use: Use) -> int:
        return len(self.all(use))

    @property
    def is_particular(self) -> bool:
        """Whether it means certain Pokémon, and not whichever fit it from moment to moment."""
        return self.choose is not None or self.who in (*_SINGLES, "my_active", "their_active")

    def text(self) -> str:
        form = _SINGLES.get(self.who) or _GROUPS[self.who][4]
        if isinstance(self.choose, Sum) and (self.choose.left, self.choose.operation) == (self.unchosen(), "minus"):
            return f"all but {said(self.choose.right)} of {self.unchosen().text()}"
        if self.choose is not None:
            return f"{amount_text(self.choose).removesuffix(' of')} of {form.format(described(self.only, 'Pokémon'))}"
        if self.is_particular and self.only:
            return f"{form.format('Pokémon')} (if it {self.only.predicate()})"
        return form.format(described(self.only, "Pokémon"))

    def each_text(self) -> str:
        return self.text() if self.is_particular else f"each of {self.text()}"

    def unchosen(self) -> "Pokemons":
        return replace(self, choose=None)

    def one_text(self) -> str:
        return self.text() if self.is_particular else f"1 of {self.text()}"

    def owner_text(self) -> str:
        if self.who == "self" or self.who in _GROUPS:
            mine, theirs = _GROUPS[self.who][:2] if self.who in _GROUPS else (True, False)
            return OWNERS if mine and theirs else whose(theirs)
        return OWNERS

    def unit(self) -> str:
        return "" if self.is_particular else f"of {self.text()}"

    def claim(self) -> str:
        if not self.is_particular:
            return self.amounts_to("any")
        return f"{replace(self, only=None).text()} {self.only.predicate() if self.only else 'is in play'}"

    def denial(self) -> str:
        return f"it is not so that {self.claim()}" if self.is_particular else self.amounts_to("none")

    def amounts_to(self, amount: str) -> str:
        return f"{amount} of {self.text()} {'is' if amount.endswith((' 1', 'any', 'none')) else 'are'} in play"


def One(among: Pokemons) -> Pokemons:
    return replace(among, choose=1)


def Some(amount: Amount, among: Pokemons) -> Pokemons:
    return replace(among, choose=amount)


# `SELF` has the text or holds the card. `IT` was last chosen, or is the one that a passive is about.
SELF, IT, ATTACKER = Pokemons("self"), Pokemons("it"), Pokemons("attacker")
MY_ACTIVE, THEIR_ACTIVE, BOTH_ACTIVE = Pokemons("my_active"), Pokemons("their_active"), Pokemons("both_active")
MY_BENCH, THEIR_BENCH, BENCHES = Pokemons("my_bench"), Pokemons("their_bench"), Pokemons("benches")
MINE, THEIRS, IN_PLAY = Pokemons("mine"), Pokemons("theirs"), Pokemons("in_play")


# Cards

ZONE_WORDS = {
    "hand": "hand", "deck": "deck", "prizes": "Prize cards", "discard": "discard pile", "lost_zone": "Lost Zone",
}  # fmt: skip


class Pile(Selector, frozen=True):
    """Cards in a pile. `looked` are those that a `Look` shows, and `those` the ones last moved, where they are now."""

    zone: Zone | Literal["looked", "those"]
    theirs: bool = False
    only: Filter | None = None

    def __getitem__(self, only: Filter) -> "Pile":
        return replace(self, only=self.only & only if self.only else only)

    def where(self, use: Use) -> tuple[Side, Zone]:
        if self.zone == "those":
            return use.state.sides[use.those_in[0]], use.those_in[1]
        if self.zone == "looked":
            return use.state.sides[use.looked_seat], "deck"
        return use.state.sides[use.seat ^ self.theirs], self.zone

    def unfiltered(self, use: Use) -> Sequence[Card]:
        if self.zone == "those" or self.zone == "looked":
            return use.those if self.zone == "those" else use.looked
        cards: list[Card] = getattr(use.state.sides[use.seat ^ self.theirs], self.zone)
        # A card that is being played is neither in the hand nor yet in the discard pile.
        busy = (use.card,) if self.zone == "hand" and use.in_hand else use.spent if self.zone == "discard" else ()
        if busy and use.seat ^ self.theirs == use.owner and not isinstance(self.only, ThisCard):
            cards = cards.copy()
            for card in busy:
                if card in cards:
                    cards.remove(card)
        return cards

    def cards(self, use: Use) -> Sequence[Card]:
        only, cards = self.only, self.unfiltered(use)
        if not only:
            return list(cards)
        fitting = {card for card in set(cards) if only.fits(use, card, None)}
        return [card for card in cards if card in fitting] if fitting else []

    @property
    def is_hidden(self) -> bool:
        """Whether the player cannot tell what it holds before they look."""
        return self.zone in ("deck", "prizes", "looked") or (self.zone == "hand" and self.theirs)

    @property
    def may_fail(self) -> bool:
        """Whether the player may find nothing, since their opponent cannot check."""
        return self.only is not None and self.zone in ("deck", "prizes", "looked")

    def may_hold_any(self, use: Use) -> bool:
        """Whether there may be such a card, by what the player can see."""
        only, cards = self.only, self.unfiltered(use)
        return bool(cards) if not only or self.is_hidden else any(only.fits(use, card, None) for card in set(cards))

    def place_text(self) -> str:
        if self.zone == "those" or self.zone == "looked":
            return "those cards"
        return f"{whose(self.theirs)} {ZONE_WORDS[self.zone]}"

    def owner_text(self) -> str:
        return OWNERS if self.zone in ("those", "looked") else whose(self.theirs)

    def some_text(self, amount: Amount) -> str:
        if amount == ALL and not self.only:
            return self.place_text()
        if isinstance(amount, Sum) and (amount.left, amount.operation) == (self, "minus"):
            return f"all but {said(amount.right)} of {self.text()}"
        if self.zone in ("those", "looked", "prizes") and not self.only:
            return f"{amount_text(amount).removesuffix(' of')} of {self.place_text()}"
        return some(amount, self.only, f" from {self._among().removeprefix('in ')}")

    def taking(self, verb: str, amount: Amount, where: str = "") -> str:
        """The words for doing something with some of its cards, which for a deck takes a search."""
        if self.zone != "deck":
            return f"{verb} {self.some_text(amount)} {where}".rstrip()
        them = "it" if amount == 1 else "them"
        return f"search {self.place_text()} for {some(amount, self.only)} and {verb} {them} {where}".rstrip()

    def _among(self) -> str:
        return f"{'among' if self.zone in ('those', 'looked', 'prizes') else 'in'} {self.place_text()}"

    def unit(self) -> str:
        if self.zone in ("those", "looked", "prizes") and not self.only:
            return f"of {self.place_text()}"
        return f"{described(self.only, 'card')} {self._among()}"

    def compared(self, operation: str, other: Value) -> str:
        if {self, other} == {PRIZES, THEIR_PRIZES} and operation in ("is more than", "is less than"):
            you_more = (self == PRIZES) == (operation == "is more than")
            return f"you have {'more' if you_more else 'fewer'} Prize cards left than your opponent"
        return super().compared(operation, other)

    def amounts_to(self, amount: str) -> str:
        one = amount.endswith(" 1")
        if self.zone == "prizes" and not self.only:
            return f"{'your opponent has' if self.theirs else 'you have'} {amount} Prize card{'s' * (not one)} left"
        verb, noun = ("is", "card") if one else ("are", "cards")
        return f"there {verb} {amount} {described(self.only, noun)} {self._among()}"

    def text(self) -> str:
        return f"the {described(self.only, 'cards')} {self._among()}" if self.only else self._all_text()

    def _all_text(self) -> str:
        return (
            f"the cards {self._among()}" if self.zone in ("hand", "deck", "discard", "lost_zone") else self.place_text()
        )

    def number_text(self) -> str:
        return f"the number of {self.text().removeprefix('the ')}"


HAND, DECK, PRIZES, DISCARD, LOST_ZONE = Pile("hand"), Pile("deck"), Pile("prizes"), Pile("discard"), Pile("lost_zone")
THEIR_HAND, THEIR_DECK, THEIR_PRIZES = Pile("hand", True), Pile("deck", True), Pile("prizes", True)
THEIR_DISCARD, THEIR_LOST_ZONE = Pile("discard", True), Pile("lost_zone", True)
LOOKED, THOSE = Pile("looked"), Pile("those")


class Attached(Selector, frozen=True):
    """The cards attached to Pokémon. To count Energy, of which a card may provide several, use `Energy`."""

    to: Pokemons
    only: Filter | None = None

    def cards(self, use: Use) -> Sequence[Card]:
        held = ((card, pokemon) for pokemon in self.to.all(use) for card in pokemon.attached)
        return [card for card, pokemon in held if not self.only or self.only.fits(use, card, pokemon)]

    def text(self) -> str:
        return f"{described(self.only, 'cards')} attached to {self.to.text()}"

    def unit(self) -> str:
        return f"{described(self.only, 'card')} attached to {self.to.text()}"

    def amounts_to(self, amount: str) -> str:
        return f"there is {amount} {self.unit()}" if amount.endswith(" 1") else super().amounts_to(amount)


class Under(Selector, frozen=True):
    """The earlier stages of Pokémon."""

    of: Pokemons

    def cards(self, use: Use) -> Sequence[Card]:
        return [card for pokemon in self.of.all(use) for card in pokemon.under]

    def text(self) -> str:
        return f"earlier stages of {self.of.text()}"


class StadiumInPlay(Selector, frozen=True):
    only: Filter | None = None
    whose: Literal["any", "mine", "theirs"] = "any"

    def cards(self, use: Use) -> Sequence[Card]:
        stadium, mine = use.state.stadium, use.state.stadium_owner == use.seat
        if not stadium or self.whose == ("theirs" if mine else "mine"):
            return ()
        return (stadium,) if not self.only or self.only.fits(use, stadium, None) else ()

    def text(self) -> str:
        owner = {"any": "", "mine": " of yours", "theirs": f" of {OPPONENTS}"}[self.whose]
        return f"{described(self.only, 'Stadium')}{owner} in play"

    def claim(self) -> str:
        return f"there is {with_article(self.text())}"

    def denial(self) -> str:
        return f"there is no {self.text()}"
