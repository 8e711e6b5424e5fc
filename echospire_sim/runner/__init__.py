"""Plays many runs: the request, the plan of shards, the compiled loop, and the thread and Ray back ends."""
