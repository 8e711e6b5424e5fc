"""What the hand-written policies share: reading a fight, valuing cards, and deciding between fights."""
