"""`synergies`: the pairs of cards and relics that are worth more together than apart, or less."""
