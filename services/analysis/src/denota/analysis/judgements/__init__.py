"""Human judgements of how alike two words or phrases are."""
