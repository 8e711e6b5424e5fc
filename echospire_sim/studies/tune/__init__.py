"""`tune`: the smallest patch that brings cells into band and clears flags, confirmed on fresh seeds."""
