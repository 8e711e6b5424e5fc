"""Rules text."""
