"""Where work runs: on this machine's threads, or on Ray."""
