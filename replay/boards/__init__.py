"""The board, and the fold that applies a match's events to it. Start at `match.Match`."""
