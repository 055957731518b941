"""Phrases, the photos that show them, and how alike those photos are."""
