"""Requests, and the functions that run them. Users' files are read only through the context."""
