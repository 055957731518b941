"""The web page: its static files, and the routes that only it needs."""
