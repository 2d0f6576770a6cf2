"""The parts of the Regression page, and what it shares with the Rules page.

Start at `answers`, which uses `charts` and `boards`. `choices` lists what a user sets on the two pages, `drafts` keeps
that, and `jobs` does the long work.
"""
