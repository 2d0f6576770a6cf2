"""A simulated event of 32 players, as the files that its organiser would have, with problems planted in them."""

import random
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.events import TrainerPlayed
from replay.boards import fold
from replay.boards.board import names
from replay.boards.match import Match
from replay.cards import Catalogue, format_decklist
from replay.files import Upload, walk
from replay.files.sheets.writing import write_csv
from replay.home.library import Library
from replay.importing import ImportOptions
from replay.live.write import write_log
from replay.play import Deck, play_match, standard_decks
from replay.play.real_lists import real_card
from replay.rules import Ruleset, load_ruleset
from replay.tournament import model
from replay.tournament.auditing import Kind
from replay.tournament.changes import changes
from replay.tournament.formats.typed import read_typed
from replay.tournament.handing_in import hand_in
from replay.tournament.importing import import_tournament
from replay.tournament.model import Tournament
from replay.tournament.rulings import change_settings
from replay.tournament.standings import Standings
from replay.tournament.streams import tournaments

__all__ = ["Planted", "SimulatedEvent", "add_sample_tournament"]

NAME = "Indigo Plateau Sample Cup"
# Gym Leaders of the video games, each with their town.
_PLAYERS = """Brock Pewter, Misty Cerulean, Surge Vermilion, Erika Celadon, Koga Fuchsia, Sabrina Saffron,
Blaine Cinnabar, Giovanni Viridian, Falkner Violet, Bugsy Azalea, Whitney Goldenrod, Morty Ecruteak, Chuck Cianwood,
Jasmine Olivine, Pryce Mahogany, Clair Blackthorn, Roxanne Rustboro, Brawly Dewford, Wattson Mauville,
Flannery Lavaridge, Norman Petalburg, Winona Fortree, Liza Mossdeep, Wallace Sootopolis, Roark Oreburgh,
Gardenia Eterna, Maylene Veilstone, Wake Pastoria, Fantina Hearthome, Byron Canalave, Candice Snowpoint,
Volkner Sunyshore"""
_ALIASES = {"Misty Cerulean": "Tomboy_Mermaid", "Surge Vermilion": "Sparky99", "Morty Ecruteak": "gastly_grin"}
_DECK_SHARES = (6, 4, 4, 3, 3, 2, 2, 2, 2, 2, 1, 1)
_SWISS_ROUNDS, _DROP_ROUND = 5, 3
_BRACKET = (0, 7, 3, 4, 1, 6, 2, 5)
_TRIES_MAX = 500
# Items that suit any deck. A player who cheats brings four of one that their list has fewer of, or none.
_SMUGGLED = ("Poké Pad", "Pokégear 3.0", "Ultra Ball", "Night Stretcher", "Energy Search")
# By round and table.
_PLANTS: dict[tuple[int, int], Kind] = {
    (1, 4): "referee",
    (2, 3): "not-in-list",
    (2, 9): "no-log",
    (3, 5): "wrong-result",
    (4, 2): "too-many-copies",
    (4, 7): "handed-in-twice",
}


class Planted(NamedTuple):
    """A problem that the sample event has on purpose. `round` and `table` are 0 for a problem that is at no table."""

    kind: Kind
    round: int = 0
    table: int = 0


def add_sample_tournament(library: Library) -> Tournament:
    """Store the simulated event as a sample. If it is there already, bring back what was removed of it."""
    with library.store.transaction():
        stored = next((each for each in tournaments(library, hidden=True) if each.settings.sample), None)
        if stored:
            matches = {log.match for log in stored.logs if log.match in library}
            library.restore(sorted(match for match in matches if library.entry(match).removed))
            return change_settings(library, stored.id, removed=False)
    event = SimulatedEvent()
    with library.store.transaction():
        options = ImportOptions(sample=True, catalogue=Catalogue.shipped())
        (update,), _ = import_tournament(library, walk([event.results]), event=NAME, sample=True)
        tournament = update.tournament
        hand_in(library, tournament.id, event.files, options)
        return change_settings(library, tournament.id, paper=False, date=str(event.start.date()))


