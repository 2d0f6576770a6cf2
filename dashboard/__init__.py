"""What people touch. `cli` and `web` are thin faces on `replay` and on the two packages here that they share.

`stats` has the projection, the reports and SQL, and `tournament` has an event's report as HTML.
"""
