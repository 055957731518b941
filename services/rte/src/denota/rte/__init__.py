"""Whether a sentence follows from others."""
