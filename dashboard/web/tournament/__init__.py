"""The parts of the tournaments page: the report as a component, and the organiser's forms."""
