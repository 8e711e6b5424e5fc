"""The API's requests and replies, and its typed client. Nothing here imports a server library."""
