"""What widens an interval beyond the luck of its runs."""
