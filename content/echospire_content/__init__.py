"""The shipped game, as YAML."""
