"""A person at the terminal, as a player of the engine."""

from collections.abc import Mapping, Sequence

from rich.table import Table
from rich.text import Text

from dashboard.cli.board import draw_board
from dashboard.cli.terminal import console, harmless
from eventstore import events as e
from eventstore.events import MatchEvent
from replay import Board, Match, view
from replay.cards.names import name_key
from replay.play import Card, Concession, Decision, Option, built_in_cards, built_in_decks, standard_decks
from replay.review import sentence
from replay.variations.menu import Line, card_lines, heading, line_for

_HELP = "Type a number, or: a card's name to read it · board · back · concede · quit, to go on later"
_CARDS_SHOWN_MAX = 6


class Leaving(Exception):
    """The person left in the middle of a match."""


class Person:
    """Give it to the engine as a bot, and `see` as the watcher. It tells nothing up to the step `silent_until`."""

    def __init__(self) -> None:
        self.seat, self.silent_until, self.has_played = 0, 0, False
        self.events: list[MatchEvent] = []
        self._terminal = console()
        self._cards: Mapping[str, Card] = built_in_cards()
        self._news: list[Text] = []

    def see(self, board: Board, event: MatchEvent) -> None:
        self.events.append(event)
        if isinstance(event, e.MatchStarted):
            decks = ["" if event.position else f", with {deck}" for deck in event.decks]
            you, they = (event.players[seat] + decks[seat] for seat in (self.seat, 1 - self.seat))
            self._print(f"You are {you}, against {they}, under {event.ruleset}.", "bold")
            self._print(_HELP, "dim")
        elif board.step >= self.silent_until and not isinstance(event, e.Shuffled) and event.cause != e.POSITION:
            big = isinstance(event, e.TurnStarted | e.KnockedOut | e.PrizesTaken | e.MatchEnded)
            style = "bold" if big else "yellow" if getattr(event, "seat", self.seat) != self.seat else ""
            indent = "  " * (bool(event.cause) + (not isinstance(event, e.TurnStarted | e.MatchEnded)))
            self._news.append(Text(indent + harmless(sentence(board, event, self.seat)), style))
            self.has_played = self.has_played or isinstance(event, e.MatchEnded)

    def choose_deck(self, real: bool | None = None) -> str:
        """One of the built-in decks: the real ones, the practice ones, or by default any."""
        decks = [deck for deck in (*built_in_decks().values(), *standard_decks().values()) if real in (None, deck.real)]
        lines = [
            Line(deck.name, note=f"{'Real' if deck.real else 'Practice'} cards. {deck.description}") for deck in decks
        ]
        while (number := self._menu("Choose your deck", lines)) is None:
            pass
        return decks[number].name

    def choose(self, decision: Decision) -> Option:
        self._cards = decision.cards
        if decision.question in ("action", "promotion") or (self.silent_until and not self.has_played):
            self.show_board()
        else:
            self._tell_news()
        groups: dict[str, list[tuple[Line, Option]]] = {}
        for option in decision.options:
            line = line_for(decision, option)
            # Two cards of one name are told apart by what they do.
            groups.setdefault(line.action + line.note, []).append((line, option))
        while not (chosen := self._choose_among(heading(decision), list(groups.values()))):
            pass
        self.has_played = True
        return chosen[1]

    def _choose_among(self, title: str, groups: list[list[tuple[Line, Option]]]) -> tuple[Line, Option] | None:
        """First what to do, then to whom. None if the person went back."""
        lines = [
            Line(f"{first.action} {'…' if others else first.target}".rstrip(), note=first.note)
            for (first, _), *others in groups
        ]
        number = 0 if len(groups) == 1 and len(groups[0]) > 1 else self._menu(title, lines)
        if number is None:
            return None
        group = groups[number]
        if len(group) > 1:
            number = self._menu(group[0][0].action, [Line(line.target) for line, _ in group])
            return None if number is None else group[number]
        return group[0]

    def show_board(self) -> None:
        """The board as this player sees it, and under it what has happened since they last chose."""
        match = Match(self.events, "in play")
        self._terminal.print()
        self._terminal.print(draw_board(match, view(match.board(), self.seat), self.seat, None, self._terminal.width))
        self._tell_news()

    def _tell_news(self) -> None:
        for told in self._news:
            self._terminal.print(told)
        self._news.clear()

    def _menu(self, title: str, lines: Sequence[Line]) -> int | None:
        """The index of the line that the person chooses, or None if the menu is to be shown again."""
        table = Table.grid(padding=(0, 2))
        for number, line in enumerate(lines, 1):
            words = Text.assemble(harmless(line.action), (harmless(f" · {line.note}") if line.note else "", "dim"))
            table.add_row(Text(f"{number:3}", "bold cyan"), words)
        self._print(f"\n{title}", "bold")
        self._terminal.print(table)
        while True:
            typed = self._read()
            if typed in (numbers := [str(number) for number in range(1, len(lines) + 1)]):
                return numbers.index(typed)
            if typed == "concede" and self.events:
                raise Concession
            if typed in ("quit", "q", "exit", "concede"):
                raise Leaving
            if typed == "board" and self.events:
                self.show_board()
            if typed in ("board", "back", "b"):
                return None
            if not self._show_cards(typed):
                self._print(f"The choices are 1 to {len(lines)}. {_HELP}", "dim")

    def _read(self) -> str:
        try:
            return input("> ").strip().lower()
        except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
            print()
            raise Leaving from None

    def _show_cards(self, typed: str) -> bool:
        wanted = name_key(typed)
        found = [name for name in self._cards if len(wanted) > 2 and wanted in name_key(name)]
        for name in [name for name in found if name_key(name) == wanted] or found[:_CARDS_SHOWN_MAX]:
            card = self._cards[name]
            self._print(card.name, "bold")
            for line in card_lines(card):
                self._print(f"  {line}", "")
        return bool(found)

    def _print(self, text: str, style: str) -> None:
        self._terminal.print(Text("\n".join(map(harmless, text.split("\n"))), style))
