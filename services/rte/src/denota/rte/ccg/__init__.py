"""Combinatory Categorial Grammar: from text to derivations."""
