"""The bodies of requests and replies, by group of routes."""
