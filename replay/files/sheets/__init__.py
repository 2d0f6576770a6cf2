"""Sheets that people type: CSV or xlsx, with any common separator, encoding and spelling of the header.

`grids` turns a file into cells, `reading` finds the header and gives the rows under it, `dates` reads their dates,
and `writing` makes sheets in which users' text stays text.
"""
