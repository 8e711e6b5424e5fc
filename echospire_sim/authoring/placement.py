"""Chooses the file that a new entry joins."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from echospire_sim.ruleset.loading.sources import Source

# Packs are mostly filed by these, so they outweigh all other likeness.
_FILED_BY = {"class": 40, "faction": 20, "tier": 20, "anomaly": 10, "transit": 10}
_COMPARED = ("type", "rarity", "hp", "levels")


def fitting_file(source: Source, folder: Path, section: str, entry: Any) -> Path:
    """The file whose entries are most like this one or, for the first of its kind, `KIND.yaml`."""
    scores = defaultdict(list)
    for (kind, key), (file, _) in source.entry_files.items():
        if kind == section:
            scores[file].append(_likeness(entry, source.data[kind][key]))
    return max(scores, key=lambda file: fmean(scores[file]), default=folder / f"{section}.yaml")


def _likeness(one: Any, other: Any) -> float:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return 0
    weights = dict.fromkeys(_COMPARED, 1) | _FILED_BY
    return sum(weight * _closeness(one.get(name), other.get(name)) for name, weight in weights.items())


def _closeness(one: Any, other: Any) -> float:
    if type(one) is type(other) is int and min(one, other) > 0:
        return min(one, other) / max(one, other)
    return one == other or type(one) is type(other) is dict
