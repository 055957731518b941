"""From derivations to formulas, by lambda-calculus templates."""
