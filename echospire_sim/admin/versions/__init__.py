"""The draft's way to publication, and the way back."""
