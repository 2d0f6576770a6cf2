"""The parts of the Tournaments page.

`component` shows the event's report, and `asking` has the user confirm a change. The other modules are forms.
"""
