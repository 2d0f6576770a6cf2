"""Settled acts to events."""

from collections.abc import Callable, Sequence
from typing import Any, Literal
from typing import cast as as_type

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Condition, Doubt, Face, Zone
from replay.board import Pokemon, Side
from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hindsight import Hindsight
from replay.live.rebuild.hit_points import HitPoints
from replay.live.rebuild.hp_keeper import HpKeeper
from replay.live.rebuild.ledger import lacking
from replay.live.rebuild.proofs import Proofs
from replay.live.rebuild.transcript import Transcript
from replay.piles import remove_named

_TURNING: frozenset[Condition] = frozenset(("asleep", "confused", "frozen", "paralyzed"))  # these replace one another

How = Literal["attack", "counters", "condition", "effect"]


def transcribe(
    header: e.MatchStarted, acts: Sequence[Act], sides: Sequence[Hindsight], cast: Cast, hit_points: HitPoints
) -> list[MatchEvent]:
    return _Transcriber(header, acts, sides, cast, hit_points).run()


def _zone(area: object) -> Zone:
    return as_type("Zone", area)


class _Transcriber(Transcript):
    def __init__(
        self, header: e.MatchStarted, acts: Sequence[Act], sides: Sequence[Hindsight], cast: Cast, hit_points: HitPoints
    ) -> None:
        super().__init__(header)
        self._acts, self._sides, self._cast = acts, sides, cast
        self._hp = HpKeeper(self, sides, hit_points)
        self._proofs = Proofs(acts)
        self._index = 0
        self._doubts: list[tuple[Doubt, ...]] = [(), ()]
        # The Pokémon that attacked, the name of whatever made the last move, and that move.
        self._mover: tuple[Pokemon | None, str, str] = (None, "", "")
        self._harms: dict[int, tuple[How, str, str]] = {}
        self._users: dict[str, str] = {}  # the Pokémon that last used each Ability
        self._used: set[tuple[int, str]] = set()
        self._lifted: tuple[int, Pokemon] | None = None

    def run(self) -> list[MatchEvent]:
        for self._index, act in enumerate(self._acts):  # noqa: B020 - the other methods read it
            self.act = act
            if act.event:
                self.add(act.event)
                continue
            after = self._sides[act.seat].doubts.get(self._index)
            if after:  # a board must not pass for certain while the step that clouds it is shown
                self._set_doubts(act.seat, after, raising=True)
            if write := _WRITERS.get(act.kind):
                write(self, act)
            if after is not None:
                self._set_doubts(act.seat, after)
            self._hp.recount(act)
        return self.events

    @property
    def _side(self) -> Side:
        return self.board.sides[self.act.seat]

    def _picks(self) -> list[Pokemon]:
        """The Pokémon that the act means. If there are none, the log contradicts itself."""
        act, found = self.act, self._sides[self.act.seat]
        picks = [pokemon for pokemon in map(self._side.find, found.picks.get(self._index, ())) if pokemon]
        if not picks:
            holding = f" that holds {act.cards[0].name}" if act.kind == "detach" else ""
            self.contradict(f"{self._side.player} has no {act.name or 'Pokémon'}{holding} where the line says")
        elif self._index in found.misfits:
            self.contradict(f"{self._side.player}'s {picks[0].name} does not stand as the line says")
        return picks

    def _set_doubts(self, seat: int, doubts: tuple[Doubt, ...], *, raising: bool = False) -> None:
        current = self._doubts[seat]
        if raising:
            known = {doubt.pokemon for doubt in current}
            fresh = any(doubt.pokemon not in known and self._side.find(doubt.pokemon) for doubt in doubts)
            merged = {doubt.pokemon: doubt for doubt in (*current, *doubts) if self._side.find(doubt.pokemon)}
            doubts = tuple(merged[key] for key in sorted(merged)) if fresh else current
        if doubts != current:
            self._doubts[seat] = doubts
            self.write(e.DoubtsChanged, seat, doubts, cause="", inferred=False)

    # Turns

    def turn(self, act: Act) -> None:
        self._used.clear()
        self._harms.clear()
        self._mover = (None, "", "")
        self.write(e.TurnStarted, act.count, act.seat)

    def restart(self, act: Act) -> None:
        self._doubts = [(), ()]
        self.write(e.SuddenDeathStarted)

    def out_of_cards(self, act: Act) -> None:
        if self._side.deck.count:
            self.contradict(f"{self._side.player}'s deck should be empty, and holds {self._side.deck.count}")

    def survive(self, act: Act) -> None:
        for pokemon in self._side.in_play:
            self._harms.pop(pokemon.id, None)
            if (left := self._sides[act.seat].endured.get((self._index, pokemon.id))) is not None:
                self.write(e.Healed, act.seat, pokemon.id, pokemon.damage - left, cause=pokemon.name, inferred=True)

    # Cards between piles

    def _faces(self, act: Act) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
        """The faces that a move names or hindsight supplies, and the others that are proved to be in the hand."""
        if act.kind != "prizes":
            self.supply(act.seat, _zone(act.source), act.count, act.cards)
        if act.whole:
            self.trim_hand(act.seat, act.count, act.cards)
        private = act.seat == self._cast.viewpoint and {act.source, act.target} <= {"deck", "hand", "prizes"}
        shown = act.kind == "mulligan" or (act.reason == "search" and self._cast.reveals(act.cause))
        cards = tuple(replace(card, seen="owner") for card in act.cards) if private and not shown else act.cards
        return self._proofs.faces(self._index, replace(act, cards=cards), self._side)

    def draw(self, act: Act) -> None:
        cards, in_hand = self._faces(act)
        self.write(e.CardsDrawn, act.seat, act.count, cards, act.reason, in_hand)

    def move(self, act: Act) -> None:
        if act.source == "stadium":
            self.write(e.StadiumRemoved, act.target)
        else:
            cards, in_hand = self._faces(act)
            self.write(e.CardsMoved, act.seat, act.source, act.target, act.count, cards, act.place, in_hand)

    def mulligan(self, act: Act) -> None:
        self.write(e.MulliganTaken, act.seat, self._faces(act)[0])

    def deal(self, act: Act) -> None:
        self.write(e.PrizesDealt, act.seat, act.count, self._faces(act)[0])

    def prizes(self, act: Act) -> None:
        pile = self._side.prizes
        if act.count > pile.count:
            self.contradict(f"{self._side.player} takes {act.count} Prize cards, and has {pile.count} left")
        count = min(act.count, pile.count)
        cards = act.cards[:count] if not lacking(pile, count, act.cards[:count]) else ()
        faces = self._faces(replace(act, count=count, cards=cards))
        self.write(e.PrizesTaken, act.seat, count, *faces, lacking=act.count - count)

    def _one_card(self, act: Act) -> Face:
        self.supply(act.seat, _zone(act.source), 1, act.cards)
        return act.cards[0]

    def trainer(self, act: Act) -> None:
        self._mover = (None, act.cards[0].name, act.cards[0].name)
        self.write(e.TrainerPlayed, act.seat, self._one_card(act))

    def stadium(self, act: Act) -> None:
        self._mover = (None, act.cards[0].name, act.cards[0].name)
        self.write(e.StadiumPlayed, act.seat, self._one_card(act), act.source)

    # Pokémon and their cards

    def enter(self, act: Act) -> None:
        card, (pokemon,) = self._one_card(act), self._sides[act.seat].picks[self._index]
        spot = "bench" if self._side.active else act.spot
        self.write(
            e.PokemonPlayed, act.seat, pokemon, card, spot, act.source, self._hp.of(act.seat, pokemon, card.name)
        )

    def evolve(self, act: Act) -> None:
        for pokemon in self._picks():
            card = self._one_card(act)
            hp = self._hp.of(act.seat, pokemon.id, card.name, pokemon.attached)
            self.write(e.Evolved, act.seat, pokemon.id, card, act.source, hp, pokemon.conditions)

    def devolve(self, act: Act) -> None:
        for pokemon in self._picks():
            hp = self._hp.of(act.seat, pokemon.id, pokemon.under[-1].name, pokemon.attached) if pokemon.under else None
            self._harms[pokemon.id] = ("effect", self._mover[1], act.cause)
            self.write(e.Devolved, act.seat, pokemon.id, act.target, hp, pokemon.conditions)

    def swap(self, act: Act) -> None:
        for pokemon in self._picks():
            hp = self._hp.of(act.seat, pokemon.id, act.cards[0].name, pokemon.attached)
            self.write(e.PokemonSwapped, act.seat, pokemon.id, self._one_card(act), act.source, hp)

    def attach(self, act: Act) -> None:
        match self._picks():
            case [pokemon, giver]:
                self.write(e.AttachmentMoved, act.seat, giver.id, pokemon.id, act.cards[0])
            case [pokemon]:
                act = replace(act, source="deck") if act.source == "attached" else act
                self.write(e.CardAttached, act.seat, pokemon.id, self._one_card(act), act.source)

    def detach(self, act: Act) -> None:
        for pokemon in self._picks():
            previous = self.events[-1]
            if self.write(e.CardsDetached, act.seat, pokemon.id, act.cards, act.target):
                one_line = (
                    isinstance(previous, e.CardsDetached) and replace(previous, cards=act.cards) == self.events[-1]
                )
                if one_line and isinstance(previous, e.CardsDetached):
                    self.events[-2:] = [replace(previous, cards=previous.cards + act.cards)]

    def leave(self, act: Act) -> None:
        for pokemon in self._picks():
            self.write(e.PokemonRemoved, act.seat, pokemon.id, act.target, act.attached_to)

    def knockout(self, act: Act) -> None:
        for pokemon in self._picks():
            if act.hit:
                self._hp.make_lethal(act.seat, pokemon)
            how, by, cause = self._harms.pop(pokemon.id, ("effect", *self._mover[1:]))
            self.write(
                e.KnockedOut, act.seat, pokemon.id, pokemon.name, how, by, act.target, act.attached_to, cause=cause
            )

    # The Active Spot

    def retreat(self, act: Act) -> None:
        if picks := self._picks():
            attached = picks[0].attached.copy()
            paid = tuple(card for card in act.cards if remove_named(attached, card.name))
            to_pokemon = picks[1].id if len(picks) > 1 else None
            self.write(e.Retreated, act.seat, picks[0].id, to_pokemon, paid, picks[0].conditions)

    def switch(self, act: Act) -> None:
        active = self._side.active
        for pokemon in self._picks()[:1]:
            if active:
                self.write(e.Switched, act.seat, pokemon.id, active.conditions)
            else:
                self.write(e.Promoted, act.seat, pokemon.id)

    # Moves, damage and Special Conditions

    def attack(self, act: Act) -> None:
        pokemon = next((pokemon for pokemon in self._side.in_play if pokemon.name == act.name), None)
        if pokemon is not self._side.active and act.inferred:
            self.ability(act)
        elif pokemon := pokemon or self._side.active:
            if pokemon is not self._side.active or pokemon.name != act.name:
                self.contradict(f"{self._side.player}'s Active Pokémon is not {act.name}")
            self._mover = (pokemon, pokemon.name, act.other)
            self.write(e.AttackUsed, act.seat, pokemon.id, act.other)

    def ability(self, act: Act) -> None:
        """The log never says which copy used an Ability. Take one that the effect goes on to name, or a fresh one."""
        copies = [pokemon for pokemon in self._side.in_play if pokemon.name == act.name]
        named = self._sides[act.seat].picks.get(self._index + 1, ())
        best = min(copies, key=lambda each: ((each.id, act.other) in self._used, each.id not in named), default=None)
        self._used.add((best.id if best else 0, act.other))
        self._users[act.other] = act.name
        if act.seat == self.board.turn_seat:  # the other player's Ability only answers a move
            self._mover = (None, act.name, act.other)
        self.write(e.AbilityUsed, act.seat, best and best.id, act.other, inferred=act.inferred or len(copies) > 1)

    def damage(self, act: Act) -> None:
        attacker, by, _ = self._mover
        for pokemon in self._picks():
            self._harms[pokemon.id] = ("attack", by, act.cause)
            self.write(e.DamageDealt, act.seat, pokemon.id, act.amount, attacker and attacker.id, act.stages)

    def lift(self, act: Act) -> None:
        self._lifted = next(((act.seat, pokemon) for pokemon in self._picks()), None)

    def counters(self, act: Act) -> None:
        lifted, self._lifted = self._lifted, None
        for pokemon in self._picks():
            by = self._mover[1] if act.cause == self._mover[2] else self._users.get(act.cause, act.cause)
            self._harms[pokemon.id] = ("condition", "", act.condition) if act.condition else ("counters", by, act.cause)
            moved = min(lifted[1].damage, act.amount) // 10 if lifted else 0
            if lifted and moved:
                self.write(e.CountersMoved, lifted[0], lifted[1].id, act.seat, pokemon.id, moved)
            if placed := act.amount // 10 - moved:
                self.write(e.CountersPlaced, act.seat, pokemon.id, placed, act.condition)

    def heal(self, act: Act) -> None:
        for pokemon in self._picks():
            self.write(e.Healed, act.seat, pokemon.id, min(act.amount, pokemon.damage))

    def condition(self, act: Act) -> None:
        active = self._side.active
        if not active or active.name != act.name or not act.condition:
            self.contradict(f"{self._side.player}'s Active Pokémon is not {act.name}")
        else:
            replaced = _TURNING - {act.condition} if act.condition in _TURNING else frozenset()
            cured = tuple(condition for condition in active.conditions if condition in replaced)
            self.write(e.ConditionApplied, act.seat, active.id, act.condition, cured)

    def cure(self, act: Act) -> None:
        """One that evolving or going to the Bench ended has been written with that step."""
        active = self._side.active
        if active and (cured := tuple(each for each in active.conditions if act.condition in (each, None))):
            self.write(e.ConditionsEnded, act.seat, active.id, cured)


