"""The logic engine: parse, compose, add axioms, prove."""
