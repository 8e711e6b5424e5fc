"""What a finished job found, with one module for each study. Each `draw` takes the job and its results."""
