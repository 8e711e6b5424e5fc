"""Saves: their format, and the checks that one must pass before it is played."""
