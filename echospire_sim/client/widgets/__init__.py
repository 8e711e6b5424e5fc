"""The two Textual screens: one that shows any scene, and a dialog for typed text."""
