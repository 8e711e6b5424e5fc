"""Players that learn any content by self-play. They know ids only as keys to their weights, and know no rule."""
