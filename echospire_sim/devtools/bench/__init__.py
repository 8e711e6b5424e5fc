"""Times each interface as users call it, every sample in a process of its own."""
