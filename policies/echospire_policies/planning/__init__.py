"""How `heuristic` plans a turn: read the scene, size up each play, and find the best set of them."""
