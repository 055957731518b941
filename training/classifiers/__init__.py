"""The classifiers that ship, and the tables of their accuracy."""