class SimulatedEvent:
    """Five Swiss rounds and a top 8 in best of three. `files` are the logs, the decklists and the aliases."""

    def __init__(self, seed: int = 1) -> None:
        self.start = datetime.now(UTC).replace(hour=10, minute=0, second=0, microsecond=0) - timedelta(days=9)
        self.files: list[Upload] = []
        self.planted: list[Planted] = []
        self._random, self._seeds = random.Random(seed), count(seed * 1_000_000)
        self._players = [" ".join(name.split()) for name in _PLAYERS.split(",")]
        self._random.shuffle(self._players)
        shares = zip(standard_decks().values(), _DECK_SHARES, strict=False)
        field = [deck for deck, players in shares for _ in range(players)]
        self._decks = {player: field[index % len(field)] for index, player in enumerate(self._players)}
        self._points, self._met = Counter(dict.fromkeys(self._players, 0)), set[frozenset[str]]()
        self._rows: list[list[object]] = [["Round", "Table", "Player 1", "Player 2", "Winner", "Score", "Dropped"]]
        self._play_swiss()
        self._play_cut()
        self._play_friendly()
        self._write_decklists()
        self._add("aliases.csv", write_csv([("Player", "Screen name"), *_ALIASES.items()]))

    @property
    def results(self) -> Upload:
        return Upload("results.csv", write_csv(self._rows))

    def _add(self, name: str, data: bytes) -> None:
        self.files.append(Upload(name, data, self.start + timedelta(minutes=4 * len(self.files))))

    def _play_swiss(self) -> None:
        for round_ in range(1, _SWISS_ROUNDS + 1):
            field = sorted(self._points, key=lambda player: (-self._points[player], self._random.random()))
            bye = next(each for each in field[::-1] if frozenset([each]) not in self._met) if len(field) % 2 else None
            for table, players in enumerate(self._paired([each for each in field if each != bye]) or [], 1):
                self._met.add(frozenset(players))
                self._points[self._play_table(round_, table, players, wins=1)] += 1
            if bye:
                self._met.add(frozenset([bye]))
                self._points[bye] += 1
                self._rows.append([round_, "", bye, "Bye"])
            if round_ == _DROP_ROUND:
                last = self._rows[-1]
                leaver = min(map(str, last[2:4]), key=self._points.__getitem__)
                last.append(leaver)
                del self._points[leaver]

    def _paired(self, field: list[str]) -> list[tuple[str, str]] | None:
        """Each with the next in the standings whom they have not met."""
        if not field:
            return []
        for other in (other for other in field[1:] if frozenset((field[0], other)) not in self._met):
            if (rest := self._paired([each for each in field[1:] if each != other])) is not None:
                return [(field[0], other), *rest]
        return None

    def _play_cut(self) -> None:
        so_far = changes(Tournament(NAME), [read_typed(self.results.data)], NAME)
        swiss = Standings(model.fold(NAME, so_far)).rows
        field = [swiss[seed].name for seed in _BRACKET]
        for round_ in range(_SWISS_ROUNDS + 1, _SWISS_ROUNDS + 4):
            pairs = enumerate(zip(field[::2], field[1::2], strict=True), 1)
            field = [self._play_table(round_, table, players, wins=2) for table, players in pairs]

    def _play_table(self, round_: int, table: int, players: tuple[str, str], wins: int) -> str:
        """Play until one player has so many wins, hand in the logs, and return the winner as reported."""
        plant, won = _PLANTS.get((round_, table)), Counter[str]()
        if plant:
            self.planted.append(Planted(plant, round_, table))
        while max(won.values(), default=0) < wins:
            match, winner = self._play_game(players, plant)
            won[players[winner]] += 1
            name = f"logs/round {round_}/table {table}" + (f" game {won.total()}" if wins > 1 else "")
            # Both players hand in their log of the final.
            seats = (0, 1) if round_ == _SWISS_ROUNDS + 3 else () if plant == "no-log" else (0,)
            for seat in seats:
                self._add(f"{name} {_handle(players[seat])}.txt", write_log(match, seat).encode())
            if plant == "handed-in-twice":
                self._add(f"{name} (copy).txt", self.files[-1].data)
        ranked = sorted(players, key=won.__getitem__, reverse=plant != "wrong-result")
        score = f"{won[players[0]]}:{won[players[1]]}" if wins > 1 else ""
        stage = round_ if round_ <= _SWISS_ROUNDS else f"Top {2 ** (_SWISS_ROUNDS + 4 - round_)}"
        self._rows.append([stage, table, *players, ranked[0], score])
        return ranked[0]

    def _play_game(self, players: tuple[str, str], plant: Kind | None = None) -> tuple[Match, int]:
        """A game that has a winner, and in which the first player's planted fault shows."""
        deck, rules, shows = _fault(plant, self._decks[players[0]])
        for _ in range(_TRIES_MAX):
            handles = _handle(players[0]), _handle(players[1])
            match = Match(play_match(next(self._seeds), rules, (deck, self._decks[players[1]]), players=handles))
            board = match.board()
            if board.winner is not None and "turn_limit" not in board.reasons and shows(match):
                return match, board.winner
        raise AssertionError(f"The bots never showed the fault {plant}.")

    def _play_friendly(self) -> None:
        """A game between two players who were never paired, and who both missed the cut."""
        first, *others = sorted(self._points, key=self._points.__getitem__)
        other = next(other for other in others if frozenset((first, other)) not in self._met)
        self._add("logs/lunch break.txt", write_log(self._play_game((first, other))[0], 0).encode())
        self.planted.append(Planted("no-table"))

    def _write_decklists(self) -> None:
        *_, miscounted, unnamed = sorted(self._points, key=self._points.__getitem__, reverse=True)
        for player, deck in self._decks.items():
            listed = _changed(deck, _commonest(deck), 1) if player == miscounted else deck
            name = "my deck FINAL" if player == unnamed else f"{player} - {deck.name}"
            self._add(f"decklists/{name}.txt", format_decklist(listed.entries).encode())
        self.planted += [Planted("illegal-list"), Planted("no-player")]


