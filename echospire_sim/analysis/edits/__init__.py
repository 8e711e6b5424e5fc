"""Which runs of a comparison met each edit, and what to select for an edit that none did."""
