"""From formulas to a verdict, by z3."""
