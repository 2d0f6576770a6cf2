"""One tournament's rows in the tables of `event_tables`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from dashboard.stats.event_tables import EntryRow, EventRow, ListRow, PairingRow
from dashboard.stats.tables import Row
from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.deck import deck_card
from replay.cards.names import name_key
from replay.tournament.decklists import Deck
from replay.tournament.figures import record_in
from replay.tournament.model import Pairing, Tournament
from replay.tournament.standings import Standings

_ENTRIES_MAX = 1_000_000  # An entry's number is its event's key times this, plus its place in the roster.
_NO_DECK = Deck("")


class EventFacts:
    """Gives the rows of one tournament after another. It looks each printing up once."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._spellings: dict[str, str] = {}
        self.card = cache(self._card)

    def rows_of(self, event: Tournament, decks: dict[str, Deck], key: int) -> dict[str, Sequence[Row]]:
        standings = Standings(event)
        numbers = {player: key * _ENTRIES_MAX + at for at, player in enumerate(event.players)}
        entries = list(_entries(standings, decks, numbers))
        described = EventRow(
            name=event.name,
            date=_day(event.day),
            format=event.format or None,
            organiser=event.organiser or None,
            organiser_id=event.about.organiser_id or None,
            own_rules=bool(event.about.banned or event.about.special_rules),
            players=len(entries),
            rounds=event.rounds,
            decks=sum(entry.deck is not None for entry in entries),
            lists=sum(entry.cards is not None for entry in entries),
        )
        return {
            "events": [described],
            "entries": entries,
            "pairings": [row for pairing in event.tables() for row in _pairing(pairing, decks, numbers)],
            "lists": [
                row for entry in entries if entry.cards for row in self.lines(decks[entry.player_id].cards, entry.entry)
            ],
        }

    def lines(self, cards: Sequence[DeckEntry], entry: int = 0) -> Iterator[ListRow]:
        held = [(line, *self.card(line)) for line in cards if line.count]
        copies = Counter[str]()
        for line, name, _ in held:
            copies[name] += line.count
        for at, (line, name, category) in enumerate(held, 1):
            yield ListRow(entry, at, name, category, line.set_code, line.number, line.count, copies.pop(name, None))

    def _card(self, line: DeckEntry) -> tuple[str, str | None]:
        """A card's English name and its category. A card that the catalogue lacks keeps its first spelling."""
        card = deck_card(line, self._catalogue)
        return self._spellings.setdefault(name_key(card.identity), card.identity), card.category


def _entries(standings: Standings, decks: dict[str, Deck], numbers: dict[str, int]) -> Iterator[EntryRow]:
    event, swiss, cut = standings.tournament, standings.figures.swiss, standings.figures.cut
    had_cut = {row.division for player, row in standings.by_player.items() if cut.get(player)}
    for player, row in standings.by_player.items():
        played = swiss[player] + cut.get(player, [])
        if row.place or played:
            deck, record = decks.get(player, _NO_DECK), record_in(player, played)
            yield EntryRow(
                entry=numbers[player],
                player_id=player,
                player=row.name,
                division=row.division,
                deck=deck.name or None,
                deck_inferred=deck.inferred,
                cards=sum(line.count for line in deck.cards) or None,
                place=row.place if event.pairings else event.places.get(player),
                wins=record.wins,
                losses=record.losses,
                ties=record.ties,
                made_cut=bool(cut.get(player)) if row.division in had_cut else None,
            )


def _pairing(pairing: Pairing, decks: dict[str, Deck], numbers: dict[str, int]) -> Iterator[PairingRow]:
    outcome = pairing.result.outcome
    for seat, player in enumerate(pairing.players, 1):
        opponent = pairing.opponent_of(player) or ""
        won = pairing.result.winner == player if outcome == "won" else None
        yield PairingRow(
            round=pairing.round,
            in_cut=pairing.cut,
            seat=seat,
            entry=numbers[player],
            deck=decks.get(player, _NO_DECK).name or None,
            opponent_entry=numbers.get(opponent),
            opponent_deck=decks.get(opponent, _NO_DECK).name or None,
            result=outcome if won is None else "win" if won else "loss",
            won=won,
        )


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
