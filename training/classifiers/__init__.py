"""The `grounded` and `hybrid` classifiers: their table on SICK, and the ones that ship."""
