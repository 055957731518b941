"""Photos and sounds from the web, fetched only when the user asks for them."""
