"""A match in which Ann passes a turn that would have won, and a review that says so."""

from eventstore import events as e
from eventstore.records import SeatClaimed
from replay.advice.kept_reviews import KeptReviews
from replay.advice.results import Advice, Line, Outlook, Review, Threat, Way
from replay.positions.opening import opening_events
from replay.positions.reading import read_position
from replay.solver.solving import solve
from replay.solver.wording import line_in_words

POSITION = """
[you]
prizes = 1
hand = ["Basic Psychic Energy"]
deck = ["Judge", "Judge"]
active = { card = "Dreepy TWM 128" }

[opponent]
deck = ["Judge", "Judge"]
active = { card = "Budew PRE 4", damage = 20 }
bench = [{ card = "Budew PRE 4" }]
"""


def file_missed_win(library, opponent="Bo", *, reviewed=True):
    """Returns the match's id, and the turn."""
    state = read_position(POSITION, "The position")
    opening, found = list(opening_events(state, ("Ann", opponent))), solve(state)
    step, turn = len(opening) - 1, state.turn
    match = library.record([*opening, e.TurnEnded(0), e.TurnStarted(turn + 1, 1), e.MatchEnded(1, ("concession",))])
    library.annotate(match, SeatClaimed(0))
    if reviewed:
        line = Line(POSITION, [*opening, *found.events], len(opening), line_in_words(opening, found.events))
        advice = [
            Advice("missed_win", step, turn, 0, "Ann had a sure win.", step + 1, line, 1),
            Advice("lacked", step, turn, 0, "Ann had no Supporter.", step + 1),
            Advice("held", step + 2, turn + 1, 1, f"{opponent} held a Secret Box.", step + 2),
        ]
        threat = Threat("energy", ["Budew"], 1, True, "With an Energy, Ann's Dreepy Knocks Out Budew.")
        ways = (Way(["Budew"], 1, "Ann needs 1 Knock Out."), Way([], None, f"{opponent} has no way yet."))
        outlook = Outlook(step, step + 1, turn, 0, [threat], ways)
        kept = KeptReviews(library)
        kept.keep_if_possible(kept.task(match), Review(advice, [outlook], ["Secret Box has no script."]))
    return match, turn
