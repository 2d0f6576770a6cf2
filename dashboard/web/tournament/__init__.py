"""The parts of the tournaments page. `component` shows the report, `asking` confirms, and the rest are forms."""
