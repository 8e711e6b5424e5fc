"""Turns kernels into machine code with numba. Only this package imports it."""
