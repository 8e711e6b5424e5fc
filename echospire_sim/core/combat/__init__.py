"""A fight: its turns, plays, piles, damage and enemies."""
