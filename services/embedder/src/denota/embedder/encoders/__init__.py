"""Models that turn one item into vectors."""
