"""Changes values in a YAML file, and leaves every other character as it was."""
