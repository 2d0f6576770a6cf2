"""An invented season of events, so that the metagame's reports have something to show.

The lists are the typical ones that ship, a little changed. Who played what, and who won, is made up.
The events are never stored, so they cannot mix with a user's own.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import count

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.deck import deck_card
from replay.play import standard_decks
from replay.tournament.model import Pairing, Tournament

Lists = Mapping[str, Sequence[DeckEntry]]

ID_PREFIX = "sample-metagame-"
_SIZES = (48, 64, 40, 72, 56, 96)
_REGULARS = 120
_SWISS_ROUNDS = 6
_BRACKET = (0, 7, 3, 4, 1, 6, 2, 5)
_TIE_CHANCE = 0.03
_EDGE_MAX = 0.15  # how far a matchup is from even
_SWAPS_MAX = 3


def sample_events(before: date) -> list[Tournament]:
    """One event in each of the weeks before a day. They are the same every time."""
    lists = typical_lists()
    events = (
        invented_event(number, size, before - timedelta(weeks=len(_SIZES) + 1 - number), lists, _REGULARS)
        for number, size in enumerate(_SIZES, 1)
    )
    return [replace(event, settings=t.SettingsChosen(sample=True)) for event in events]


def typical_lists() -> Lists:
    return {name: deck.entries for name, deck in standard_decks().items()}


def invented_event(number: int, size: int, day: date, lists: Lists, regulars: int) -> Tournament:
    """Swiss rounds and a top 8, among an even number of players who are drawn from so many `regulars`."""
    chance = random.Random(number)
    organiser = f"Sample League {'AB'[number % 2]}"
    about = t.TournamentDescribed("sheet", f"Sample Event {number}", str(day), card_format="standard")
    event = Tournament(f"{ID_PREFIX}{number}", replace(about, organiser=organiser))
    trainers = {line for cards in lists.values() for line in cards if _is_plain_trainer(line)}
    spares = sorted({line.name: replace(line, count=1) for line in sorted(trainers, key=repr)}.values(), key=repr)
    for regular in chance.sample(range(1, regulars + 1), size):
        player, own = f"sample-{regular}", random.Random(regular)
        [deck] = (own if chance.random() < 0.7 else chance).choices(
            list(lists), [1 / (2 + at) for at in range(len(lists))]
        )
        event.players[player] = t.PlayerRegistered(player, f"Sample Player {regular}")
        event.decks[player] = t.DeckRegistered(player, deck, _varied(lists[deck], trainers, spares, chance))
    _play(event, chance)
    return event


def _is_plain_trainer(line: DeckEntry) -> bool:
    card = deck_card(line, Catalogue.shipped())
    return card.category == "trainer" and not card.ace_spec


def _varied(
    cards: Sequence[DeckEntry], trainers: set[DeckEntry], spares: list[DeckEntry], chance: random.Random
) -> tuple[DeckEntry, ...]:
    """A list in which a few Trainers have made way for others."""
    lines = list(cards)
    for spare in chance.sample(spares, chance.randint(0, _SWAPS_MAX)):
        cut = [at for at, line in enumerate(lines) if line in trainers and line.name != spare.name]
        if cut and sum(line.count for line in lines if line.name == spare.name) < 4:
            out = chance.choice(cut)
            lines[out] = replace(lines[out], count=lines[out].count - 1)
            held = next((at for at, line in enumerate(lines) if line.name == spare.name), None)
            if held is None:
                lines.insert(out, spare)
            else:
                lines[held] = replace(lines[held], count=lines[held].count + 1)
    return tuple(line for line in lines if line.count)


def _play(event: Tournament, chance: random.Random) -> None:
    points, met = Counter[str](), set[frozenset[str]]()
    for round_ in range(1, _SWISS_ROUNDS + 1):
        waiting = sorted(event.players, key=lambda player: (-points[player], chance.random()))
        for table in range(1, len(waiting) // 2 + 1):
            first = waiting.pop(0)
            second = next((other for other in waiting if frozenset((first, other)) not in met), waiting[0])
            waiting.remove(second)
            met.add(frozenset((first, second)))
            winner = _table(event, Pairing(round_, (first, second), table=str(table)), chance)
            points.update([winner] * 3 if winner else [first, second])
    best = [player for player, _ in points.most_common(len(_BRACKET))]
    left = [best[seed] for seed in _BRACKET]
    for round_ in count(_SWISS_ROUNDS + 1):
        tables = enumerate(zip(left[::2], left[1::2], strict=True), 1)
        left = [_table(event, Pairing(round_, pair, table=str(at), cut=True), chance) for at, pair in tables]
        if len(left) == 1:
            return


def _table(event: Tournament, pairing: Pairing, chance: random.Random) -> str:
    """Add a pairing with a result, and return its winner, if it has one."""
    one, other = sorted(pairing.players, key=lambda player: event.decks[player].name)
    decks = event.decks[one].name, event.decks[other].name
    edge = random.Random(repr(decks)).uniform(-_EDGE_MAX, _EDGE_MAX) * (decks[0] != decks[1])
    tied = not pairing.cut and chance.random() < _TIE_CHANCE
    result = t.Result("tie") if tied else t.Result("won", one if chance.random() < 0.5 + edge else other)
    event.pairings[pairing.key] = replace(pairing, reported=result)
    return result.winner
