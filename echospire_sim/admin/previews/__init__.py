"""What stands beside a form: the record as the game would have it."""
