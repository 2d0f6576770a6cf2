"""The parts of the tournaments page: the report as a `component`, and the forms for `files` and `rulings`."""
