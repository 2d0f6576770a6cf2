"""Testing a decklist before an event: its exact odds, how it sets up when a bot plays it, and what a swap changes.

Start at `Odds` and at `Trial`.

odds         chances that can be counted: mulligans, starters, draws and Prizes
needs        the combinations of cards that a user asks about
playing      one seed of one or two versions, with their shuffles paired
trial        many seeds, and the rates and changes that they show
tables       all of it as tables and sentences, for the command line and the dashboard
"""

from replay.trials.needs import Need, parse_combination
from replay.trials.odds import Odds
from replay.trials.trial import Findings, Trial

__all__ = ["Findings", "Need", "Odds", "Trial", "parse_combination"]
