"""`value`: what each decision is worth."""
