"""Works out the figures of a sweep: queries, statistics and findings. It loads neither numba nor the runner."""
