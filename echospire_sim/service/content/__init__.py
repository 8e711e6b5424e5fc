"""The draft, its history, and the snapshots that are published from it."""
