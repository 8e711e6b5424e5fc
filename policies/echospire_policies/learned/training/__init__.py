"""The compiled part of `train`."""
