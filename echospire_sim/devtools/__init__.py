"""The maintainers' commands: `bench`, `prove` and `fit`, and the building of the `manual`."""
