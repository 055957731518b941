"""Bridges: the few steps between phrases that finish a stalled proof, each judged on its own."""
