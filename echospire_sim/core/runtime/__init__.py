"""What kernels are written with: records, codes and vectors. Nothing here knows the game."""
