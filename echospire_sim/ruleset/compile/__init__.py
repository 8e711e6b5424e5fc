"""Turns a checked pack into the core's tables, and into rules text."""
