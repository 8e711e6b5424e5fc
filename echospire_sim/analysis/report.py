"""`report.html`."""

from pathlib import Path

from echospire_sim.analysis.results import Results


def write_report(results: Results) -> Path:
    raise NotImplementedError
