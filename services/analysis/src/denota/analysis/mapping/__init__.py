"""From vectors to profiles of attributes."""
