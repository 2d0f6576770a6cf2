"""The parts of the Statistics page.

Start at `panel`, which shows one report. `plots` turns a report's rows into bars, points or cells, and `charts` draws
those.
"""
