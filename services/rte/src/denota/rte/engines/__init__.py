"""Which engine answers, and with what pool and classifier."""
