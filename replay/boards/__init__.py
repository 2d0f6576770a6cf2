"""The state of a match at one step (the board), and the fold, which makes it by applying the match's events in order.

Start at `match.Match`.
"""
