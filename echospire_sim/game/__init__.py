"""Games for Python: names instead of indices, the player's view, transcripts and scenarios."""
