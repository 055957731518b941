"""What words mean for each other: WordNet, VerbOcean and a user's axioms."""
