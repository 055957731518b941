"""Train the supertagger that ships in the package."""
