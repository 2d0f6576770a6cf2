"""Following a whole match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.boards.board import Board, view
from replay.boards.match import Match
from replay.engine.choices import Chooser
from replay.engine.state import State, new_state
from replay.engine.turns import begin_turn
from replay.follow.decks import setting_of
from replay.follow.misses import Miss, lacks_script, miss_of
from replay.follow.plays import IN_A_TURN, Play, plays_of
from replay.follow.printings import Key, Printings
from replay.follow.readings import other_boards, other_memories
from replay.follow.search import Search
from replay.follow.shown import piles_of
from replay.follow.table import keep_standing, remember, with_board
from replay.scripts.home_cards import HomeCards

# Bounds on second guesses. They are counts, so every machine gets the same result.
RUNS_PER_GUESS = 12
_PRINTINGS_MAX = 1500  # Other printings that are tried on the missed plays of one match.
_RESTARTS_MAX = 40  # Those that mend a play, and are then tried on the whole match.

_MOVES = (e.CardsDrawn, e.CardsMoved)
# These leave the board as it is.
_IDLE_EVENTS = (e.Shuffled, e.DoubtsChanged, e.HpChanged, e.Remarked, e.PowerSpent, e.MatchEnded, e.LineUnread)


class Followed(NamedTuple):
    """One play, with what the engine remembers before and after it. Its boards are in the match.

    made: The engine's own events.
    reread: It was followed only under another reading of Pokémon that the log does not tell apart.
    """

    play: Play
    before: State
    after: State
    made: Sequence[MatchEvent] = ()
    miss: Miss | None = None
    reread: bool = False


class Following:
    """How far the engine follows a match, and its state at any step. A scoresheet has no plays.

    known: The cards that a name in a log may mean. By default they are the shipped ones.
    like: The same match, followed with other scripts. Other printings are tried only where that one tried them.

    `events` and `boards` are the match's, with the engine's English names.
    """

    def __init__(self, match: Match, known: HomeCards | None = None, like: "Following | None" = None) -> None:
        self.match, self.known = match, known or HomeCards()
        self.plays: list[Followed] = []
        self._doubted: set[int] = set()  # The first steps of the plays at which other printings were tried.
        if not match.has_board:
            return
        events, candidates, self._start = setting_of(match, self.known)
        self.events, self.boards = events, list(Match(events, match.id).boards())
        self.printings = Printings(events, self.boards, candidates, self.known.card_with_id)
        answers = _answering_abilities(events, self.printings)
        self._plays = plays_of(events, answers)
        self.plays = self._follow(self.printings)
        self._try_other_printings(like)

    @property
    def misses(self) -> list[Miss]:
        return [each.miss for each in self.plays if each.miss]

    @property
    def followed(self) -> int:
        return sum(each.play.actions for each in self.plays if not each.miss)

    @property
    def actions(self) -> int:
        return self.followed + sum(miss.actions for miss in self.misses)

    @property
    def unscripted(self) -> int:
        return sum(miss.actions for miss in self.misses if miss.unscripted)

    @property
    def reread(self) -> int:
        """How many of the followed actions needed another reading of Pokémon that the log does not tell apart."""
        return sum(each.play.actions for each in self.plays if each.reread)

    def choice_step(self, step: int) -> int:
        """The step nearest to this one at which the player to move has their next action to choose.

        Within an action that is the step before it, and between turns it is the next turn's draw.
        Raises `InputError` if there is none.
        """
        step = self.match.board(step).step
        for each in self.plays:
            play = each.play
            if step > play.last:
                continue
            done = all(isinstance(event, _IDLE_EVENTS) for event in play.events[max(step + 1 - play.first, 0) :])
            if play.kind in IN_A_TURN and not done and _has_both_actives(self.boards[play.first - 1]):
                return play.first - 1
            goes_on = each.after.phase == "turn" and play.then != "end" and not play.ending
            if goes_on and _has_both_actives(self.boards[play.last]):
                return play.last
        why = "the match has no further turn" if self.plays else "a scoresheet shows no cards"
        raise InputError(f"There is no position at step {step}: {why}.")

    def state_at(self, step: int, *, known_only: bool = False) -> State:
        """The engine's state at `choice_step(step)`, with what has been used and what still lasts. It has no chooser.

        known_only: Hide what the player to move could not see. Otherwise every face that the match gives is in it.
        """
        step = self.choice_step(step)
        memory = next(each.after for each in self.plays if each.play.last == step)
        board = view(self.boards[step], memory.seat) if known_only else self.boards[step]
        state = with_board(memory, board, piles_of(board, self.printings), self.printings)
        state.chooser = Chooser()
        return state

    def doubts_at(self, step: int) -> list[str]:
        """Sentences on what may be wrong in `state_at(step)`."""
        step = self.choice_step(step)
        board, doubts = self.boards[step], []
        team = [(seat, pokemon) for seat, side in enumerate(board.sides) for pokemon in side.in_play]
        if uncertain := dict.fromkeys(each.name for _, each in team if each.doubt):
            doubts.append(f"The log allows other damage or cards on {', '.join(uncertain)}.")
        if guessed := dict.fromkeys(
            each.name for seat, each in team if self.printings.is_open(seat, each.card, each.id)
        ):
            doubts.append(f"The log does not say which printing it means of {', '.join(guessed)}.")
        missed = self.recent_misses(step)
        return doubts + [
            f"The engine could not follow step {miss.step}, so an effect may be missing." for miss in missed
        ]

    def recent_misses(self, step: int) -> list[Miss]:
        """What a play leaves behind lasts until the same player's next turn, but for a few effects."""
        since = self.boards[step].turn - self.boards[step].earlier_turns - 2
        return [each.miss for each in self.plays if each.miss and each.play.last <= step and each.before.turn >= since]

    def rules_out(self, printings: Printings) -> bool:
        """Whether the engine follows less of the match with these printings."""
        return _missed(self._follow(printings)) > len(self.misses)

    def search(self, followed: Followed, printings: Printings | None = None) -> Search:
        """A play as it was tried, or as it would be with other printings."""
        return self._search(followed.play, followed.before, printings or self.printings)

    def _search(self, play: Play, memory: State, printings: Printings) -> Search:
        search = Search(memory, play, self._boards_of(play), printings, self.match.header.source)
        keep_standing(search.before)
        return search

    def _follow(self, printings: Printings) -> list[Followed]:
        memory, found = self._start, []
        for play in self._plays:
            if isinstance(play.head, e.TurnStarted) and memory.phase == "setup":
                memory = memory.copy()
                memory.phase, memory.seat = "start", 1 - (play.head.seat or 0)
            is_played = play.kind not in ("deal", "position")
            found.append(self._follow_play(play, memory, printings) if is_played else Followed(play, memory, memory))
            memory = found[-1].after
            if isinstance(play.ending, e.SuddenDeathStarted):
                earlier, memory = memory, new_state(memory.rules, ((), ()), Chooser())
                memory.games, memory.earlier_turns = earlier.games + 1, earlier.earlier_turns + earlier.turn
        return found

    def _boards_of(self, play: Play) -> Sequence[Board]:
        return self.boards[play.first - 1 : play.last + 1]

    def _follow_play(self, play: Play, memory: State, printings: Printings) -> Followed:
        search = self._search(play, memory, printings)
        tried = search.best()
        if not lacks_script(search):
            if not tried.problems:
                return Followed(play, memory, tried.state, tried.made)
            for other in self.other_readings(search, printings):
                if not (again := other.best(RUNS_PER_GUESS)).problems:
                    return Followed(play, memory, again.state, again.made, reread=True)
        after = remember(search.before, tried.state, play.events, printings)
        _keep_in_step(after, play)
        after = with_board(after, search.after, search.shown.after, printings)
        return Followed(play, memory, after, tried.made, miss_of(search, tried))

    def other_readings(self, search: Search, printings: Printings) -> Iterator[Search]:
        """The same play, with the Pokémon that the log does not tell apart read otherwise."""
        play, source = search.play, self.match.header.source
        if source != "live":  # Any other source says which Pokémon it means.
            return
        this_turn = [board for board in self.boards[: play.first] if board.turn == search.boards[0].turn]
        for memory in other_memories(search.before, this_turn):
            yield Search(memory, play, search.boards, printings, source)
        for boards in other_boards(search.boards[0], play.events):
            other = Search(search.before, play, boards, printings, source)
            if all(pokemon.damage < pokemon.hp for pokemon in other.before.in_play()):
                yield other

    def _try_other_printings(self, like: "Following | None") -> None:
        """For each missed play, look for a printing that mends it, and keep that if fewer plays are then missed."""
        guesses = restarts = 0
        for index, play in enumerate(self._plays):
            if not self.plays[index].miss or (like and play.first not in like._doubted):
                continue
            self._doubted.add(play.first)
            boards = self._boards_of(play)
            keys = (*open_cards(play, boards), *discarded_cards(play, boards[0]))
            for printings in (other for key in keys for other in self.printings.changed(key)):
                guesses += 1
                if guesses > _PRINTINGS_MAX or restarts >= _RESTARTS_MAX:
                    return
                search = self.search(self.plays[index], printings)
                if not lacks_script(search) and not search.best(RUNS_PER_GUESS).problems:
                    restarts += 1
                    plays = self._follow(printings)
                    if _missed(plays) < len(self.misses):
                        self.plays, self.printings = plays, printings
                        break


