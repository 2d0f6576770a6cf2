"""The parts of the Metagame page: what the user has chosen, the topics, and how their reports are drawn."""
