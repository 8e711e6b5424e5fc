"""The two Textual screens: the stage, which shows any scene, and a form for typed text."""
