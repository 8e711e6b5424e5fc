"""Showing `Results`: charts, the report's parts and notebook displays. Nothing here computes a figure."""
