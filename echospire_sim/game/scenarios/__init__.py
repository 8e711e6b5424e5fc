"""Scenarios: one fight, written in YAML."""
