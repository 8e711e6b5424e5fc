"""A user's own policy in Python."""
