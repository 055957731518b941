"""Deciding the pairs that logic leaves open: the `grounded` and `hybrid` engines."""
