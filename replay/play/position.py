"""Lets a bot ask the engine for a Pokémon's HP, Retreat Cost and Energy, and for an attack's damage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from eventstore.values import Face
from replay.boards.board import Board, Pokemon, names
from replay.engine import modifiers
from replay.engine import state as engine
from replay.engine.cards import UNKNOWN
from replay.engine.cards import Card as EngineCard
from replay.engine.choices import Chooser
from replay.engine.damage import work_out
from replay.engine.energy import energy_of
from replay.play.cards import Card, Passive
from replay.play.real_cards import RealCard, RealCards, readable
from replay.play.translation import NUMBER_TOPICS, translate
from replay.rules import Calculation, Ruleset
from replay.scripts.language import IN_PLAY, Modify


class Position:
    """A board, with its rules and its cards by name. `boosts` raise the damage of this turn's attack.

    A Pokémon that it is asked about may have been changed, or be on no board, to ask what would be so.
    `_state` is the engine's state behind the board, which also knows the effects that last.
    """

    __slots__ = ("_state", "board", "boosts", "cards", "ruleset")

    def __init__(
        self, board: Board, cards: Mapping[str, Card], ruleset: Ruleset, boosts: tuple[tuple[int, str], ...] = ()
    ) -> None:
        self.board, self.cards, self.ruleset, self.boosts = board, cards, ruleset, boosts
        self._state: engine.State | None = None

    def card(self, pokemon: Pokemon) -> Card:
        """Its very card, where the match has several of its name."""
        found = self._state.find(pokemon.id) if self._state and isinstance(self.cards, RealCards) else None
        return readable(found.card) if found and found.card.name == pokemon.name != "" else self.cards[pokemon.name]

    def energy(self, pokemon: Pokemon) -> list[str]:
        """The type of each unit of Energy on a Pokémon. A unit that can be several types lists them, with spaces."""
        return list(energy_of(*self._with(pokemon)))

    def retreat_cost(self, pokemon: Pokemon) -> int:
        return modifiers.retreat_cost(*self._with(pokemon))

    def max_hp(self, card: Card, attached: Sequence[Face] = ()) -> int:
        return modifiers.max_hp(*self._holding(card, attached))

    def passives(self, card: Card, attached: Sequence[Face]) -> tuple[tuple[str, Passive], ...]:
        """What is at work on a Pokémon, each with the name of its Ability or card.

        Of real cards, it gives the changes to HP, Retreat Cost and damage that hold against any Pokémon.
        """
        if isinstance(card, RealCard):
            state, pokemon = self._holding(card, attached)
            amounts: dict[str, list[int]] = defaultdict(lambda: [0] * len(NUMBER_TOPICS))
            for index, topic in enumerate(NUMBER_TOPICS):
                for modifier, use in modifiers.modifiers(state, topic, pokemon):
                    amounts[use.cause][index] += modifier.size(use)
            return tuple((cause, Passive(*each)) for cause, each in amounts.items())  # type: ignore[arg-type]
        stadium = self.board.stadium
        held = (self.cards[face.name] for face in ((*attached, stadium.card) if stadium else attached))
        reaching = ((each.name, each.passive) for each in held if each.passive and each.passive.reaches(card))
        return (*card.passive_abilities, *reaching)

    def damage(self, attacker: Pokemon, target: Pokemon, base: int, *, bench: bool = False) -> Calculation:
        """What an attack of this base damage does to an opposing Pokémon in the Active Spot, or on the `bench`."""
        seat, state = self._seat_of(attacker), self._table()
        ours, theirs = self._as_it_stands(attacker), self._as_it_stands(target)
        in_place = ours is state.sides[seat].active and (theirs is state.sides[1 - seat].active) != bench
        if not (ours and theirs and in_place and theirs.seat != seat):
            state = state.copy()
            ours, theirs = self._put(state, attacker, seat, True), self._put(state, target, 1 - seat, not bench)
        return work_out(state, ours, theirs, base)

    # The engine's side of a board

    def _table(self) -> engine.State:
        """The engine's state, with the board's Stadium."""
        board, state = self.board, self._state
        if state is None:
            state = self._state = engine.new_state(self.ruleset, ((), ()), Chooser())
            state.turn, state.seat, state.phase = board.turn, board.turn_seat or 0, "turn"
            boosts = ((Modify("deals", IN_PLAY, amount), cause) for amount, cause in self.boosts)
            state.effects = tuple(engine.LastingEffect(each, state.seat, UNKNOWN, by, "item") for each, by in boosts)
            for seat, side in enumerate(board.sides):
                for pokemon in side.in_play:
                    self._put(state, pokemon, seat, pokemon is side.active)
        if (board.stadium and board.stadium.card.name) != (state.stadium and state.stadium.name):
            state = self._state = state.copy()
            state.stadium = self._played(board.stadium.card.name) if board.stadium else None
        return state

    def _played(self, name: str) -> EngineCard:
        return self._engine_card(self.cards[name]) if name else UNKNOWN

    def _engine_card(self, card: Card) -> EngineCard:
        played: EngineCard = card.played if isinstance(card, RealCard) else translate(card, self.cards)
        return played

    def _seat_of(self, pokemon: Pokemon) -> int:
        """A Pokémon that is on no board is the asker's."""
        seats = (seat for seat, side in enumerate(self.board.sides) if side.find(pokemon.id))
        return next(seats, getattr(self, "seat", self.board.turn_seat or 0))

    def _as_it_stands(self, pokemon: Pokemon) -> engine.Pokemon | None:
        """The engine's Pokémon, unless the asker has changed this one."""
        found = self._table().find(pokemon.id)
        same = found and (found.card.name, found.damage) == (pokemon.name, pokemon.damage)
        return found if found and same and [card.name for card in found.attached] == names(pokemon.attached) else None

    def _with(self, pokemon: Pokemon) -> tuple[engine.State, engine.Pokemon]:
        if found := self._as_it_stands(pokemon):
            return self._table(), found
        state, seat = self._table().copy(), self._seat_of(pokemon)
        active = self.board.sides[seat].active
        return state, self._put(state, pokemon, seat, bool(active and active.id == pokemon.id))

    def _holding(self, card: Card, attached: Sequence[Face]) -> tuple[engine.State, engine.Pokemon]:
        """The Pokémon in play that has this very list of cards, else one that has just come onto the Bench."""
        in_play = (pokemon for side in self.board.sides for pokemon in side.in_play)
        holder = next((each for each in in_play if each.attached is attached), Pokemon(0, Face("")))
        state, seat, played = self._table().copy(), self._seat_of(holder), self._engine_card(card)
        wanted = Pokemon(holder.id, holder.card, holder.hp, holder.damage, attached=list(attached))
        pokemon = self._put(state, wanted, seat, holder is self.board.sides[seat].active)
        pokemon.card = played.in_play or played
        return state, pokemon

    def _put(self, state: engine.State, pokemon: Pokemon, seat: int, active: bool) -> engine.Pokemon:
        """Put a board's Pokémon on a state of our own, in the Active Spot or on the Bench."""
        side = state.sides[seat]
        placed = next((each for each in side.team() if each.id == pokemon.id), None)
        if placed is None:
            placed = engine.Pokemon(pokemon.id, seat, UNKNOWN, pokemon.hp or 0)
            side.bench.append(placed)
        known = {card.name: card for card in (*placed.attached, placed.card)}
        faces = (pokemon.card, *pokemon.attached)
        placed.card, *attached = (known.get(face.name) or self._played(face.name) for face in faces)
        placed.attached, placed.damage, placed.conditions = tuple(attached), pokemon.damage, pokemon.conditions
        if active != (placed is side.active):
            others = [each for each in side.team() if each is not placed]
            side.active, side.bench = (placed, others) if active else (None, [placed, *others])
        return placed
