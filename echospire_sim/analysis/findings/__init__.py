"""What counts as a finding, kind by kind. Each function yields those of its kind, in every setting."""
