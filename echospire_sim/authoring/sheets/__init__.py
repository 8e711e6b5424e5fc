"""A pack's entries as CSV, out to a spreadsheet and back."""
