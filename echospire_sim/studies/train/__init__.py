"""`train`: teaches the learned players a pack by self-play."""
