"""The parts of the statistics pages: filters, charts and panels."""
