"""Rebuilds a step as its player knew it, with each alternative that the log leaves open.

A claim is made only if it holds in all of them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.board import ZONES, Board, Pokemon, view
from replay.boards.doubts import other_reading
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Chooser
from replay.engine.state import State
from replay.follow.following import Following
from replay.follow.printings import Key, Printings
from replay.follow.readings import basic_of, other_memories, readings_of
from replay.follow.shown import piles_of
from replay.follow.table import with_board
from replay.positions.checking import cards_of
from replay.positions.lasting import texts_of
from replay.review.story import faces_in
from replay.scripts.language import Pile
from replay.words import listed

_READINGS_MAX = 80
_REFOLLOWS_MAX = 4  # To follow the whole match with another printing takes a tenth of a second.


class Situation:
    """deck: Cards that are taken to be in the player's deck.
    hand: With this, only what both players can see counts, and the player holds these cards among unknown ones.
    """

    def __init__(
        self, following: Following, step: int, deck: Sequence[Face] = (), hand: Sequence[Card] | None = None
    ) -> None:
        self.following, self.step, self._hand = following, step, hand
        self._memory = next(each.after for each in following.plays if each.play.last == step)
        self.seat = self._memory.seat
        self.board = view(following.boards[step], self.seat)
        self.board.sides[self.seat].deck.known[:] = deck
        self.state = self._state(self._memory, self.board, following.printings)

    def _state(self, memory: State, board: Board, printings: Printings) -> State:
        state = with_board(memory, board, piles_of(board, printings), printings)
        state.chooser = Chooser()
        for side in state.sides:
            for zone in ZONES:
                hidden = self._hand is not None and zone in ("hand", "deck", "prizes")
                setattr(side, zone, [UNKNOWN if hidden or self._is_strange(card) else card for card in side.pile(zone)])
            side.face_up = tuple(card for card in side.face_up if card in side.prizes)
        state.sides[self.seat].hand[: len(self._hand or ())] = self._hand or ()
        return state

    def _is_strange(self, card: Card) -> bool:
        return bool(card.unscripted) or card.name in self.board.newer_cards

    def obstacle(self) -> str:
        """Why nothing can be claimed here, as a clause, if that is so."""
        state, following, board = self.state, self.following, self.board
        in_play = [card for each in state.in_play() for card in (each.card, *each.under, *each.attached)]
        if names := dict.fromkeys(card.name for card in (*in_play, state.stadium) if card and card.unscripted):
            return f"the engine cannot play {listed(list(names))}"
        if newer := [each.name for side in board.sides for each in side.in_play if each.name in board.newer_cards]:
            return f"{newer[0]} is a newer card than any that we know"
        if any(each.damage >= each.hp for each in state.in_play()):
            return "a Pokémon has outlived the HP that we know for it"
        if missed := following.recent_misses(self.step):
            return f"the engine could not follow step {missed[0].step}"
        this_game = range(self.step, -1, -1)
        recent = [following.events[at] for at in this_game if following.boards[at].turn >= board.turn - 2]
        if any(isinstance(event, e.LineUnread | e.LineContradicted) for event in recent):
            return "a line of the log was not understood"
        return ""

    def doubt_about(self, line: Sequence[MatchEvent]) -> str:
        """A sentence on the Pokémon of a line that the log leaves in doubt. Its events have the state's ids."""
        ids = {getattr(event, "pokemon", None) for event in line if isinstance(event, e.AttackUsed | e.KnockedOut)}
        team = [(seat, each) for seat, side in enumerate(self.board.sides) for each in side.in_play if each.id in ids]
        if uncertain := [each.name for _, each in team if each.doubt]:
            return f"The log allows other damage or cards on {listed(list(dict.fromkeys(uncertain)))}."
        guessed = [each.name for seat, each in team if self.following.printings.is_open(seat, each.card, each.id)]
        return f"The log does not say which printing it means of {listed(list(dict.fromkeys(guessed)))}." * bool(
            guessed
        )

    def line_caveat(self) -> str:
        """A sentence to end a claim with. What it gains is tried under each reading, but its line under only one."""
        if not (names := self._uncertain_names()):
            return ""
        return f" The line is for the board as shown, and the log allows other damage or cards on {names}."

    def weak_point(self, line: Sequence[MatchEvent], holds: Callable[[State], bool]) -> str:
        """What a claim depends on that the log leaves open, as a clause. It is empty if the claim holds regardless."""
        others = [*self._other_readings(line), *self._other_printings(line)]
        if len(others) > _READINGS_MAX:
            return "the log leaves too many cards in doubt"
        refollows = 0
        for why, state, printings in others:
            if state and any(each.damage >= each.hp for each in state.in_play()):
                continue  # It would have been Knocked Out.
            if not (state and not any(each.card.unscripted for each in state.in_play()) and holds(state)):
                refollows += 1
                if not printings or refollows > _REFOLLOWS_MAX or not self.following.rules_out(printings):
                    return why
        return ""

    def weak_together(self, line: Sequence[MatchEvent], holds: Callable[[State], bool]) -> str:
        """As `weak_point`, for doubts that each do no harm alone. It piles them up, keeping each card's worst."""
        printings, uncertain = self.following.printings, any(each.doubt for each in self._in_play())
        board, why = self._least_hurt(), "the log leaves several cards in doubt, which together could stop it"

        def fails(board: Board, printings: Printings) -> bool:
            state = self._state(self._memory, board, printings)
            return all(each.damage < each.hp for each in state.in_play()) and not holds(state)

        for key in self._open_keys(line):
            now, kept = printings.card(key[0], Face(key[1]), key[2]), printings
            # An opposing Pokémon is worst with the most HP. Of the player's own, any other card is as good a test.
            hp = now.hp if key[0] != self.seat else 0
            for card in _other_cards(printings, key):
                other = printings.taking(key, card)
                state = self._state(self._memory, self.board, self.following.printings.taking(key, card))
                if any(each.damage >= each.hp or each.card.unscripted for each in state.in_play()) or not holds(state):
                    continue  # `weak_point` has ruled this printing out.
                if fails(board, other):
                    return why
                if card.hp >= hp:
                    kept, hp = other, card.hp
            printings = kept
        return why * (uncertain and any(fails(each, printings) for each in readings_of(board)))

    def _in_play(self) -> list[Pokemon]:
        return [each for side in self.board.sides for each in side.in_play]

    def _uncertain_names(self) -> str:
        names = list(dict.fromkeys(each.name for each in self._in_play() if each.doubt))
        return listed(names) if names else ""

    def _other_readings(self, line: Sequence[MatchEvent]) -> Iterator[tuple[str, State | None, None]]:
        following, board = self.following, self.board
        uncertain = [each for each in self._in_play() if each.doubt]
        why = f"the log allows other damage or cards on {self._uncertain_names()}"
        acting = {getattr(event, "pokemon", None) for event in line}
        if any(
            each.id in acting and (not (other := other_reading(each)) or other.name != each.name) for each in uncertain
        ):
            yield why, None, None
        for reading in (*readings_of(board), *([self._least_hurt()] if uncertain else [])):
            yield why, self._state(self._memory, reading, following.printings), None
        if following.match.header.source == "live":
            this_turn = [each for each in following.boards[: self.step + 1] if each.turn == board.turn]
            for memory in other_memories(self._memory, this_turn):
                state = self._state(memory, board, following.printings)
                yield "the log does not tell two Pokémon of one name apart", state, None

    def _least_hurt(self) -> Board:
        """A doubt gives one other reading of many, so each uncertain opposing Pokémon gets the least damage in any."""
        board = self.board.copy()
        uncertain = [each for each in board.sides[1 - self.seat].in_play if each.doubt]
        damages = [(basic_of(each), min(each.damage, each.doubt.damage)) for each in uncertain if each.doubt]
        for pokemon in uncertain:
            pokemon.damage = min(damage for basic, damage in damages if basic == basic_of(pokemon))
        return board

    def _other_printings(self, line: Sequence[MatchEvent]) -> Iterator[tuple[str, State, Printings]]:
        printings = self.following.printings
        for key in self._open_keys(line):
            taken = printings.card(key[0], Face(key[1]), key[2])
            for card in _other_cards(printings, key):
                other = printings.taking(key, card)
                state = self._state(self._memory, self.board, other)
                yield f"the log does not say whether {key[1]} is {taken.label} or another printing", state, other

    def _open_keys(self, line: Sequence[MatchEvent]) -> list[Key]:
        """The cards that may bear on a line, and whose printing the match does not give."""
        printings, sides = self.following.printings, self.board.sides
        keys: list[Key] = [
            (seat, each.name, each.id)
            for seat, side in enumerate(sides)
            for each in side.in_play
            if not printings.has_id(seat, each.card)
        ]
        in_piles = {
            face.name
            for zone in ZONES
            for face in sides[self.seat].pile(zone).known
            if not printings.has_id(self.seat, face)
        }
        used = {face.name for event in line for face in faces_in(event)} & in_piles
        # An attack may count the cards of the discard pile, or copy one of theirs.
        counted = any(_goes_by_discard(self.state, event) for event in line)
        used |= {face.name for face in sides[self.seat].discard.known} if counted else set()
        return [*keys, *((self.seat, name, None) for name in sorted(used))]


def _other_cards(printings: Printings, key: Key) -> Iterator[Card]:
    """The other printings that it may be. An attack with no script matters only if used, so it is left off."""
    for card in printings.others(key):
        if card.unscripted and set(card.unscripted) <= {attack.name for attack in card.attacks}:
            scripted = tuple(attack for attack in card.attacks if attack.name not in card.unscripted)
            yield replace(card, attacks=scripted, unscripted=())
        else:
            yield card


def _goes_by_discard(state: State, event: MatchEvent) -> bool:
    if not isinstance(event, e.AttackUsed | e.OptionChosen):
        return False
    name = event.name if isinstance(event, e.AttackUsed) else event.option
    cards = [card for side in state.sides for card in cards_of(state, side)]
    words = (word for card in cards for text, _, script in texts_of(card) if text == name for word in script.walk())
    return any(isinstance(word, Pile) and word.zone == "discard" for word in words)
