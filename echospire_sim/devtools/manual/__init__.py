"""Builds the manual: its Python reference, and the site. Run each module from the top of a checkout."""
