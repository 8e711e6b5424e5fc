"""Finds content that loads but can do nothing. The tests hold each rule here against the engine."""
