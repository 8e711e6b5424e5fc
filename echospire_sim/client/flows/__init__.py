"""What follows what: the title, setting up a run, playing it, and an account's pages."""
