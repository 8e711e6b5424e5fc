"""The golden gate: whole runs and a short probe of each entry, kept as text beside the content."""
