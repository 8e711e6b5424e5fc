"""Where runs are kept: in save files, or on a server."""
