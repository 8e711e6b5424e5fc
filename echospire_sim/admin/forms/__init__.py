"""Forms that are drawn from the content schema."""
