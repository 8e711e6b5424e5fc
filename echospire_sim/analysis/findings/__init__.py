"""What counts as a finding, kind by kind. Each function yields those of its kind, in every setting."""

# The policy that the target band is for.
REFERENCE_POLICY = "heuristic"
