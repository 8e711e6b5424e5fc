"""The database, which is the only authority on anything that the service keeps."""
