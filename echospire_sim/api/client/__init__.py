"""The typed client of the API, for the admin UI, the terminal game and any script."""
