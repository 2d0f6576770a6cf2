"""The forms of the Seasons page."""
