"""The review of a match: what was missed, what threatened, and the way to win. Start at `reviewing.review_match`.

results                   what a review says
turns, decks, situations  a match's turns; what a player knew of their deck; a step, and the doubts about it
missed, claims            wins and Prize cards that were missed, and how each is checked before it is claimed
threats, ways, held       what a board threatens; the shortest way to win; cards that were held and not played
kept, puzzles             reviews that a home keeps, and the puzzles that come of them
"""