_WRITERS: dict[str, Callable[[Any, Act], None]] = {
    "turn": _Transcriber.turn,
    "restart": _Transcriber.restart,
    "out_of_cards": _Transcriber.out_of_cards,
    "survive": _Transcriber.survive,
    "draw": _Transcriber.draw,
    "move": _Transcriber.move,
    "mulligan": _Transcriber.mulligan,
    "deal": _Transcriber.deal,
    "prizes": _Transcriber.prizes,
    "trainer": _Transcriber.trainer,
    "stadium": _Transcriber.stadium,
    "enter": _Transcriber.enter,
    "evolve": _Transcriber.evolve,
    "devolve": _Transcriber.devolve,
    "swap": _Transcriber.swap,
    "attach": _Transcriber.attach,
    "detach": _Transcriber.detach,
    "leave": _Transcriber.leave,
    "knockout": _Transcriber.knockout,
    "retreat": _Transcriber.retreat,
    "switch": _Transcriber.switch,
    "promote": _Transcriber.switch,
    "attack": _Transcriber.attack,
    "ability": _Transcriber.ability,
    "damage": _Transcriber.damage,
    "lift": _Transcriber.lift,
    "counters": _Transcriber.counters,
    "heal": _Transcriber.heal,
    "condition": _Transcriber.condition,
    "cure": _Transcriber.cure,
}
