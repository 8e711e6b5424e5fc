"""Runs in save files or on a server, and what is cached of a server: its content and the login."""
