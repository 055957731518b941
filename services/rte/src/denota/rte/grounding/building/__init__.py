"""Making a pool from photos and their captions."""
