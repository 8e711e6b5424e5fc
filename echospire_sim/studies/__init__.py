"""Work that needs both the runner and the analysis."""
