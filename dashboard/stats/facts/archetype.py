"""The archetype of a deck that nobody has named, from its list or else from the cards that the match shows."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from dashboard.stats.facts.tally import Scene, Tally, Watchers
from dashboard.stats.filters import TOURNAMENT_TAG
from eventstore import events as e
from eventstore.values import DeckEntry, Face
from replay import Board
from replay.cards.archetypes import Namer
from replay.cards.archetypes.main_pokemon import InPlay
from replay.cards.archetypes.seen import known_cards
from replay.released.deck_names import former_name

UNKNOWN_DECK = "Unknown deck"

_PRIZES_OF_A_DECK_SET_UP = 2
_KNOCK_OUT_DAMAGE = 150  # What a scoresheet's Knock Out counts for, since it gives no damage.


class Archetype(Tally):
    """namer: Gives the namer. It is called only for a deck that needs it."""

    def __init__(self, scene: Scene, decklists: Sequence[Sequence[DeckEntry]], namer: Callable[[], Namer]) -> None:
        super().__init__(scene)
        self._decklists, self._namer = decklists, namer
        self._seen = (Counter[str](), Counter[str]())
        self._play = (InPlay(Counter(), {}), InPlay(Counter(), {}))

    def watchers(self) -> Watchers:
        if all(side.deck for side in self.scene.sides) and self.scene.header.source == "simulated":
            return {}
        showing = (e.CardsDrawn, e.CardsMoved, e.CardsRevealed, e.MulliganTaken)
        playing = (e.CardAttached, e.TrainerPlayed, e.StadiumPlayed)
        return {
            **dict.fromkeys(showing, lambda board, event: self._see(event.seat, event.cards)),
            **dict.fromkeys(playing, lambda board, event: self._see(event.seat, [event.card])),
            **dict.fromkeys((e.TurnStarted, e.MatchEnded), self._look_at_board),
            e.PokemonPlayed: lambda board, event: self._enter(event.seat, event.card.name),
            e.Evolved: self._evolve,
            e.DamageDealt: self._hit,
            e.KnockedOut: self._knock_out,
        }

    def _see(self, seat: int, faces: Iterable[Face]) -> None:
        most = self._seen[seat]
        most |= Counter(self.scene.names[face.name] for face in faces)

    def _look_at_board(self, board: Board, event: object) -> None:
        for seat in (0, 1):
            self._see(seat, known_cards(board, seat))

    def _enter(self, seat: int, name: str, earlier: Iterable[str] = ()) -> None:
        line = tuple(self.scene.names[stage] for stage in (*earlier, name))
        self._see(seat, [Face(name)])
        self._play[seat].lines.setdefault(line[-1], line)

    def _evolve(self, board: Board, event: e.Evolved) -> None:
        if pokemon := board.sides[event.seat].find(event.pokemon):
            self._enter(event.seat, event.card.name, (card.name for card in (*pokemon.under, pokemon.card)))

    def _hit(self, board: Board, hit: e.DamageDealt) -> None:
        if attacker := board.sides[1 - hit.seat].find(hit.attacker):
            self._play[1 - hit.seat].damage[self.scene.names[attacker.name]] += hit.amount

    def _knock_out(self, board: Board, event: e.KnockedOut) -> None:
        if not self.scene.has_board and event.by and event.how in (None, "attack"):
            self._enter(1 - event.seat, event.by)
            self._play[1 - event.seat].damage[self.scene.names[event.by]] += _KNOCK_OUT_DAMAGE

    def finish(self) -> None:
        for seat, side in enumerate(self.scene.sides):
            listed, seen = self._decklists[seat], self._seen[seat]
            side.deck_cards = sorted(seen)
            if not side.deck:
                namer = self._namer()
                naming = namer.name(listed)
                if naming.name:
                    seen = namer.cards.count(listed)
                else:
                    naming = namer.name_counted(seen, self._with_held_evolutions(seat))
                side.deck, side.deck_inferred = naming.name or UNKNOWN_DECK, True
                set_up = bool(listed) or side.prizes_taken >= _PRIZES_OF_A_DECK_SET_UP
                shown = set_up if naming.chance is None else namer.is_shown(naming.name, seen)
                side.deck_sure = naming.sure and shown
            elif listed and any(tag.startswith(TOURNAMENT_TAG) for tag in side.tags):
                # An event gives its players' matches the names that it inferred from their lists.
                side.former_deck = former_name(listed) if self._namer().name(listed).name == side.deck else None
            self.scene.sides[1 - seat].opponent_deck = side.deck

    def _with_held_evolutions(self, seat: int) -> InPlay:
        """The match may know how a card evolves where the catalogue does not."""
        lines = self._play[seat].lines
        held = [card for card in self.scene.header.cards if self.scene.names[card.name] in self._seen[seat]]
        for card in held * 2:  # Twice, for a Stage 2 that is listed before its Stage 1.
            if card.evolves_from in lines:
                name = self.scene.names[card.name]
                lines.setdefault(name, (*lines[card.evolves_from], name))
        return self._play[seat]
