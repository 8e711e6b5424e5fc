"""Simulations that are queued, played in processes of their own, and turned into proposals."""
