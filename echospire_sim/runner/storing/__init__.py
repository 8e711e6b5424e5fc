"""Plays a sweep into its results folder, and checks the runs that one already holds."""
