"""Reviews a recorded match for its players: the wins and Prize cards that they missed, threats, and ways to win.

Start at `reviewing.review_match`, which runs `replay.solver` on each turn.

results        the data that a review returns
turns          cuts the match into turns
situations     rebuilds a step as its player knew it, and `decks` works out what they knew of their deck
missed         finds the missed wins and Prize cards; `claims` and `cautions` check each before it is reported
threats        finds what the player to move can Knock Out
ways_to_win    finds the fewest attacks that take a player's remaining Prize cards
unplayed       lists the Energy, Supporter or attack that a turn left unused
kept_reviews   caches reviews in the home
puzzles        turns what was missed into puzzles
"""
