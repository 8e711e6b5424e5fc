"""Heroes, their progress and their runs."""
