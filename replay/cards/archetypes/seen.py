"""The cards of a player's deck that a match has shown. Copies cannot be told apart, so the most seen at once count."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from eventstore import events as e
from eventstore.values import DeckEntry, Face
from replay.boards.board import Board
from replay.boards.match import Match
from replay.cards.deck_check import faces_outside
from replay.cards.names import plain_identity


def seen_by_opponent(match: Match, seat: int, step: int | None = None) -> list[DeckEntry]:
    """The cards of this seat that the other player had seen by a step, by default the last, in English."""
    steps = list(islice(sightings(match, seat), None if step is None else step + 1))
    return [DeckEntry(count, name) for name, count in steps[-1].items()]


def sightings(match: Match, seat: int) -> Iterator[Counter[str]]:
    """For each step, what the other player had seen by then. Steps that show nothing new share one object."""
    identities = {facts.name: facts.identity for facts in match.header.cards}
    most: Counter[str] = Counter()
    for event, board in zip(match.events, match.boards(), strict=True):
        shown = event.cards if isinstance(event, e.CardsRevealed | e.MulliganTaken) and event.seat == seat else ()
        for faces in (_in_view(board, seat), _shown_to_opponent(shown)):
            now = Counter(identities.get(face.name) or plain_identity(face.name) for face in faces)
            if not now <= most:
                most = most | now
        yield most


def known_cards(board: Board, seat: int) -> Iterator[Face]:
    """Every card of a player whose face the match knows, whoever saw it."""
    yield from faces_outside(board, seat, "prizes")
    yield from board.sides[seat].prizes.known


def _in_view(board: Board, seat: int) -> Iterator[Face]:
    side = board.sides[seat]
    yield from (*side.discard.known, *side.lost_zone.known)
    yield from _shown_to_opponent((*side.hand.known, *side.prizes.known))
    if board.phase != "setup":  # Until then, they lie face down.
        for pokemon in side.in_play:
            yield from (pokemon.card, *pokemon.under, *pokemon.attached)
    if board.stadium and board.stadium.owner == seat:
        yield from board.stadium.cards


def _shown_to_opponent(faces: Iterable[Face]) -> Iterator[Face]:
    return (face for face in faces if face.seen in ("both", "opponent") and not face.hindsight)
