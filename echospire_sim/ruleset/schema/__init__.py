"""What a pack's YAML may hold, as pydantic models, and the words of its effects and formulas."""
