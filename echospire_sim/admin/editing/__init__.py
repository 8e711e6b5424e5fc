"""The list and the editor of each kind of content."""
