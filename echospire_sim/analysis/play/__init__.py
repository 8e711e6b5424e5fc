"""Figures about how a game is played: its builds, its luck, its choices, and the people who play it."""
