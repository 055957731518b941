"""What a proof may assume: WordNet's links, VerbOcean, grammar and a user's axioms."""
