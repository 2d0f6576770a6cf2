"""The events of each kind of act."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Condition, Face
from replay.boards.board import Pokemon, Side
from replay.boards.piles import remove_named
from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hindsight.findings import Findings
from replay.live.rebuild.hit_points import HitPoints
from replay.live.rebuild.holdings import lacking
from replay.live.rebuild.transcribe.credit import Credit
from replay.live.rebuild.transcribe.hp_keeper import RECOUNTED, HpKeeper
from replay.live.rebuild.transcribe.proofs import Proofs
from replay.live.rebuild.transcribe.transcript import Transcript

_TURNING: frozenset[Condition] = frozenset(("asleep", "confused", "frozen", "paralyzed"))  # these replace one another
_HIDDEN = ("deck", "hand", "prizes")


def transcribe(
    header: e.MatchStarted, acts: Sequence[Act], sides: Sequence[Findings], cast: Cast, hit_points: HitPoints
) -> list[MatchEvent]:
    return _Transcriber(header, acts, sides, cast, hit_points).run()


class _Transcriber(Transcript):
    def __init__(
        self, header: e.MatchStarted, acts: Sequence[Act], sides: Sequence[Findings], cast: Cast, hit_points: HitPoints
    ) -> None:
        super().__init__(header)
        self._acts, self._sides, self._cast = acts, sides, cast
        self._hp = HpKeeper(self.board, sides, hit_points)
        self._proofs = Proofs(acts)
        self._index = 0
        self._credit = Credit()
        self._lifted: tuple[int, Pokemon] | None = None

    def run(self) -> list[MatchEvent]:
        for self._index, act in enumerate(self._acts):  # noqa: B020 - the other methods read it
            self.act = act
            if act.event:
                self.add(act.event)
                continue
            after = self._sides[act.seat].doubts.get(self._index)
            if after is None and act.kind == "survive":  # nothing has happened to this side since the last
                continue
            if after:  # a board must not pass for certain while the step that clouds it is shown
                self.raise_doubts(act.seat, after)
            if write := _WRITERS.get(act.kind):
                write(self, act)
            if after is not None:
                self.set_doubts(act.seat, after)
            if act.kind in RECOUNTED:
                for seat, pokemon, hp in self._hp.changes(act):
                    self._set_hp(seat, pokemon, hp)
        return self.events

    @property
    def _side(self) -> Side:
        return self.board.sides[self.act.seat]

    def _picks(self) -> list[Pokemon]:
        """The Pokémon that the act means. If there are none, the log contradicts itself."""
        act, found = self.act, self._sides[self.act.seat]
        picks = [pokemon for pokemon in map(self._side.find, found.picks.get(self._index, ())) if pokemon]
        if found.overflowed and self._index in found.misfits and any(p.name == act.name for p in self._side.in_play):
            self.contradict(f"{self._side.player}'s Pokémon could stand in too many ways to try, and none tried fits")
        elif not picks:
            holding = f" that holds {act.cards[0].name}" if act.kind == "detach" else ""
            self.contradict(f"{self._side.player} has no {act.name or 'Pokémon'}{holding} where the line says")
        elif self._index in found.misfits:
            self.contradict(f"{self._side.player}'s {picks[0].name} does not stand as the line says")
        return picks

    def _set_hp(self, seat: int, pokemon: Pokemon, hp: int | None) -> None:
        if hp != pokemon.hp:
            self.write(e.HpChanged, seat, pokemon.id, hp, cause="", inferred=True)

    # Turns

    def turn(self, act: Act) -> None:
        self._credit.start_turn()
        self.write(e.TurnStarted, act.count, act.seat)

    def restart(self, act: Act) -> None:
        self.doubts = [(), ()]
        self.write(e.SuddenDeathStarted)

    def out_of_cards(self, act: Act) -> None:
        if self._side.deck.count:
            self.contradict(f"{self._side.player}'s deck should be empty, and holds {self._side.deck.count}")

    def survive(self, act: Act) -> None:
        endured = self._sides[act.seat].endured
        for pokemon in self._side.in_play:
            self._credit.forget_harm(pokemon.id)
            if endured and (left := endured.get((self._index, pokemon.id))) is not None:
                self.write(e.Healed, act.seat, pokemon.id, pokemon.damage - left, cause=pokemon.name, inferred=True)

    # Cards between piles

    def _faces(self, act: Act) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
        """The faces that a move names or hindsight supplies, and the others that are proved to be in the hand."""
        if act.kind != "prizes":
            self.supply(act.seat, act.source, act.count, act.cards)
        if act.whole:
            self.trim_hand(act.seat, act.count, act.cards)
        cards = act.cards
        private = act.seat == self._cast.viewpoint and act.source in _HIDDEN and act.target in _HIDDEN
        revealed = act.kind == "mulligan" or (act.reason == "search" and self._cast.does(act.cause, "reveals"))
        if private and not revealed:
            cards = tuple([replace(card, seen="owner") for card in cards])
        return self._proofs.faces(self._index, act, cards, self._side)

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
        self.write(e.PrizesTaken, act.seat, count, *faces, act.count - count)

    def _one_card(self, act: Act) -> Face:
        self.supply(act.seat, act.source, 1, act.cards)
        return act.cards[0]

    def trainer(self, act: Act) -> None:
        self._credit.note_move(act.cards[0].name, act.cards[0].name)
        self.write(e.TrainerPlayed, act.seat, self._one_card(act))

    def stadium(self, act: Act) -> None:
        self._credit.note_move(act.cards[0].name, act.cards[0].name)
        self.supply(act.seat, act.source, len(act.cards), act.cards)
        self.write(e.StadiumPlayed, act.seat, act.cards[0], act.source, *act.cards[1:2])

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
            self._credit.note_harm(pokemon.id, act)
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
        """Each card is an act of its own, but those that one line takes from one Pokémon make one event."""
        for pokemon in self._picks():
            previous = self.events[-1]
            self.write(e.CardsDetached, act.seat, pokemon.id, act.cards, act.target)
            if self._acts[self._index - 1].kind == "settled":  # the board between the two must show
                continue
            if isinstance(previous, e.CardsDetached) and replace(previous, cards=act.cards) == self.events[-1]:
                self.events[-2:] = [replace(previous, cards=previous.cards + act.cards)]

    def leave(self, act: Act) -> None:
        for pokemon in self._picks():
            self.write(e.PokemonRemoved, act.seat, pokemon.id, act.target, act.attached_to)

    def knockout(self, act: Act) -> None:
        for pokemon in self._picks():
            if act.hit:
                self._set_hp(act.seat, pokemon, self._hp.lethal(act.seat, pokemon))
            how, by, cause = self._credit.for_knockout(pokemon.id)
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
            self._credit.note_move(pokemon.name, act.other, pokemon)
            self.write(e.AttackUsed, act.seat, pokemon.id, act.other)

    def ability(self, act: Act) -> None:
        copies = [pokemon for pokemon in self._side.in_play if pokemon.card.name == act.name]
        picks = self._sides[act.seat].picks
        able = [
            each for each in copies if each.id in picks.get(self._index, ()) or (act.spot and each is self._side.active)
        ]
        user = self._credit.choose_user(act, able or copies, picks.get(self._index + 1, ()))
        if act.seat == self.board.turn_seat:  # the other player's Ability only answers a move
            self._credit.note_move(act.name, act.other)
        self.write(e.AbilityUsed, act.seat, user, act.other, inferred=act.inferred or len(copies) > 1)

    def damage(self, act: Act) -> None:
        attacker = self._credit.attacker
        for pokemon in self._picks():
            self._credit.note_harm(pokemon.id, act)
            self.write(e.DamageDealt, act.seat, pokemon.id, act.amount, attacker and attacker.id, act.stages)

    def lift(self, act: Act) -> None:
        self._lifted = next(((act.seat, pokemon) for pokemon in self._picks()), None)

    def counters(self, act: Act) -> None:
        lifted, self._lifted = self._lifted, None
        for pokemon in self._picks():
            moved = min(lifted[1].damage, act.amount) // 10 if lifted else 0
            if act.spared and pokemon is not self._side.active:
                if lifted:
                    self.write(e.Healed, lifted[0], lifted[1].id, 10 * moved)
                continue
            self._credit.note_harm(pokemon.id, act)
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


_WRITERS: dict[str, Callable[[_Transcriber, Act], None]] = {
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
