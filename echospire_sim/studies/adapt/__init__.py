"""Lets the learned players train on edited content before they judge it."""
