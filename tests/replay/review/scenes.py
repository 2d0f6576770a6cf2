"""The smallest matches that show a point."""

from eventstore import events as e
from eventstore.values import Face
from replay import Match

PLAYERS = ("Ann", "Bo")


def table(*events, **header):
    """Ann's Pokémon 1 and Bo's Pokémon 2 are Active, with 100 HP each, and then these events happen."""
    opening = [e.MatchStarted(PLAYERS, **header)]
    for seat, name in enumerate(("Mossling", "Fernox")):
        opening += [e.CardsDrawn(seat, 7), e.PokemonPlayed(seat, seat + 1, Face(name), "active", hp=100)]
    return Match([*opening, e.PrizesDealt(0, 6), e.PrizesDealt(1, 6), *events])


def race(*takes, winner=None):
    """A match with one turn for each `(seat, prizes)`, in which one Knock Out gives that many."""
    events = []
    for turn, (seat, count) in enumerate(takes, 1):
        events += [e.TurnStarted(turn, seat), e.KnockedOut(1 - seat, None, f"Victim{turn}"), e.PrizesTaken(seat, count)]
    return table(*events, *([] if winner is None else [e.MatchEnded(winner)]))
