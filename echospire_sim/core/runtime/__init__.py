"""Records, vectors, the compiler and its cache. Nothing here knows the game, and only this package imports numba."""
