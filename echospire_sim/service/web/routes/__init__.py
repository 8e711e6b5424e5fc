"""One module for each group under /api/v1. A route parses, makes one call and answers."""
