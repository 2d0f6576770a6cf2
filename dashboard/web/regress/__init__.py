"""The parts of the Regression page, some of which the Rules page uses too.

Start at `answers`, which shows each result with `charts` and `boards`. `choices` holds what the user has set on the two
pages, and `measuring` has the controls for playing matches before and after a change.
"""
