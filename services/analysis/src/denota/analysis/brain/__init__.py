"""Measured responses, and dissimilarity matrices."""
