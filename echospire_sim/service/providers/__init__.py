"""What a deployment may swap besides the database. Each has a form that needs no set-up."""
