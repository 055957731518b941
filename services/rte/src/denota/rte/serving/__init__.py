"""Many problems at once: a batch, a server's callers, and the processes that prove for them."""
