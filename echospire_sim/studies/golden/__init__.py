"""The golden gate: whole runs and a short probe of each entry, kept as text beside the content."""

from echospire_sim.studies.golden.gate import check_golden, update_golden

__all__ = ["check_golden", "update_golden"]
