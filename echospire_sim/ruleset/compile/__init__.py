"""Turns a checked pack into the core's tables."""
