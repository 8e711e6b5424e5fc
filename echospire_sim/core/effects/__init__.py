"""What effects are built from: formulas, targets, triggers, auras and statuses."""
