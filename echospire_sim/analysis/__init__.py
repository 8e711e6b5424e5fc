"""Reads results: queries, statistics and reports. It loads neither numba nor the runner."""
