"""The parts of the Regression page. Start at `answers`, which uses `charts` and `boards`."""
