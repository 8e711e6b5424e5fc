"""Content: read from YAML, patched, checked, and compiled to the core's tables."""
