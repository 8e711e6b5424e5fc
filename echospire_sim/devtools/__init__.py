"""The maintainers' commands: `bench`, `prove` and `fit`."""
