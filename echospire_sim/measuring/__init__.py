"""What entries do, found by running them on sample boards. Nothing here knows what any verb means."""
