"""The terminal game. It calls `Game` or the API, and holds no rule."""
