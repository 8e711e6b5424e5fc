"""A package, so that its files can share a browser that is closed before any other test starts an event loop."""
