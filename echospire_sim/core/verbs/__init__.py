"""What each verb does, and the loop that runs effects."""