def _handle(player: str) -> str:
    return _ALIASES.get(player) or player.replace(" ", "_")


def _fault(plant: Kind | None, deck: Deck) -> tuple[Deck, Ruleset, Callable[[Match], bool]]:
    """The deck and the rules that the first player really plays by, and a test of whether a game shows it."""
    rules = load_ruleset()
    if plant == "referee":
        return deck, replace(rules, first_turn_supporter=True), _has_early_supporter
    if plant not in ("not-in-list", "too-many-copies"):
        return deck, rules, lambda match: True
    held = {real_card(line).name: line for line in deck.cards}
    lines = (held.get(name, name) for name in _SMUGGLED)
    card = next(line for line in lines if deck.cards.get(line, 0) in ((0,) if plant == "not-in-list" else (1, 2, 3)))
    listed = deck.cards.get(card, 0)

    def shows(match: Match) -> bool:
        return names(match.board().sides[0].discard.known).count(real_card(card).name) > listed

    for _ in range(4 - listed):
        deck = _changed(deck, _commonest(deck), -1)
    return _changed(deck, card, 4 - listed), rules, shows


def _has_early_supporter(match: Match) -> bool:
    supporters = {card.name for card in match.header.cards if card.kind == "supporter"}
    return any(
        board.turn == 1 and isinstance(event, TrainerPlayed) and event.card.name in supporters
        for board, event in fold.walk(match.events, match.id)
    )


def _commonest(deck: Deck) -> str:
    return max(deck.cards, key=deck.cards.__getitem__)


def _changed(deck: Deck, card: str, more: int) -> Deck:
    return replace(deck, cards=deck.cards | {card: deck.cards.get(card, 0) + more})
