"""The review of a match: what was missed, what threatened, and the way to win. Start at `reviewing.review_match`."""
