"""A whole study, from media, a corpus and norms to a report."""
