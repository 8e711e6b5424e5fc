"""What a play or an enemy's move would do, found by running it on a spare game."""
