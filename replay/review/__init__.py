"""What a reviewer wants to know of a match. These are pure functions, for the dashboard and the command line alike."""

from replay.review.find import Found, Query, find
from replay.review.moments import Moment, second_looks, turning_points
from replay.review.odds import draw_chance, unseen_cards, visible_cards
from replay.review.prizes import Knockout, prize_map, prize_race
from replay.review.sentences import sentence
from replay.review.story import Step, story

__all__ = [
    "Found",
    "Knockout",
    "Moment",
    "Query",
    "Step",
    "draw_chance",
    "find",
    "prize_map",
    "prize_race",
    "second_looks",
    "sentence",
    "story",
    "turning_points",
    "unseen_cards",
    "visible_cards",
]
