"""Describes a recorded match: its steps as sentences, the Prize race, turning points and draw odds. It also searches.

Start at `story`, which tells a match in `sentences`. `prizes` and `moments` sum it up, and `find` searches many.
Nothing here judges a play: `replay.advice` does that.
"""

from replay.review.find import Found, Query, find
from replay.review.moments import Moment, second_looks, turning_points
from replay.review.odds import cards_left, draw_chance, visible_cards
from replay.review.prizes import Knockout, prize_map, prize_race
from replay.review.sentences import sentence
from replay.review.story import Step, story
from replay.review.waterfall import waterfall

__all__ = [
    "Found",
    "Knockout",
    "Moment",
    "Query",
    "Step",
    "cards_left",
    "draw_chance",
    "find",
    "prize_map",
    "prize_race",
    "second_looks",
    "sentence",
    "story",
    "turning_points",
    "visible_cards",
    "waterfall",
]
