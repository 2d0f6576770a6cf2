"""The user interfaces: the `prizelog` command (`cli`) and the Streamlit dashboard (`web`).

Both call `replay` for the game itself, and share three packages here: `stats` (statistics and SQL), `viewer` (the
replay in a browser) and `tournament` (an event's report as HTML).
"""
