"""Runs through a log's acts under one guess at the piles that they use, and counts what contradicts it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from typing import cast as as_type

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import Face, Zone
from replay.boards.board import Stadium, names
from replay.cards.deck_rules import COPIES_MAX
from replay.live.rebuild.acts import Act, Area, Origin
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.holdings import CARDS_MAX, Holding, lacking

# A choice is made for all the acts with one habit, or for the act at one index.
Choices = Mapping[str | int, Origin]

# Costs
CONTRADICTION = 10
AGAINST_THE_CARD = 6
UNLIKELY = 2

UNKNOWN_CARD = Face("Unknown card", "owner")
_BETWEEN_PILES = frozenset(("draw", "move", "mulligan", "deal", "prizes", "trainer"))
_MAY_NAME_THE_USER = frozenset(("heal", "condition", "cure", "devolve"))


class _Leaving(NamedTuple):
    """The Pokémon that a move takes out of play, the cards that go with them, and the later acts that list those."""

    pokemon: list[str]
    cards: list[Face]
    parts: list[int]


class Ledger:
    """The pass runs as the ledger is made.

    acts: The acts with their seats and sources settled, one card or Pokémon at a time where that matters.
    cost: How badly the log contradicts this reading, and `trouble` holds the indexes of the acts where it does.
    options: For each act that had a choice, the origins that were possible but not `taken`. Only when it is to
        `explore` does that cover the acts whose origin their card states.
    """

    def __init__(self, script: Sequence[Act], cast: Cast, deck_size: int, choices: Choices, *, explore: bool) -> None:
        self.acts: list[Act] = []
        self.cost = 0
        self.trouble: list[int] = []
        self.options: dict[int, list[Origin]] = {}
        self.taken: dict[int, Origin] = {}
        self._script, self._cast, self._deck_size = script, cast, deck_size
        self._choices, self._explore = choices, explore
        self._habits: dict[str, set[Origin]] = {}
        self._absorbed: set[int] = set()  # the acts that an earlier one has taken in
        self._rounds: Counter[tuple[int, str]] = Counter()
        self._index = 0
        self._start_game()
        for self._index, act in enumerate(script):
            if act.event:
                self.acts.append(act)
            elif self._index not in self._absorbed:
                self._apply(self._placed(act) if act.origins else act)

    def _start_game(self) -> None:
        self._held = Holding(self._deck_size), Holding(self._deck_size)
        self._stadium: Stadium | None = None
        # The cards of a Stadium that has left play which the same scene may yet list, each with that scene.
        self._gone: list[tuple[int, str]] = []

    def _charge(self, cost: int) -> None:
        if cost:
            self.cost += cost
            self.trouble.append(self._index)

    def _has(self, seat: int, pokemon: str) -> bool:
        return self._held[seat].in_play[pokemon] > 0

    def _later_in_scene(self, act: Act) -> list[tuple[int, Act]]:
        later = []
        for index in range(self._index + 1, len(self._script) if act.scene else 0):
            other = self._script[index]
            if other.kind != "event" and other.scene != act.scene:
                break
            if index not in self._absorbed:
                later.append((index, other))
        return later

    # Choosing an origin

    def _placed(self, act: Act) -> Act:
        chosen = self._choices.get(self._index) or self._choices.get(act.habit)
        origin = self._first_possible(act, (chosen, *act.origins) if chosen and chosen in act.origins else act.origins)
        stated = origin in act.origins[: act.stated]
        if not stated:
            self._charge_for_guess(act, origin, chosen)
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

    def _first_possible(self, act: Act, origins: Sequence[Origin]) -> Origin:
        for origin in origins:
            if self._is_possible(act, origin):
                return origin
        return origins[0]

    def _charge_for_guess(self, act: Act, origin: Origin, chosen: Origin | None) -> None:
        if act.kind == "move" and origin.area == act.target:  # it fits any line, so it explains none
            self._charge(AGAINST_THE_CARD)
        if act.stated and origin != chosen:
            self._charge(AGAINST_THE_CARD)
        if act.habit and origin.area not in ("stadium", "play"):
            habit = self._habits.setdefault(act.habit, {origin})
            self._charge(UNLIKELY * (origin not in habit))
            habit.add(origin)

    def _seat(self, act: Act, origin: Origin) -> int:
        if origin.whose == "each":  # the copies of both sides take a counter each, round after round
            ours, theirs = self._held[act.user].in_play[act.name], self._held[1 - act.user].in_play[act.name]
            return act.user if self._rounds[act.scene, act.name] % (ours + theirs or 1) < ours else 1 - act.user
        return act.user if origin.whose == "own" else 1 - act.user

    def _is_possible(self, act: Act, origin: Origin) -> bool:
        seat = self._seat(act, origin)
        if act.kind in ("counters", "lift", "attach", "evolve") and not self._has(seat, act.name):
            return False
        match origin.area:
            case "play":
                return act.kind in ("counters", "lift") or bool(self._leaving(act, seat).pokemon)
            case "attached":
                return self._held[seat].carries(act.cards)
            case "stadium":
                name = act.cards[0].name
                return (act.scene, name) in self._gone or bool(self._stadium and self._stadium.card.name == name)
            case zone:
                return origin.whole or not lacking(self._held[seat].side.pile(zone), act.count, act.cards)

    # Keeping count

    def _apply(self, act: Act) -> None:
        match act.kind:
            case "move" if act.source == "play":
                self._leave(act)
            case "move" if act.source == "stadium":
                self._remove_stadium(act)
            case "move" | "detach" if act.source == "attached":
                self._detach(act)
            case kind if kind in _BETWEEN_PILES:
                self._move_between_piles(self._whole_hand(act) if act.whole else act)
            case "enter" | "attach":
                self._bring_in(act)
            case "swap":
                self._swap(act)
            case "switch" if act.cards and self._has(act.seat, act.name) != self._has(act.seat, act.other):
                self._swap(replace(act, kind="swap", name=act.other, spot="active"))
            case kind:
                self._change_play(self._with_owner(act) if kind in _MAY_NAME_THE_USER else act)

    def _with_owner(self, act: Act) -> Act:
        """A line that gives a Pokémon to a player who has none of that name means the other player's."""
        if not self._has(act.seat, act.name) and self._has(1 - act.seat, act.name):
            return replace(act, seat=1 - act.seat)
        return act

    def _move(self, act: Act) -> None:
        if missing := self._held[act.seat].move(act.source, act.target, act.count, act.cards):
            self._charge(CONTRADICTION * missing)

    def _move_between_piles(self, act: Act) -> None:
        self._move(act)
        self.acts.append(act)
        if act.kind in ("deal", "prizes"):
            self._held[act.seat].prizes_due += act.count if act.kind == "deal" else -act.count
        elif act.source == "prizes" and act.target == "deck":
            self._deal_again(act)

    def _whole_hand(self, act: Act) -> Act:
        """A whole hand can print as a group and a single card. Its size is the best check that a log offers."""
        for index, later in self._later_in_scene(act):
            if later.kind == "move" and later.target == act.target and later.origins[0] == act.origins[0]:
                act = replace(act, count=act.count + later.count, cards=act.cards + later.cards)
                self._absorbed.add(index)
        held = self._held[act.seat]
        if act.kind == "mulligan":
            act = replace(act, count=len(act.cards) or held.side.hand.count)
        self._charge(CONTRADICTION * held.show_hand(act.count, act.cards))
        return act

    def _deal_again(self, act: Act) -> None:
        """Prize cards that go back to the deck are replaced, which a log may leave out as it does in Setup."""
        held = self._held[act.seat]
        count = held.prizes_due - held.side.prizes.count
        if count > 0 and all(later.target not in ("prizes", "deck") for _, later in self._later_in_scene(act)):
            deal = Act("move", act.line, act.seat, act.cause, count=count, source="deck", target="prizes")
            self._apply(replace(deal, inferred=True))

    def _check_counts(self) -> None:
        """Hardly any card changes the number of Prize cards, and a deck has at most four of a card."""
        for held in self._held:
            self._charge(UNLIKELY * (held.side.prizes.count != max(held.prizes_due, 0)))
            self._charge(UNLIKELY * sum([not self._cast.is_energy(name) for name in held.names_over(COPIES_MAX)]))

    # Cards in play

    def _change_play(self, act: Act) -> None:
        held = self._held[act.seat]
        match act.kind:
            case "turn":
                self._check_counts()
            case "restart":
                self._start_game()
            case "out_of_cards":
                self._charge(CONTRADICTION * held.side.deck.count)
            case "stadium":
                self._play_stadium(act)
            case "evolve":
                self._move(act)
                self._charge(CONTRADICTION * held.rename(act.name, act.cards[0].name))
                held.carried[act.name] += 1
                self._check_room(act)
            case "devolve":
                self._charge(CONTRADICTION * held.rename(act.name, act.other))
                held.carried[act.other] -= 1
                held.put(act.target, 1, [Face(act.name)])
            case "retreat":
                self._charge(CONTRADICTION * held.move("attached", "discard", act.count, act.cards))
            case "knockout" | "leave":
                self._remove_pokemon(act)
            case "counters" if act.each:
                copies = sum(each.in_play[act.name] for each in self._held) or 1
                act = replace(act, apart="", once=f"round {act.scene}.{self._rounds[act.scene, act.name] // copies}")
                self._rounds[act.scene, act.name] += 1
        if self._stadium and act.kind in ("survive", "knockout", "evolve"):
            act = replace(act, stadium=self._stadium.card.name)
        self.acts.append(act)

    def _bring_in(self, act: Act) -> None:
        held = self._held[act.seat]
        self._charge(CONTRADICTION * (act.kind == "attach" and not self._has(act.seat, act.name)))
        for index, card in enumerate((*act.cards, *[UNKNOWN_CARD] * (act.count - len(act.cards)))):
            one = act if act.count == len(act.cards) == 1 else _one_card(act, index, card)
            self._move(one)
            (held.in_play if act.kind == "enter" else held.carried)[card.name] += 1
            self.acts.append(one)
            self._check_room(act)

    def _check_room(self, act: Act) -> None:
        held = self._held[act.seat]
        if sum(held.in_play.values()) + sum(held.carried.values()) > CARDS_MAX:
            raise InputError(f"by line {act.line}, a player has over {CARDS_MAX} cards in play, which no deck holds")

    def _detach(self, act: Act) -> None:
        """An effect's line may name the wrong player, or list cards from both sides."""
        # A move names no Pokémon: it is the user, if that holds the card.
        act = replace(act, kind="detach", loose=True) if act.kind == "move" else self._with_owner(act)
        for index, card in enumerate(act.cards):
            one = _one_card(act, index, card)
            if self._held[act.seat].carried[card.name] <= 0 < self._held[1 - act.seat].carried[card.name]:
                self._charge(UNLIKELY)
                one = replace(one, seat=1 - act.seat, loose=True, from_spot=None, follows=False)
            self._move(one)
            self.acts.append(one)

    def _swap(self, act: Act) -> None:
        """A line that names no pile does not say which of its two Pokémon is in play.

        If both are, they trade spots, unless the card is known to exchange one for a card in a pile.
        """
        held, old, new = self._held[act.seat], act.name, act.cards[0]
        both = self._has(act.seat, old) and self._has(act.seat, new.name)
        if both and not (act.source or act.with_pile):
            self.acts.append(replace(act, kind="switch", name=new.name, other=old, loose=True, cards=()))
            return
        reversed_ = both and lacking(held.side.discard, 1, [new]) and not lacking(held.side.discard, 1, [Face(old)])
        if not act.source and (reversed_ or not self._has(act.seat, old)):
            old, new = new.name, Face(old)
        source = act.source or ("deck" if lacking(held.side.discard, 1, [new]) else "discard")
        self._charge(CONTRADICTION * (held.move(source, "play", 1, [new]) + held.rename(old, new.name)))
        held.put(source, 1, [Face(old)])
        self.acts.append(replace(act, name=old, cards=(new,), source=source, guessed=not act.source))

    def _remove_pokemon(self, act: Act) -> None:
        held = self._held[act.seat]
        # With no name, only hindsight can tell which Pokémon it is, so all of them stay on the books.
        missing = held.rename(act.name, "") if act.name else 0
        held.put(act.target, 1, [Face(act.name)] if act.name else [])
        for card in act.cards:
            if card in act.saved and not held.carries([card]):
                continue
            target = act.attached_to if card.name in self._cast.attachments else act.target
            missing += held.move("attached", target, 1, [card])
        held.put(act.target, max(act.count - 1, 0), [])
        self._charge(CONTRADICTION * missing)

    def _leaving(self, act: Act, seat: int) -> _Leaving:
        """A discard lists Pokémon only. Any other move lists their lower stages and attached cards too."""
        later = [] if act.target == "discard" else self._later_in_scene(act)
        parts = [index for index, other in later if other.kind == "move" and other.target == act.target]
        cards = [*act.cards, *(card for index in parts for card in self._script[index].cards)]
        lower_stages, in_play = self._cast.lower_stages, self._held[seat].in_play.copy()
        cards.sort(key=lambda card: -len(lower_stages.get(card.name, ())))
        tops, rest = [act.name] if not cards and (act.loose or in_play[act.name] > 0) else [], []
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
        return _Leaving(tops if self._held[seat].carries(rest) else [], rest, parts)

    def _leave(self, act: Act) -> None:
        tops, rest, parts = self._leaving(act, act.seat)
        self._charge(CONTRADICTION * (not tops))
        self._absorbed.update(parts)
        together = not act.cards or not self._cast.attachments.isdisjoint(names(rest))
        if tops == [""] and (shed := [later for _, later in self._later_in_scene(act) if later.kind == "detach"]):
            tops, together = [shed[0].name], False  # The line that discards its cards names it.
        leave = replace(
            act,
            kind="leave",
            count=0 if act.cards else act.count + sum(self._script[index].count for index in parts),
            exact=bool(act.cards) and (len(tops) == 1 or not rest),
            attached_to=as_type("Zone", act.target) if together else "discard",
        )
        for top in tops or names(act.cards[:1]):
            cards = (*(rest if len(tops) == 1 else ()), *self._discarded_from(top, act))
            self._change_play(replace(leave, name=top, cards=cards))

    def _discarded_from(self, pokemon: str, act: Act) -> tuple[Face, ...]:
        """Take in the later line that lists what a leaving Pokémon sheds, if there is one."""
        for index, later in self._later_in_scene(act):
            if later.kind == "detach" and later.name == pokemon:
                self._absorbed.add(index)
                return later.cards
        return ()

    def _play_stadium(self, act: Act) -> None:
        self._charge(CONTRADICTION * self._held[act.seat].move(act.source, act.target, len(act.cards), act.cards))
        if self._stadium:
            self._put_away_stadium(self._stadium, "discard", act.scene)
        self._stadium = Stadium(act.cards[0], act.seat, *act.cards[1:2])

    def _put_away_stadium(self, stadium: Stadium, target: Area | None, scene: int) -> None:
        self._held[stadium.owner].put(target, len(stadium.cards), stadium.cards)
        self._stadium, self._gone = None, [(scene, card.name) for card in stadium.cards]

    def _remove_stadium(self, act: Act) -> None:
        """A Stadium goes to its owner's pile, whoever the line names. One that was just replaced has gone already."""
        if self._stadium and (act.scene, act.cards[0].name) not in self._gone:
            self.acts.append(replace(act, seat=self._stadium.owner))
            self._put_away_stadium(self._stadium, act.target, act.scene)
        del self._gone[: len(act.cards)]


def _one_card(act: Act, index: int, card: Face) -> Act:
    return replace(act, count=1, cards=(card,), follows=act.together if index else act.follows)
