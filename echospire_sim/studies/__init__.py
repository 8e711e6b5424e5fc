"""One module or folder for each command that plays runs, built on the runner and the analysis."""
