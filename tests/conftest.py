import os

# Set before numba loads. Subprocesses inherit it, so the suite compiles one build.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
