"""Problems in, and proofs out, in other tools' formats."""
