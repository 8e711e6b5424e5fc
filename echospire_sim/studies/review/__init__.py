"""`review`: the chance of winning along one run, and its costliest decisions."""
