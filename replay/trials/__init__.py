"""Tests a decklist before an event: its exact odds, how soon it attacks when a bot plays it, and what a swap changes.

Start at `Odds` and at `Trial`.

odds     exact chances of mulligans, starters, draws and prized cards
needs    parses the combinations of cards that a user asks about
playing  plays one seed with one or two versions of the list, on the same shuffles
trial    plays many seeds, and works out the rates and their changes
tables   the results as tables and sentences, for the command line and the dashboard
"""

from replay.trials.needs import Need, parse_combination
from replay.trials.odds import Odds
from replay.trials.trial import Findings, Trial

__all__ = ["Findings", "Need", "Odds", "Trial", "parse_combination"]
