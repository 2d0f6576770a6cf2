"""Filling in the cards' facts for another program's events, which give only each card's name or printing."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import DeckEntry, Face
from replay.boards.faces import faces_named, with_faces
from replay.boards.fold import ReplayError, apply, start
from replay.cards import Catalogue
from replay.cards.deck import printings_numbered
from replay.cards.lineup import Lineup
from replay.cards.names import basic_energy_type
from replay.cards.sets import card_set
from replay.rules import ruleset_of
from replay.rules.validation import nearest
from replay.scripts.home_cards import HomeCards
from replay.scripts.printed import meaning_of

_NEW_TOP_CARD = (e.PokemonPlayed, e.Evolved, e.PokemonSwapped, e.Devolved)
_MOVES = (e.AttackUsed, e.AbilityUsed)


def lacks_facts(first: MatchEvent) -> bool:
    """False for the matches that prizelog made itself, which keep their events and so their ids."""
    return (
        not isinstance(first, e.MatchStarted)
        or first.source == "recorded"
        or (first.source == "simulated" and not first.cards)
    )


def with_facts(events: Sequence[MatchEvent], catalogue: Catalogue) -> list[MatchEvent]:
    """The same match with its cards' facts, its ruleset's values and each Pokémon's HP. What it gives itself stays.

    Raises `InputError`, with the event's line, for a card that nobody describes or an event that cannot happen.
    """
    match = _Survey(events[0], catalogue)
    for event in events[1:]:
        match.add(event)
    return match.filled()


class _Survey:
    """Replays a match to learn its cards: every face, each Pokémon's moves, and the steps at which its HP is set."""

    def __init__(self, header: MatchEvent, catalogue: Catalogue) -> None:
        if not isinstance(header, e.MatchStarted):
            raise InputError(f"The first event is {header.__struct_config__.tag}, and it must be match_started.")
        self._header, self._catalogue, self._language = header, catalogue, header.language or "en"
        self._described = {facts.name: facts for facts in header.cards}
        self._events: list[MatchEvent] = [header]
        self._board = start(header)
        self._top_cards: dict[int, Face] = {}
        self._moves: dict[tuple[str, str], None] = {}

    def add(self, event: MatchEvent) -> None:
        try:
            event = with_faces(event, self._known)
            self._check_turn(event)
            apply(self._board, event)
            self._note_pokemon(event)
        except InputError as error:
            tag = event.__struct_config__.tag
            problem = error.problem.removeprefix(f"in {tag}, ") + "." if isinstance(error, ReplayError) else error
            place = f"step {len(self._events)}" if event.line is None else f"line {event.line}"
            raise InputError(f"{self._header.occasion or 'The match'}, {place}, {tag}: {problem}") from None
        self._events.append(event)

    def filled(self) -> list[MatchEvent]:
        events, rules = list(self._events), ruleset_of(self._header)
        faces = dict.fromkeys(face for event in events[1:] for face in faces_named(event))
        lineup = Lineup(self._catalogue, self._language, faces, self._moves, meaning_of)
        copies = Counter(face.name for face in self._top_cards.values())
        several = {name for name, count in copies.items() if count > 1}
        cards = {facts.name: facts for facts in lineup.facts(several)} | self._described
        for step, face in self._top_cards.items():
            if isinstance(event := events[step], _NEW_TOP_CARD) and event.hp is None:
                facts = cards[face.name]
                # A match may hold two printings of one name, and then only a card's own printing gives its HP.
                if face.name not in self._described and (printing := self._catalogue.by_live_id(face.printing)):
                    facts = replace(facts, hp=printing.hp)
                events[step] = replace(event, hp=rules.amend(facts).hp)
        return [replace(self._header, rules=rules.values(), cards=tuple(cards.values())), *events[1:]]

    def _known(self, face: Face) -> Face:
        return face if face.name in self._described else _known_face(face, self._catalogue, self._language)

    def _check_turn(self, event: MatchEvent) -> None:
        """These slips of a converter would otherwise pass, or be blamed on a player."""
        due = self._board.turn + 1
        if isinstance(event, e.TurnStarted) and event.turn != due and not self._header.position:
            raise InputError(f"`turn` counts both players' turns from 1, so it must be {due}, and not {event.turn}.")
        if isinstance(event, e.CardsDrawn) and event.reason == "effect" and not event.cause:
            if isinstance(self._events[-1], e.TurnStarted):
                raise InputError('the draw that begins a turn needs `"reason": "turn"`.')
            if not self._board.turn:
                raise InputError("a draw in set-up needs a `reason`: opening_hand or mulligan_bonus.")

    def _note_pokemon(self, event: MatchEvent) -> None:
        if not isinstance(event, (*_NEW_TOP_CARD, *_MOVES)):
            return
        pokemon = self._board.sides[event.seat].find(event.pokemon)
        if pokemon and isinstance(event, _MOVES):
            self._check_move(pokemon.name, event.name)
            self._moves[pokemon.name, event.name] = None
        elif pokemon:
            self._top_cards[len(self._events)] = pokemon.card

    def _check_move(self, pokemon: str, name: str) -> None:
        """Any card's move will do, since some cards lend theirs."""
        if pokemon not in self._described and not self._catalogue.moves(name, self._language):
            printings = self._catalogue.printings(pokemon, self._language)
            own = [move.names.get(self._language, move.identity) for each in printings for _, move in each.moves()]
            raise InputError(f"no card has an attack or an Ability called {name!r}.{nearest(name, own)}")


def _known_face(face: Face, catalogue: Catalogue, language: str) -> Face:
    """The face with Live's id for its printing, whether it gave that, TCGdex's id, or a set code and a number."""
    if basic_energy_type(face.name):
        return replace(face, printing="")
    printings = catalogue.printings(face.name, language)
    if not printings:
        raise InputError(f"no card is called {face.name!r}.{HomeCards().nearest(face.name)}")
    if not face.printing:
        return face
    code, _, number = face.printing.rpartition(" ")
    numbered = [
        *filter(None, [catalogue.by_id(face.printing)]),
        *printings_numbered(DeckEntry(1, "", code, number, face.printing), catalogue),
    ]
    printing = next((each for each in numbered if each in printings), None)
    if printing is None:
        other = f", but of {numbered[0].identity}" if numbered else " that the catalogue has"
        raise InputError(f"{face.printing!r} is no printing of {face.name}{other}.")
    live = card_set(printing.id.rpartition("-")[0]).live
    return replace(face, printing=f"{live}_{printing.number}" if live else "")