def _missed(plays: Sequence[Followed]) -> int:
    return sum(bool(each.miss) for each in plays)


def _has_both_actives(board: Board) -> bool:
    return all(side.active for side in board.sides)


def _answering_abilities(events: Sequence[MatchEvent], printings: Printings) -> set[str]:
    """The Abilities of the match's cards that go off by themselves, or are always at work."""
    cards = {
        card
        for event in events
        if isinstance(event, e.PokemonPlayed | e.Evolved | e.PokemonSwapped | e.CardAttached)
        for card in printings.ranked((event.seat, event.card.name, None))
    }
    used_at_will = {power.name for card in cards for power in (*card.powers, *card.pile_powers)}
    return {name for card in cards for _, name, _ in card.passives} - used_at_will


def open_cards(play: Play, boards: Sequence[Board]) -> list[Key]:
    """The cards whose printing may bear on a play: first all of a name, then single Pokémon. The play's own lead."""
    ids = {getattr(event, "pokemon", None) for event in play.events}
    team = [(seat, each) for board in (boards[0], boards[-1]) for seat in (0, 1) for each in board.sides[seat].in_play]
    team.sort(key=lambda pair: pair[1].id not in ids)
    single: list[Key] = [(seat, face.name, each.id) for seat, each in team for face in (each.card, *each.under)]
    moved = [(event.seat, face.name) for event in play.events if isinstance(event, _MOVES) for face in event.cards]
    by_name: list[Key] = [(seat, name, None) for seat, name in (*(key[:2] for key in single), *moved)]
    return list(dict.fromkeys([*by_name, *single]))


def discarded_cards(play: Play, board: Board) -> list[Key]:
    """Those whose printing an attack may go by, as when it counts Ancient cards."""
    piles = enumerate(side.discard.known for side in board.sides) if isinstance(play.head, e.AttackUsed) else ()
    return list(dict.fromkeys((seat, face.name, None) for seat, faces in piles for face in faces))


def _keep_in_step(state: State, play: Play) -> None:
    """After a miss, put the engine at the same point of the turn as the match."""
    if isinstance(play.head, e.TurnStarted):
        begin_turn(state, play.head.seat or 0)
    if play.kind == "checkup":
        state.phase = "start"
    elif play.kind != "put_down":
        state.phase = "checkup" if play.then == "end" else "turn"
        if play.then == "end":
            state.effects = tuple(each for each in state.effects if each.waits_for is not None or not each.ends)
