"""Turns kernels into machine code with numba, and caches it. Only this package imports numba."""
