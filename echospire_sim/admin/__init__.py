"""The web UI for designers. It calls the API, and holds no rule."""
