"""Plays one run on in several ways, on the same luck."""
