"""Keeping count of every pile through a log, under one choice of where its effects take their cards from.

The ledger knows which names are in play and what they hold between them, but does not tell Pokémon apart.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast as as_type

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import Face, Zone
from replay.board import ZONES, Pile, Side, names
from replay.live.rebuild.acts import Act, Area, Origin
from replay.live.rebuild.cast import Cast
from replay.piles import put, take

# A choice is made for all the acts with one habit, or for the act at one index.
Choices = Mapping[str | int, Origin]

CONTRADICTION = 10
AGAINST_THE_CARD = 6
UNLIKELY = 2
COPIES_MAX = 4
# Twice a deck. Only a log that makes cards out of nothing gets there, and each of its lines would cost ever more.
CARDS_MAX = 120
_MAY_NAME_THE_USER = frozenset(("heal", "condition", "cure", "devolve"))
UNKNOWN_CARD = Face("Unknown card", "owner")


def lacking(pile: Pile, count: int, cards: Sequence[Face]) -> list[Face | None]:
    """What a pile is short of, to give these cards. None stands for an unnamed one."""
    known, unnamed = names(pile.known) if cards else [], pile.count - len(pile.known)
    short: list[Face | None] = []
    for card in cards:
        if card.name in known:
            known.remove(card.name)
        elif unnamed > 0:
            unnamed -= 1
        else:
            short.append(card)
    return short + [None] * (count - pile.count - len(short))


class Ledger:
    """One pass through the acts.

    acts: The acts with their seats and sources settled, one card or Pokémon at a time where that matters.
    cost: How badly the log contradicts this reading, and `trouble` holds the indexes of the acts where it does.
    options: For each act that had a choice, the origins that were possible but not `taken`.
    """

    def __init__(self, script: Sequence[Act], cast: Cast, deck_size: int, choices: Choices, *, explore: bool) -> None:
        self.acts: list[Act] = []
        self.cost = 0
        self.trouble: list[int] = []
        self.options: dict[int, list[Origin]] = {}
        self.taken: dict[int, Origin] = {}
        self._script, self._cast, self._deck_size, self._choices, self._explore = (
            script,
            cast,
            deck_size,
            choices,
            explore,
        )
        self._habits: dict[str, set[Origin]] = {}
        self._absorbed: set[int] = set()
        self._rounds: Counter[tuple[int, str]] = Counter()
        self._index = 0
        self._reset()
        for self._index, act in enumerate(script):
            if self._index not in self._absorbed:
                self._apply(self._placed(act) if act.origins else act)

    def _reset(self) -> None:
        self._sides = Side("", deck=Pile(self._deck_size)), Side("", deck=Pile(self._deck_size))
        self._in_play: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        self._held: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        self._stadium: tuple[int, Face] | None = None
        self._replaced = (-1, "")
        self._prizes = [0, 0]

    def _charge(self, cost: int) -> None:
        if cost:
            self.cost += cost
            self.trouble.append(self._index)

    # Choosing an origin

    def _placed(self, act: Act) -> Act:
        chosen = self._choices.get(self._index) or self._choices.get(act.habit)
        ranked = (chosen, *act.origins) if chosen and chosen in act.origins else act.origins
        origin = next((origin for origin in ranked if self._is_possible(act, origin)), ranked[0])
        stated = origin in act.origins[: act.stated]
        if not stated and act.kind == "move" and origin.area == act.target:  # it fits any line, so it explains none
            self._charge(AGAINST_THE_CARD)
        if act.stated and not stated and origin != chosen:
            self._charge(AGAINST_THE_CARD)
        if act.habit and not stated and origin.area not in ("stadium", "play"):
            habit = self._habits.setdefault(act.habit, {origin})
            self._charge(UNLIKELY * (origin not in habit))
            habit.add(origin)
        others = []
        if self._explore or not stated:
            others = [other for other in act.origins if other != origin and self._is_possible(act, other)]
            self.options[self._index], self.taken[self._index] = others, origin
        act = replace(act, seat=self._seat(act, origin), guessed=not stated and bool(others))
        if act.kind in ("counters", "lift"):
            act.spot = origin.spot
        else:
            act.source, act.from_spot, act.whole = origin.area, origin.spot, origin.whole
        return act

    def _seat(self, act: Act, origin: Origin) -> int:
        if origin.whose == "each":  # the copies of both sides take a counter each, round after round
            ours, theirs = self._in_play[act.user][act.name], self._in_play[1 - act.user][act.name]
            return act.user if self._rounds[act.scene, act.name] % (ours + theirs or 1) < ours else 1 - act.user
        return act.user if origin.whose == "own" else 1 - act.user

    def _is_possible(self, act: Act, origin: Origin) -> bool:
        seat = self._seat(act, origin)
        in_play = self._in_play[seat]
        if act.kind in ("counters", "lift", "attach", "evolve") and in_play[act.name] <= 0:
            return False
        match origin.area:
            case "play":
                return act.kind in ("counters", "lift") or bool(self._leaving(act, seat)[0])
            case "attached":
                return not Counter(names(act.cards)) - self._held[seat]
            case "stadium":
                name = act.cards[0].name
                return self._replaced == (act.scene, name) or bool(self._stadium and self._stadium[1].name == name)
            case zone:
                return origin.whole or not lacking(self._sides[seat].pile(zone), act.count, act.cards)

    # Keeping count

    def _apply(self, act: Act) -> None:
        match act.kind:
            case "event":
                self.acts.append(act)
            case "move" if act.source == "play":
                self._leave(act)
            case "move" if act.source == "stadium":
                self._remove_stadium(act)
            case "move" | "detach" if act.source == "attached":
                self._detach(act)
            case "draw" | "move" | "mulligan" | "deal" | "prizes" | "trainer":
                act = self._whole_hand(act) if act.whole else act
                self._prizes[act.seat] += act.count * ((act.kind == "deal") - (act.kind == "prizes"))
                self._put(act.seat, act.target, act.count, self._take(act.seat, act.source, act.count, act.cards))
                self.acts.append(act)
                if (act.source, act.target) == ("prizes", "deck"):
                    self._deal_again(act)
            case "swap":
                self._swap(act)
            case "switch" if act.cards and self._in_play[act.seat][act.name] <= 0 < self._in_play[act.seat][act.other]:
                self._swap(replace(act, kind="swap", name=act.other, spot="active"))
            case "enter" | "attach":
                self._bring_in(act)
            case _:
                self._change_play(act)

    def _with_owner(self, act: Act) -> Act:
        """A line that gives a Pokémon to a player who has none of that name means the other player's."""
        if self._in_play[act.seat][act.name] <= 0 < self._in_play[1 - act.seat][act.name]:
            return replace(act, seat=1 - act.seat)
        return act

    def _change_play(self, act: Act) -> None:
        act = self._with_owner(act) if act.kind in _MAY_NAME_THE_USER else act
        seat = act.seat
        match act.kind:
            case "turn":
                self._check_counts()
            case "restart":
                self._reset()
            case "out_of_cards":
                self._charge(CONTRADICTION * self._sides[seat].deck.count)
            case "stadium":
                self._play_stadium(act)
            case "evolve":
                self._take(seat, act.source, 1, act.cards)
                self._swap_top(seat, act.name, act.cards[0].name)
                self._held[seat][act.name] += 1
                self._check_room(act)
            case "devolve":
                self._swap_top(seat, act.name, act.other)
                self._held[seat][act.other] -= 1
                self._put(seat, act.target, 1, [Face(act.name)])
            case "retreat":
                self._put(seat, "discard", act.count, self._take(seat, "attached", act.count, act.cards))
            case "knockout" | "leave":
                self._remove_pokemon(act)
            case "counters" if act.each:
                copies = sum(side[act.name] for side in self._in_play) or 1
                act = replace(act, apart="", once=f"round {act.scene}.{self._rounds[act.scene, act.name] // copies}")
                self._rounds[act.scene, act.name] += 1
        if act.kind in ("survive", "knockout", "evolve") and self._stadium:
            act = replace(act, stadium=self._stadium[1].name)
        self.acts.append(act)

    def _take(self, seat: int, area: Area | None, count: int, cards: Sequence[Face]) -> Sequence[Face]:
        if area == "attached":
            for card in cards:
                self._charge(CONTRADICTION * (self._held[seat][card.name] <= 0))
                self._held[seat][card.name] = max(self._held[seat][card.name] - 1, 0)
            return cards
        side, zone = self._sides[seat], as_type("Zone", area)
        if short := lacking(side.pile(zone), count, cards):
            self._charge(CONTRADICTION * len(short))
            put(side, zone, len(short), [card for card in short if card])
            self._make_up(side, len(short) * (zone != "deck"))
        return take(side, zone, count, cards)

    def _make_up(self, side: Side, count: int) -> None:
        """Cards that turn up where they should not be must have come from the deck."""
        side.deck.count = max(side.deck.count - count, len(side.deck.known))

    def _put(self, seat: int, area: Area | None, count: int, cards: Sequence[Face]) -> None:
        side, zone = self._sides[seat], as_type("Zone", area)
        put(side, zone, count, cards)
        del side.pile(zone).known[CARDS_MAX:]

    def _whole_hand(self, act: Act) -> Act:
        """A whole hand can print as a group and a single card. Its size is the best check that a log offers."""
        for index, later in self._later_in_scene(act):
            if later.kind == "move" and later.target == act.target and later.origins[0] == act.origins[0]:
                act = replace(act, count=act.count + later.count, cards=act.cards + later.cards)
                self._absorbed.add(index)
        side = self._sides[act.seat]
        if act.kind == "mulligan":
            act = replace(act, count=len(act.cards) or side.hand.count)
        surplus = side.hand.count + len(lacking(side.hand, act.count, act.cards)) - act.count
        if surplus:
            self._charge(CONTRADICTION * surplus)
            self._make_up(side, act.count - side.hand.count)
            side.hand = Pile(act.count)
        return act

    def _deal_again(self, act: Act) -> None:
        """Prize cards that go back to the deck are replaced, which a log may leave out as it does in Setup."""
        if all(later.target not in ("prizes", "deck") for _, later in self._later_in_scene(act)):
            count = self._prizes[act.seat] - self._sides[act.seat].prizes.count
            if count > 0:
                deal = Act("move", act.line, act.seat, act.cause, count=count, source="deck", target="prizes")
                self._apply(replace(deal, inferred=True))

    def _later_in_scene(self, act: Act) -> list[tuple[int, Act]]:
        later = []
        for index in range(self._index + 1, len(self._script)):
            other = self._script[index]
            if other.kind != "event" and other.scene != act.scene:
                break
            if index not in self._absorbed:
                later.append((index, other))
        return later if act.scene else []

    def _check_counts(self) -> None:
        """Hardly any card changes the number of Prize cards, and a deck has at most four of a card."""
        for seat, side in enumerate(self._sides):
            self._charge(UNLIKELY * (side.prizes.count != max(self._prizes[seat], 0)))
            shown = Counter(card.name for zone in ZONES for card in side.pile(zone).known)
            shown.update(self._in_play[seat])
            shown.update(self._held[seat])
            extra = (name for name, copies in shown.items() if copies > COPIES_MAX)
            self._charge(UNLIKELY * sum(not self._cast.is_energy(name) for name in extra))

    # Cards in play

    def _bring_in(self, act: Act) -> None:
        self._charge(CONTRADICTION * (act.kind == "attach" and self._in_play[act.seat][act.name] <= 0))
        for card in (*act.cards, *[UNKNOWN_CARD] * (act.count - len(act.cards))):
            self._take(act.seat, act.source, 1, [card])
            (self._in_play if act.kind == "enter" else self._held)[act.seat][card.name] += 1
            self.acts.append(replace(act, count=1, cards=(card,)))
            self._check_room(act)

    def _check_room(self, act: Act) -> None:
        if self._in_play[act.seat].total() + self._held[act.seat].total() > CARDS_MAX:
            raise InputError(f"by line {act.line}, a player has over {CARDS_MAX} cards in play, which no deck holds")

    def _detach(self, act: Act) -> None:
        """An effect's line may name the wrong player, or list cards from both sides."""
        # A move names no Pokémon: it is the user, if that holds the card.
        act = replace(act, kind="detach", loose=True) if act.kind == "move" else self._with_owner(act)
        for card in act.cards:
            one = replace(act, count=1, cards=(card,))
            if self._held[act.seat][card.name] <= 0 < self._held[1 - act.seat][card.name]:
                self._charge(UNLIKELY)
                one = replace(one, seat=1 - act.seat, loose=True, from_spot=None)
            self._put(one.seat, one.target, 1, self._take(one.seat, "attached", 1, one.cards))
            self.acts.append(one)

    def _swap(self, act: Act) -> None:
        """The line does not say which of its two Pokémon is in play. If both are, they change spots."""
        in_play, old, new = self._in_play[act.seat], act.name, act.cards[0]
        if in_play[old] > 0 and in_play[new.name] > 0:
            self.acts.append(replace(act, kind="switch", name=new.name, other=old, loose=True, cards=()))
            return
        if in_play[old] <= 0:
            old, new = new.name, Face(old)
        source: Zone = "deck" if lacking(self._sides[act.seat].discard, 1, [new]) else "discard"
        self._take(act.seat, source, 1, [new])
        self._put(act.seat, source, 1, [Face(old)])
        self._swap_top(act.seat, old, new.name)
        self.acts.append(replace(act, name=old, cards=(new,), source=source, guessed=True))

    def _swap_top(self, seat: int, old: str, new: str) -> None:
        self._charge(CONTRADICTION * (self._in_play[seat][old] <= 0))
        self._in_play[seat].update({old: -min(self._in_play[seat][old], 1)})
        self._in_play[seat].update([new] if new else [])

    def _remove_pokemon(self, act: Act) -> None:
        self._swap_top(act.seat, act.name, "")
        self._put(act.seat, act.target, 1, [Face(act.name)])
        for card in self._take(act.seat, "attached", len(act.cards), act.cards):
            self._put(act.seat, act.attached_to if card.name in self._cast.attachments else act.target, 1, [card])
        self._put(act.seat, act.target, max(act.count - 1, 0), [])

    def _leaving(self, act: Act, seat: int) -> tuple[list[str], list[Face], list[int]]:
        """The Pokémon that a move takes out of play, the cards that go with them, and the later lines that list those.

        A discard lists Pokémon only. Any other move lists their lower stages and attached cards too.
        """
        later = [] if act.target == "discard" else self._later_in_scene(act)
        parts = [(index, other) for index, other in later if other.kind == "move" and other.target == act.target]
        cards = [*act.cards, *(card for _, other in parts for card in other.cards)]
        lower_stages, in_play = self._cast.lower_stages, self._in_play[seat].copy()
        cards.sort(key=lambda card: -len(lower_stages.get(card.name, ())))
        tops, rest = [act.name] if not cards and in_play[act.name] > 0 else [], []
        claimed: list[str] = []
        for card in cards:
            if card.name in claimed:
                claimed.remove(card.name)
            elif in_play[card.name] > 0:
                in_play[card.name] -= 1
                tops.append(card.name)
                claimed += lower_stages.get(card.name, ()) if act.target != "discard" else ()
                continue
            rest.append(card)
        return tops if not Counter(names(rest)) - self._held[seat] else [], rest, [index for index, _ in parts]

    def _leave(self, act: Act) -> None:
        tops, rest, parts = self._leaving(act, act.seat)
        self._charge(CONTRADICTION * (not tops))
        self._absorbed.update(parts)
        together = not act.cards or any(card.name in self._cast.attachments for card in rest)
        for top in tops or names(act.cards[:1]):
            held = tuple(rest) if len(tops) == 1 else ()
            for index, later in self._later_in_scene(act):
                if later.kind == "detach" and later.name == top:
                    held += later.cards
                    self._absorbed.add(index)
                    break
            unnamed = 0 if act.cards else act.count + sum(self._script[index].count for index in parts)
            exact = bool(act.cards) and (len(tops) == 1 or not rest)
            attached_to = as_type("Zone", act.target) if together else "discard"
            leave = replace(
                act, kind="leave", name=top, cards=held, count=unnamed, exact=exact, attached_to=attached_to
            )
            self._change_play(leave)

    def _play_stadium(self, act: Act) -> None:
        self._take(act.seat, act.source, 1, act.cards)
        if self._stadium:
            self._put(self._stadium[0], "discard", 1, [self._stadium[1]])
            self._replaced = (act.scene, self._stadium[1].name)
        self._stadium = (act.seat, act.cards[0])

    def _remove_stadium(self, act: Act) -> None:
        """A Stadium goes to its owner's pile, whoever the line names. One that was just replaced has gone already."""
        if self._replaced == (act.scene, act.cards[0].name):
            self._replaced = (-1, "")
        elif self._stadium:
            self._put(self._stadium[0], act.target, 1, [self._stadium[1]])
            self.acts.append(replace(act, seat=self._stadium[0]))
            self._stadium = None
