"""What a save must pass before it is played. The compiled core checks no index, and so trusts its state entirely."""
