"""Gathers a pack's data, applies its patches, and checks it entry by entry."""
