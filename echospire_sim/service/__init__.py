"""The game API. It holds no rule of the game: it loads a game, calls the core and stores the result."""
