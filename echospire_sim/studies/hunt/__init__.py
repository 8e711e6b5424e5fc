"""`hunt`: the search for loops, stalls and first-turn boss kills."""
