"""The parts of the statistics pages.

A `panel` shows a report: `plots` makes marks of its rows, and `charts` draws them.
"""
