"""`collect`: the runs that people have played, as a results folder."""
